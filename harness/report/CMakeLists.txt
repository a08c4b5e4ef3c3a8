foreach(part report.html report.css report.js plots.js matrix.js)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
configure_file(page/page_parts.hpp.in generated/page_parts.hpp @ONLY)

clproof_library(clproof_report
  INCLUDE_ROOT ${harness_root}
  SOURCES causes.cpp console.cpp describe.cpp fault_list.cpp fault_text.cpp findings_json.cpp html.cpp junit.cpp
          outline.cpp result_files.cpp result_json.cpp results.cpp status.cpp
  PUBLIC clproof_cases
  PRIVATE clproof_cli nlohmann_json::nlohmann_json)
target_include_directories(clproof_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

clproof_program(cl_report
  SOURCES tool/changes.cpp tool/comparison.cpp tool/draft_file.cpp tool/main.cpp tool/merge.cpp tool/stored_runs.cpp
  LIBRARIES clproof_baseline clproof_report clproof_cli)

clproof_tests(report_tests LABEL unit
  SOURCES tests/cl_report_test.cpp tests/faults_test.cpp tests/report_test.cpp
  LIBRARIES clproof_report clproof_testing nlohmann_json::nlohmann_json
  NEEDS cl_report)

clproof_tests(stored_runs_tests LABEL unit
  SOURCES tests/stored_runs_test.cpp
  LIBRARIES clproof_report clproof_testing
  NEEDS cl_report)

clproof_tests(page_tests LABEL harness SOURCES tests/page_test.cpp LIBRARIES clproof_report clproof_testing)
