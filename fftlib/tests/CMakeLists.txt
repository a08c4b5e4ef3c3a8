clproof_tests(fftlib_unit_tests LABEL unit
  SOURCES codegen_test.cpp planner_test.cpp problem_test.cpp
  LIBRARIES clproof_fft_internals clproof_cases)

clproof_tests(fftlib_device_tests LABEL fftlib
  SOURCES api_test.cpp fusion_test.cpp program_cache_test.cpp
  LIBRARIES clproof_fft_internals clproof_testing Threads::Threads)
