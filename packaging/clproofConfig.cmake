# Defines clproof::fft, and clproof::clfft for programs that were written for clFFT.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/clproofTargets.cmake)
