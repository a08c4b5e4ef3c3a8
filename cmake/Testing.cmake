# How tests reach CTest. Labels: `unit` needs no OpenCL driver; a suite's tests carry the suite's name.

if(CLPROOF_BUILD_TESTS)
  enable_testing()
  include(GoogleTest)
endif()

# clproof_tests(NAME LABEL label SOURCES ... LIBRARIES ... [NEEDS targets...]): a GoogleTest program.
function(clproof_tests name)
  if(NOT CLPROOF_BUILD_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES;NEEDS")
  clproof_program(${name} FOLDER tests SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} GTest::gmock_main)
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  if(arg_NEEDS)
    add_dependencies(${name} ${arg_NEEDS})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${arg_LABEL} TIMEOUT 900)
endfunction()

# clproof_suite_test(SUITE VARIANT [arguments...]): runs a suite on the best device as the test SUITE.VARIANT.
function(clproof_suite_test suite variant)
  if(NOT CLPROOF_BUILD_TESTS)
    return()
  endif()
  add_test(NAME ${suite}.${variant} COMMAND ${suite} --baseline auto ${ARGN})
  # Exit 77 is left to fail: a run that skipped everything proved nothing.
  set_tests_properties(${suite}.${variant} PROPERTIES LABELS ${suite} RUN_SERIAL ON TIMEOUT 3600)
endfunction()
