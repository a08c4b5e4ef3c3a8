clproof_library(clproof_ieee1180 INCLUDE_ROOT . SOURCES ieee1180.cpp PUBLIC clproof_transform_checks)

clproof_program(test_dct
  SOURCES block_cases.cpp check.cpp general_cases.cpp main.cpp
  LIBRARIES clproof_ieee1180 clproof_runner clproof_case_plans fmt::fmt)

clproof_program(dct_client
  SOURCES client.cpp
  LIBRARIES clproof_transform_checks fmt::fmt)

clproof_suite_test(test_dct quick)
clproof_suite_test(test_dct arrays array_pairwise --tier standard --kernels portable)

clproof_tests(dct_unit_tests LABEL unit
  SOURCES tests/ieee1180_test.cpp
  LIBRARIES clproof_ieee1180)

clproof_tests(dct_program_tests LABEL test_dct
  SOURCES tests/programs_test.cpp
  LIBRARIES clproof_testing clproof_ocl
  NEEDS test_dct dct_client)
