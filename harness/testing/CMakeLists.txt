clproof_library(clproof_testing
  INCLUDE_ROOT ${harness_root}
  SOURCES run_program.cpp
  PUBLIC clproof_text)
target_compile_definitions(clproof_testing PRIVATE CLPROOF_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(clproof_testing clproof_faults)
