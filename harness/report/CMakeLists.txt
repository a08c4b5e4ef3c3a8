clproof_library(clproof_report
  INCLUDE_ROOT ${harness_root}
  SOURCES console.cpp describe.cpp junit.cpp result_files.cpp result_json.cpp results.cpp status.cpp
  PUBLIC clproof_cases
  PRIVATE clproof_cli nlohmann_json::nlohmann_json)

clproof_tests(report_tests LABEL unit
  SOURCES tests/report_test.cpp
  LIBRARIES clproof_report clproof_testing nlohmann_json::nlohmann_json)
