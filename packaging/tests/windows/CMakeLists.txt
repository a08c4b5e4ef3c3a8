# What `scripts/check_host windows` builds against an installation, and runs under Wine.
cmake_minimum_required(VERSION 3.25...4.1)
project(windows_tests LANGUAGES C CXX)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
find_package(clproof REQUIRED)

add_executable(library_test library_test.cpp)
target_link_libraries(library_test PRIVATE clproof::fft_c clproof::clfft Threads::Threads)

add_executable(record_kernels ${root}/fftlib/tests/record_kernels.cpp)
target_include_directories(record_kernels PRIVATE ${root}/fftlib)
target_link_libraries(record_kernels PRIVATE clproof::fft fmt::fmt)

add_subdirectory(${root}/examples/c c)
add_subdirectory(${root}/examples/fft fft)
