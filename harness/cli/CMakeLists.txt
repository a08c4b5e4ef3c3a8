clproof_library(clproof_cli
  INCLUDE_ROOT ${harness_root}
  SOURCES command_line.cpp device_arguments.cpp program.cpp
  PUBLIC clproof_devices clproof_os clproof_text
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
if(with_suites)
  target_sources(clproof_cli PRIVATE data_folder.cpp)
endif()
# Parsing a command line is not worth the time that optimising CLI11 takes.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

clproof_tests(cli_tests LABEL unit SOURCES tests/command_line_test.cpp LIBRARIES clproof_cli)
