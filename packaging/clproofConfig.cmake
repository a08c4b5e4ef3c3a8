# Defines clproof::fft, clproof::fft_c for C, clproof::clfft for programs that were written for clFFT, and
# clproof::harness for test suites. An installation of the library alone lacks the last.
set(clproof_SPDX_LICENSE Apache-2.0)
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/clproofTargets.cmake)
