clproof_program(mock_suite FOLDER tests SOURCES mock_suite.cpp LIBRARIES clproof_runner)

clproof_tests(runner_unit_tests LABEL unit
  SOURCES baseline_test.cpp bookkeeping_test.cpp
  LIBRARIES clproof_runner clproof_testing)

clproof_tests(runner_tests LABEL harness
  SOURCES runner_test.cpp
  LIBRARIES clproof_testing clproof_ocl
  NEEDS mock_suite)
