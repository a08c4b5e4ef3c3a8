clproof_program(cl_report
  SOURCES accuracy.cpp changes.cpp comparison.cpp draft_file.cpp main.cpp
  LIBRARIES clproof_baseline clproof_report clproof_cli)

clproof_tests(cl_report_tests LABEL unit
  SOURCES tests/cl_report_test.cpp
  LIBRARIES clproof_report clproof_testing
  NEEDS cl_report)

clproof_tests(stored_runs_tests LABEL unit
  SOURCES tests/stored_runs_test.cpp
  LIBRARIES clproof_report clproof_testing
  NEEDS cl_report)
