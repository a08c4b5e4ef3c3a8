clproof_library(clproof_baseline
  INCLUDE_ROOT ${harness_root}
  SOURCES baseline.cpp case_table.cpp ceiling.cpp csv.cpp draft.cpp fault_table.cpp index.cpp
  PUBLIC clproof_report
  PRIVATE clproof_cli)

# --baseline auto looks beside the program, as it does after an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/clproof)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/baselines ${PROJECT_BINARY_DIR}/share/clproof/baselines SYMBOLIC)

clproof_tests(baseline_tests LABEL unit
  SOURCES tests/baseline_test.cpp tests/fault_table_test.cpp
  LIBRARIES clproof_baseline clproof_cli clproof_testing)
