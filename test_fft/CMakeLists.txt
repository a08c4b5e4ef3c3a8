# What the suite and the client share.
clproof_library(clproof_fft_checks
  INCLUDE_ROOT .
  SOURCES checks/callbacks.cpp checks/given_fft.cpp checks/subject.cpp
  PUBLIC clproof_transform_peers)

clproof_program(fft_client
  SOURCES client/arguments.cpp client/main.cpp client/profile.cpp
  LIBRARIES clproof_fft_checks)

clproof_library(clproof_fft_suite
  SOURCES suite/checksum_cases.cpp suite/concurrency_cases.cpp suite/drawn_cases.cpp suite/features.cpp
          suite/fixed_cases.cpp suite/huge_cases.cpp suite/planner_cases.cpp
          suite/property_cases.cpp suite/switches.cpp suite/trial.cpp suite/wide_address_cases.cpp
  PUBLIC clproof_fft_checks clproof_case_plans)
clproof_program(test_fft SOURCES suite/main.cpp LIBRARIES clproof_fft_suite clproof_runner)

# These only describe and report work, so they are compiled quickly rather than well.
foreach(target clproof_fft_suite test_fft fft_client)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

clproof_suite_test(test_fft quick)
clproof_suite_test(test_fft arrays array_pairwise --tier standard --kernels portable)

clproof_tests(fft_checks_tests LABEL unit
  SOURCES tests/suite_test.cpp
  LIBRARIES clproof_fft_suite)

clproof_tests(fft_program_tests LABEL test_fft
  SOURCES tests/client_test.cpp tests/defaults_test.cpp tests/test_fft_test.cpp
  LIBRARIES clproof_testing clproof_fft_checks
  NEEDS test_fft fft_client fft_bench dct_client clproof_clfft)
