clproof_program(fft_bench
  SOURCES array_workload.cpp chart.cpp dct_and_transpose_workloads.cpp fft_workload.cpp libraries.cpp main.cpp
          measure.cpp results.cpp workload.cpp
  LIBRARIES clproof_transform_peers)

# It only describes and reports work, so it is compiled quickly rather than well.
target_compile_options(fft_bench PRIVATE $<$<CONFIG:Release>:-O1>)

clproof_program(builtins_bench SOURCES builtins.cpp LIBRARIES clproof_report clproof_transform_checks)
add_dependencies(builtins_bench test_builtins)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  clproof_program(search_bench FOLDER tests SOURCES search.cpp LIBRARIES builtins_judge clproof_os)
endif()

clproof_tests(fft_bench_tests LABEL test_fft
  SOURCES tests/fft_bench_test.cpp
  LIBRARIES clproof_testing
  NEEDS fft_bench)
