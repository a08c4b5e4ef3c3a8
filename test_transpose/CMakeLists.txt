clproof_program(test_transpose
  SOURCES callbacks.cpp cases.cpp check.cpp expectation.cpp given_cases.cpp main.cpp
  LIBRARIES clproof_runner clproof_case_plans fmt::fmt)

clproof_suite_test(test_transpose quick)

clproof_tests(transpose_program_tests LABEL test_transpose
  SOURCES tests/test_transpose_test.cpp
  LIBRARIES clproof_testing clproof_ocl
  NEEDS test_transpose transpose_passes_tests)
