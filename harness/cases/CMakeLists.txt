clproof_library(clproof_cases
  INCLUDE_ROOT ${harness_root}
  SOURCES c_program.cpp case_filter.cpp compiler.cpp evidence.cpp findings.cpp guarded_buffer.cpp known_fault.cpp
          liberties.cpp random.cpp registry.cpp reproducer.cpp value_set.cpp
  PUBLIC clproof_ocl clproof_text
  PRIVATE clproof_cli clproof_os)

clproof_tests(cases_tests LABEL unit
  SOURCES tests/cases_test.cpp tests/scope_test.cpp
  LIBRARIES clproof_cases)
