cmake_minimum_required(VERSION 3.25...4.1)
project(c_example LANGUAGES C)

find_package(clproof REQUIRED)

add_executable(columns columns.c)
target_link_libraries(columns PRIVATE clproof::fft_c m)
