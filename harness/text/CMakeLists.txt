clproof_library(clproof_text
  INCLUDE_ROOT ${harness_root}
  SOURCES escape.cpp strings.cpp table.cpp units.cpp
  PUBLIC fmt::fmt
  PRIVATE clproof_os)
if(with_suites)
  target_sources(clproof_text PRIVATE files.cpp pattern.cpp)
endif()

clproof_tests(text_tests LABEL unit SOURCES tests/text_test.cpp LIBRARIES clproof_testing)
