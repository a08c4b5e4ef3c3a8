# In a folder of its own, so that it replaces the system's clFFT only for someone who asks.
add_library(clproof_clfft SHARED accessors.cpp lifetime.cpp registry.cpp settings.cpp status.cpp transform.cpp)
add_library(clproof::clfft ALIAS clproof_clfft)
clproof_configure_target(clproof_clfft)
target_include_directories(clproof_clfft PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(clproof_clfft PUBLIC OpenCL::OpenCL PRIVATE clproof_fft clproof_os fmt::fmt)
clproof_export_only(clproof_clfft clfft)
set_target_properties(clproof_clfft PROPERTIES
  OUTPUT_NAME clFFT VERSION 2.12.2 SOVERSION 2 EXPORT_NAME clfft
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/clfft
  # Its users may write C, or an older C++.
  INTERFACE_COMPILE_FEATURES "")

if(CLPROOF_BUILD_TESTS)
  add_subdirectory(tests)
endif()
