clproof_library(clproof_transform_support
  INCLUDE_ROOT include
  SOURCES kernel_choice.cpp timing.cpp
  PUBLIC clproof_cases clproof_cli clproof_fft)
