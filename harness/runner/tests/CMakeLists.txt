clproof_program(mock_suite FOLDER tests SOURCES mock_suite.cpp LIBRARIES clproof_runner)

clproof_tests(runner_unit_tests LABEL unit
  SOURCES bookkeeping_test.cpp format1_test.cpp overload_search_test.cpp shards_test.cpp
  LIBRARIES clproof_runner clproof_testing nlohmann_json::nlohmann_json
  NEEDS cl_report)

clproof_tests(runner_tests LABEL harness
  SOURCES blame_test.cpp gate_test.cpp long_run_test.cpp results_folder_test.cpp runner_test.cpp
  LIBRARIES clproof_testing clproof_cases
  NEEDS mock_suite cl_report)

clproof_sharded_test(mock_suite.in_shards mock_suite 3 good late sweep skip)
