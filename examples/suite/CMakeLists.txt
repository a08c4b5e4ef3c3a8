cmake_minimum_required(VERSION 3.25...4.1)
project(suite_example LANGUAGES CXX)

find_package(clproof REQUIRED)

add_executable(test_scale test_scale.cpp)
target_link_libraries(test_scale PRIVATE clproof::harness)

enable_testing()
add_test(NAME test_scale COMMAND test_scale --results results)
