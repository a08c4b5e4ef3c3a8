cmake_minimum_required(VERSION 3.25...4.1)
project(fft_example LANGUAGES CXX)

# An installed clproof, or with -DCLPROOF_URL=... its library alone, from git.
if(CLPROOF_URL)
  include(FetchContent)
  FetchContent_Declare(clproof GIT_REPOSITORY ${CLPROOF_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(clproof)
else()
  find_package(clproof REQUIRED)
endif()

foreach(example spectrum deconvolve)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE clproof::fft)
endforeach()
