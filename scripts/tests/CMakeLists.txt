clproof_tests(scripts_tests LABEL harness SOURCES scripts_test.cpp LIBRARIES clproof_testing)
target_compile_definitions(scripts_tests PRIVATE CLPROOF_SCRIPTS_FOLDER="${PROJECT_SOURCE_DIR}/scripts")
