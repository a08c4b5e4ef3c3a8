clproof_library(clproof_transform_checks
  INCLUDE_ROOT include
  SOURCES kernel_choice.cpp strided_buffer.cpp timing.cpp transform_rule.cpp
  PUBLIC clproof_cases clproof_cli clproof_fft)

# For the suites alone: allocations.cpp stands between a program and clCreateBuffer.
clproof_library(clproof_case_plans SOURCES allocations.cpp case_plan.cpp PUBLIC clproof_transform_checks)
target_link_options(clproof_case_plans INTERFACE LINKER:--wrap=clCreateBuffer,--undefined=__wrap_clCreateBuffer)

clproof_tests(transform_checks_tests LABEL unit
  SOURCES tests/transform_rule_test.cpp
  LIBRARIES clproof_transform_checks)

clproof_tests(case_plan_tests LABEL test_transpose SOURCES tests/case_plan_test.cpp LIBRARIES clproof_case_plans)
