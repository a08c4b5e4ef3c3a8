clproof_library(clproof_transform_support
  INCLUDE_ROOT include
  SOURCES kernel_choice.cpp strided_buffer.cpp timing.cpp
  PUBLIC clproof_cases clproof_cli clproof_fft)
