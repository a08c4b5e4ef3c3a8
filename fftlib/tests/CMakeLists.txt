clproof_tests(fftlib_unit_tests LABEL unit
  SOURCES callback_reach_test.cpp codegen_test.cpp planner_test.cpp problem_test.cpp
  LIBRARIES clproof_fft_internals clproof_cases)

if(CLPROOF_BUILD_TESTS)
  clproof_program(record_kernels FOLDER tests SOURCES record_kernels.cpp LIBRARIES clproof_fft_internals)
  add_test(NAME RecordedKernels.AreWhatTheLibraryGenerates
           COMMAND record_kernels check ${CMAKE_CURRENT_SOURCE_DIR}/recorded_kernels.txt)
  set_tests_properties(RecordedKernels.AreWhatTheLibraryGenerates PROPERTIES LABELS fftlib)
endif()

clproof_tests(fftlib_device_tests LABEL fftlib
  SOURCES api_test.cpp buffers_test.cpp callbacks_test.cpp fusion_test.cpp host_program_test.cpp
          program_cache_test.cpp scratch_test.cpp
  LIBRARIES clproof_case_plans clproof_fft_internals clproof_testing Threads::Threads)
