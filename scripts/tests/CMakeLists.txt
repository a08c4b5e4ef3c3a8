clproof_tests(scripts_tests LABEL harness SOURCES scripts_test.cpp LIBRARIES clproof_testing
              NEEDS mock_suite cl_report)
target_compile_definitions(scripts_tests PRIVATE CLPROOF_SCRIPTS_FOLDER="${PROJECT_SOURCE_DIR}/scripts")
