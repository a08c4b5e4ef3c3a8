clproof_library(clproof_fft
  INCLUDE_ROOT include
  SOURCES
    numbers/chirps.cpp numbers/factors.cpp numbers/host_fft.cpp numbers/roots.cpp
    problem/adjustment.cpp problem/array.cpp problem/array_layout.cpp problem/callback_reach.cpp
    problem/convolution.cpp problem/describe.cpp problem/operation.cpp problem/overlap.cpp
    problem/parse_text.cpp problem/print_text.cpp problem/problem.cpp problem/rules.cpp problem/tensor.cpp
    problem/words.cpp
    device/gpu_families.cpp device/measured_figures.cpp device/profile.cpp device/target.cpp
    codegen/butterfly.cpp codegen/index.cpp codegen/kernel.cpp codegen/lanes.cpp codegen/line_io.cpp
    codegen/recipe.cpp codegen/stages.cpp codegen/stockham.cpp codegen/sweep.cpp codegen/twiddles.cpp
    codegen/cache_hints.cpp codegen/encodings.cpp codegen/value.cpp
    kernels/block_dct.cpp kernels/chained_kernel.cpp kernels/cpu_kernel.cpp kernels/fused_cpu_kernel.cpp
    kernels/fused_kernel.cpp kernels/gpu_kernel.cpp kernels/line_kernel.cpp kernels/read_ahead.cpp kernels/tile_order.cpp
    kernels/tile_layout.cpp
    kernels/transpose/chunks.cpp kernels/transpose/cycles.cpp kernels/transpose/group_work.cpp
    kernels/transpose/shuffle.cpp kernels/transpose/skew.cpp kernels/transpose/tiles.cpp
    solvers/builder.cpp solvers/catalog.cpp solvers/solver.cpp
    solvers/model/cpu_model.cpp solvers/model/fusion.cpp solvers/model/gpu_model.cpp
    solvers/model/line_model.cpp
    solvers/rank/axes.cpp solvers/rank/chained.cpp solvers/rank/copy.cpp solvers/rank/pass_tasks.cpp
    solvers/rank/passes.cpp solvers/rank/then_transpose.cpp solvers/rank/view_stages.cpp
    solvers/convolution/apart.cpp solvers/convolution/matrix.cpp solvers/convolution/one_kernel.cpp
    solvers/complex/bluestein.cpp solvers/complex/chirp.cpp solvers/complex/direct.cpp
    solvers/complex/folded.cpp solvers/complex/in_place.cpp solvers/complex/jobs_apart.cpp
    solvers/complex/long_bluestein.cpp solvers/complex/box.cpp solvers/complex/inner_pass.cpp
    solvers/complex/nested.cpp
    solvers/complex/plane.cpp solvers/complex/rader.cpp solvers/complex/sheets.cpp solvers/complex/split.cpp solvers/complex/sublines.cpp
    solvers/real/packing.cpp solvers/real/paired_lines.cpp solvers/real/single_lines.cpp solvers/real/split.cpp
    solvers/dct/blocks.cpp solvers/dct/kinds.cpp solvers/dct/type_1.cpp solvers/dct/type_2_and_3.cpp
    solvers/dct/type_4.cpp
    solvers/transpose/general.cpp solvers/transpose/routes.cpp solvers/transpose/segments.cpp
    solvers/transpose/simple.cpp solvers/transpose/slabs.cpp solvers/transpose/whole.cpp
    planner/decision.cpp planner/evaluator.cpp planner/planner.cpp planner/search.cpp planner/variation.cpp
    planner/fitting.cpp planner/probes.cpp
    runtime/buffer_pool.cpp runtime/buffer_rules.cpp runtime/build_plan.cpp runtime/cache_folder.cpp
    runtime/executable.cpp runtime/listing.cpp runtime/make_plan.cpp runtime/measure.cpp runtime/plan.cpp
    runtime/program_cache.cpp runtime/stopwatch.cpp runtime/wisdom.cpp runtime/wisdom_keys.cpp
    runtime/calibration.cpp
  PUBLIC clproof_ocl
  PRIVATE clproof_os fmt::fmt Threads::Threads)
add_library(clproof::fft ALIAS clproof_fft)
target_include_directories(clproof_fft PRIVATE .)
# Planning handles strings and closures, where -O1 is as quick as -O3 and compiles in half the time.
target_compile_options(clproof_fft PRIVATE $<$<CONFIG:Release>:-O1>)
# These compute tables and costs. The Python build's precompiled header, with another level of optimisation, would crash GCC 12.
set_source_files_properties(numbers/chirps.cpp numbers/host_fft.cpp numbers/roots.cpp codegen/twiddles.cpp
                            solvers/model/gpu_model.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)

# For the library's own tests, which see its inner headers.
add_library(clproof_fft_internals INTERFACE)
target_include_directories(clproof_fft_internals INTERFACE .)
target_link_libraries(clproof_fft_internals INTERFACE clproof_fft fmt::fmt)

add_subdirectory(tests)
