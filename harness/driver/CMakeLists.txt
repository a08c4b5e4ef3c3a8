clproof_program(clproof
  SOURCES arguments.cpp joined_run.cpp main.cpp slurm.cpp submission.cpp suites.cpp
  LIBRARIES clproof_runner)

# Builds every suite. clproof_add_suite() fills it in, and the program reads their names from this file.
add_custom_target(suites)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/share/clproof/suites.txt
     CONTENT "$<JOIN:$<TARGET_PROPERTY:suites,CLPROOF_NAMES>,\n>\n")

clproof_tests(driver_tests LABEL harness
  SOURCES tests/driver_test.cpp tests/routes_test.cpp
  LIBRARIES clproof_report clproof_testing
  NEEDS clproof cl_info cl_report mock_suite suites)

clproof_tests(submit_tests LABEL harness
  SOURCES tests/submit_test.cpp
  LIBRARIES clproof_testing
  NEEDS clproof cl_report mock_suite)
