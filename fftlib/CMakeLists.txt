clproof_library(clproof_fft
  INCLUDE_ROOT include
  SOURCES codegen/index.cpp codegen/kernel.cpp codegen/line_io.cpp codegen/stages.cpp codegen/twiddles.cpp
          codegen/value.cpp codegen/butterfly.cpp codegen/lanes.cpp codegen/stockham.cpp codegen/sweep.cpp
          math/factors.cpp math/host_fft.cpp
          schedule/cpu_kernel.cpp schedule/cpu_model.cpp schedule/fusion.cpp schedule/gpu_kernel.cpp
          schedule/gpu_model.cpp schedule/line_kernel.cpp schedule/ticket_order.cpp schedule/tile.cpp
          solvers/bluestein.cpp solvers/chirp.cpp solvers/direct.cpp solvers/in_place.cpp solvers/long_bluestein.cpp
          solvers/plane.cpp solvers/rader.cpp solvers/solver.cpp solvers/split.cpp solvers/sublines.cpp
          plan/line_planner.cpp plan/passes.cpp plan/problem_planner.cpp plan/real_lines.cpp
          plan/real_pairs.cpp plan/recipe.cpp plan/target.cpp
          problem/callback_reach.cpp problem/overlap.cpp problem/problem.cpp problem/parse_text.cpp
          problem/print_text.cpp problem/words.cpp
          runtime/buffer_pool.cpp runtime/buffer_rules.cpp runtime/build_plan.cpp runtime/cache_folder.cpp
          runtime/executable.cpp runtime/plan.cpp runtime/program_cache.cpp
  PUBLIC clproof_ocl
  PRIVATE fmt::fmt Threads::Threads)
target_sources(clproof_fft PRIVATE
  dct/block_dct.cpp dct/line_transforms.cpp dct/planner.cpp
  problem/operands.cpp
  transpose/chunks.cpp transpose/cycles.cpp transpose/general_route.cpp transpose/group_work.cpp
  transpose/in_place.cpp transpose/planner.cpp transpose/shuffle.cpp transpose/skew.cpp transpose/slab_route.cpp transpose/tiles.cpp)
add_library(clproof::fft ALIAS clproof_fft)
target_include_directories(clproof_fft PRIVATE .)
# Planning handles strings and closures, where -O1 is as quick as -O3 and compiles in half the time.
target_compile_options(clproof_fft PRIVATE $<$<CONFIG:Release>:-O1>)

# For the library's own tests, which see its inner headers.
add_library(clproof_fft_internals INTERFACE)
target_include_directories(clproof_fft_internals INTERFACE .)
target_link_libraries(clproof_fft_internals INTERFACE clproof_fft fmt::fmt)

add_subdirectory(transpose/tests)
add_subdirectory(tests)
