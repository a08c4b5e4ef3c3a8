clproof_program(cl_info
  SOURCES json_output.cpp main.cpp properties.cpp text_output.cpp
  LIBRARIES clproof_cli nlohmann_json::nlohmann_json)

clproof_tests(cl_info_tests LABEL cl_info
  SOURCES tests/cl_info_test.cpp
  LIBRARIES clproof_testing clproof_ocl nlohmann_json::nlohmann_json
  NEEDS cl_info)
