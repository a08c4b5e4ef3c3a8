clproof_library(clproof_ocl
  INCLUDE_ROOT include
  SOURCES buffer.cpp context.cpp device.cpp drivers.cpp error.cpp inventory.cpp program.cpp query.cpp
          selection.cpp
  PUBLIC OpenCL::OpenCL
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

clproof_tests(ocl_tests LABEL unit SOURCES tests/ocl_test.cpp LIBRARIES clproof_ocl)
