cmake_minimum_required(VERSION 3.25...4.1)
project(clproof VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Does this OpenCL device compute the right numbers?")

option(CLPROOF_BUILD_PROGRAMS "Build the suites and tools, not only the FFT library" ${PROJECT_IS_TOP_LEVEL})
option(CLPROOF_BUILD_TESTS "Build clproof's own tests" ${CLPROOF_BUILD_PROGRAMS})
option(CLPROOF_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Testing.cmake)

add_subdirectory(harness/ocl)
add_subdirectory(fftlib)

if(CLPROOF_BUILD_PROGRAMS)
  add_subdirectory(harness)
  add_subdirectory(cl_info)
  add_subdirectory(test_builtins)
  add_subdirectory(transform_support)
  add_subdirectory(test_fft)
  add_subdirectory(test_transpose)
  add_subdirectory(test_dct)
endif()

if(CLPROOF_BUILD_TESTS)
  add_subdirectory(scripts/tests)
endif()
