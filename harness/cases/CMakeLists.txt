clproof_library(clproof_cases
  INCLUDE_ROOT ${harness_root}
  SOURCES c_program.cpp case_filter.cpp evidence.cpp findings.cpp guarded_buffer.cpp known_fault.cpp random.cpp
          registry.cpp value_set.cpp
  PUBLIC clproof_ocl clproof_text
  PRIVATE clproof_cli)

clproof_tests(cases_tests LABEL unit
  SOURCES tests/cases_test.cpp tests/scope_test.cpp
  LIBRARIES clproof_cases)
