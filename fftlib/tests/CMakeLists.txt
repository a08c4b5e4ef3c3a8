clproof_tests(fftlib_unit_tests LABEL unit
  SOURCES calibration_test.cpp callback_reach_test.cpp chirp_test.cpp codegen_test.cpp decision_test.cpp numbers_test.cpp
          planner_test.cpp problem_test.cpp transpose_planning_test.cpp wisdom_test.cpp
  LIBRARIES clproof_fft_internals clproof_cases)

if(CLPROOF_BUILD_TESTS)
  clproof_program(record_kernels FOLDER tests SOURCES record_kernels.cpp LIBRARIES clproof_fft_internals)
  add_test(NAME RecordedKernels.AreWhatTheLibraryGenerates
           COMMAND record_kernels check ${CMAKE_CURRENT_SOURCE_DIR}/recorded_kernels.txt)
  set_tests_properties(RecordedKernels.AreWhatTheLibraryGenerates PROPERTIES LABELS fftlib)

  # Its hundred programs are too slow to build on a real driver, so test_transpose's tests run it on Oclgrind.
  clproof_program(transpose_passes_tests FOLDER tests
    SOURCES transpose_passes_test.cpp
    LIBRARIES clproof_fft_internals GTest::gmock_main)
  target_compile_options(transpose_passes_tests PRIVATE -O0)
endif()

clproof_tests(fftlib_device_tests LABEL fftlib
  SOURCES api_test.cpp arguments_test.cpp buffers_test.cpp callbacks_test.cpp convolution_test.cpp
          fusion_test.cpp host_program_test.cpp lanes_test.cpp measure_test.cpp program_cache_test.cpp scratch_test.cpp
          tensor_test.cpp
  LIBRARIES clproof_case_plans clproof_fft_internals clproof_testing Threads::Threads)
