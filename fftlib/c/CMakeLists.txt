add_library(clproof_fft_c SHARED arguments.cpp plans.cpp status.cpp)
add_library(clproof::fft_c ALIAS clproof_fft_c)
clproof_configure_target(clproof_fft_c)
target_include_directories(clproof_fft_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/harness/ocl/include>)
target_link_libraries(clproof_fft_c PUBLIC OpenCL::OpenCL PRIVATE clproof_fft fmt::fmt)
clproof_export_only(clproof_fft_c clproof_fft_)
# Its users write C.
set_target_properties(clproof_fft_c PROPERTIES INTERFACE_COMPILE_FEATURES "")
set_target_properties(clproof_fft_c PROPERTIES SOVERSION 1)

clproof_tests(fft_c_tests LABEL fftlib SOURCES tests/c_test.cpp LIBRARIES clproof_fft_c clproof_fft_internals)
