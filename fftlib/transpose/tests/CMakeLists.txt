clproof_tests(transpose_planning_tests LABEL unit SOURCES planning_test.cpp LIBRARIES clproof_fft_internals)

# Its hundred programs are too slow to build on a real driver, so test_transpose's tests run it on Oclgrind.
if(CLPROOF_BUILD_TESTS)
  clproof_program(transpose_passes_tests FOLDER tests
    SOURCES passes_test.cpp
    LIBRARIES clproof_fft_internals GTest::gmock_main)
  target_compile_options(transpose_passes_tests PRIVATE -O0)
endif()
