clproof_library(clproof_os
  INCLUDE_ROOT ..
  SOURCES clock.cpp descriptor.cpp environment.cpp files.cpp host.cpp process.cpp shared_library.cpp signals.cpp
          streams.cpp
  PRIVATE ${CMAKE_DL_LIBS})

clproof_tests(os_tests LABEL unit SOURCES tests/os_test.cpp LIBRARIES clproof_os clproof_text)
