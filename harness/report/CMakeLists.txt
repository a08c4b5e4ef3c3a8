foreach(part report.html report.css report.js plots.js matrix.js)
  string(MAKE_C_IDENTIFIER ${part} variable)
  file(READ page/${part} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
configure_file(page/page_parts.hpp.in generated/page_parts.hpp @ONLY)

clproof_library(clproof_report
  INCLUDE_ROOT ${harness_root}
  SOURCES causes.cpp console.cpp describe.cpp fault_list.cpp fault_text.cpp findings_json.cpp html.cpp junit.cpp
          merge.cpp older_results.cpp outline.cpp result_files.cpp result_json.cpp results.cpp status.cpp
          stored_runs.cpp
  PUBLIC clproof_cases clproof_os
  PRIVATE clproof_cli $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(clproof_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

clproof_tests(report_tests LABEL unit
  SOURCES tests/faults_test.cpp tests/report_test.cpp
  LIBRARIES clproof_report clproof_testing nlohmann_json::nlohmann_json)

clproof_tests(page_tests LABEL harness SOURCES tests/page_test.cpp LIBRARIES clproof_report clproof_testing)
