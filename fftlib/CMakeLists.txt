clproof_library(clproof_fft
  INCLUDE_ROOT include
  SOURCES codegen/index.cpp codegen/kernel.cpp codegen/line_io.cpp codegen/stages.cpp codegen/twiddles.cpp
          codegen/value.cpp
          plan/recipe.cpp plan/target.cpp
          problem/overlap.cpp problem/problem.cpp problem/problem_text.cpp
          runtime/build_plan.cpp runtime/cache_folder.cpp runtime/executable.cpp runtime/plan.cpp
          runtime/program_cache.cpp
  PUBLIC clproof_ocl
  PRIVATE fmt::fmt Threads::Threads)
add_library(clproof::fft ALIAS clproof_fft)
target_include_directories(clproof_fft PRIVATE .)
# Planning handles strings and closures, where -O1 is as quick as -O3 and compiles in half the time.
target_compile_options(clproof_fft PRIVATE $<$<CONFIG:Release>:-O1>)

# For the library's own tests, which see its inner headers.
add_library(clproof_fft_internals INTERFACE)
target_include_directories(clproof_fft_internals INTERFACE .)
target_link_libraries(clproof_fft_internals INTERFACE clproof_fft fmt::fmt)
