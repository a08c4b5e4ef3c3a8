# The host's references, which the benchmark uses too.
clproof_library(clproof_dct_references
  INCLUDE_ROOT .
  SOURCES block_reference.cpp fftw_reference.cpp ieee1180.cpp
  PUBLIC clproof_transform_checks
  PRIVATE PkgConfig::FFTW fmt::fmt)

clproof_program(test_dct
  SOURCES block_cases.cpp check.cpp device_transform.cpp general_cases.cpp main.cpp
  LIBRARIES clproof_dct_references clproof_runner clproof_case_plans fmt::fmt)

clproof_program(dct_client
  SOURCES client.cpp
  LIBRARIES clproof_dct_references clproof_transform_checks fmt::fmt)

clproof_suite_test(test_dct quick)

clproof_tests(dct_unit_tests LABEL unit
  SOURCES tests/host_test.cpp
  LIBRARIES clproof_dct_references)

clproof_tests(dct_program_tests LABEL test_dct
  SOURCES tests/programs_test.cpp
  LIBRARIES clproof_testing clproof_ocl
  NEEDS test_dct dct_client)
