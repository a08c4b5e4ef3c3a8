# All of the harness that the FFT library uses, apart from os/environment.hpp.
clproof_library(clproof_ocl
  INCLUDE_ROOT include
  SOURCES buffer.cpp context.cpp device.cpp error.cpp program.cpp query.cpp
  PUBLIC OpenCL::OpenCL
  PRIVATE fmt::fmt)

clproof_tests(ocl_tests LABEL unit SOURCES tests/ocl_test.cpp LIBRARIES clproof_ocl)
