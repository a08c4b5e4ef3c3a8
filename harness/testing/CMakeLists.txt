clproof_library(clproof_testing
  INCLUDE_ROOT ${harness_root}
  SOURCES oclgrind.cpp run_program.cpp
  PUBLIC clproof_devices clproof_os clproof_text)
find_library(OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind)
target_compile_definitions(clproof_testing PRIVATE CLPROOF_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                           CLPROOF_FORMAT_1_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/format1"
                           CLPROOF_OCLGRIND_DRIVER="${OCLGRIND_DRIVER}")
add_dependencies(clproof_testing clproof_faults)
target_compile_definitions(clproof_testing PRIVATE C_COMPILER="${CMAKE_C_COMPILER}"
                           OPENCL_INCLUDE="${OpenCL_INCLUDE_DIR}" OPENCL_LIBRARY="${OpenCL_LIBRARY}")
