# Lists the devices and chooses among them. Its headers are installed beside those of harness/ocl.
clproof_library(clproof_devices
  INCLUDE_ROOT include
  SOURCES drivers.cpp inventory.cpp selection.cpp registrations_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
  PUBLIC clproof_ocl
  PRIVATE clproof_os fmt::fmt)

clproof_tests(devices_tests LABEL unit SOURCES tests/selection_test.cpp LIBRARIES clproof_devices clproof_os)
