# How tests reach CTest. Labels: `unit` needs no OpenCL driver; a suite's tests carry the suite's name.

set(CLPROOF_SHARDS 1 CACHE STRING "Run each quick tier as this many tests, for ctest -j")

if(CLPROOF_BUILD_TESTS)
  enable_testing()
  include(GoogleTest)
  add_custom_target(unit_tests)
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
  if(arg_LABEL STREQUAL "unit")
    add_dependencies(unit_tests ${name})
    set(hidden_drivers ENVIRONMENT OCL_ICD_VENDORS=none/)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${arg_LABEL} TIMEOUT 900 ${hidden_drivers})
endfunction()

# clproof_sharded_test(TEST SUITE COUNT [arguments...]): COUNT tests for `ctest -j`, and TEST, which merges them.
function(clproof_sharded_test test suite count)
  foreach(index RANGE 1 ${count})
    set(folder ${PROJECT_BINARY_DIR}/shards/${test}/${index})
    list(APPEND folders ${folder})
    add_test(NAME ${test}.shard${index}
             COMMAND ${suite} --baseline auto --jobs 1 --shard ${index}/${count} --results ${folder} ${ARGN})
    set_tests_properties(${test}.shard${index} PROPERTIES LABELS ${suite} SKIP_RETURN_CODE 77 TIMEOUT 3600)
    list(APPEND shards ${test}.shard${index})
  endforeach()
  add_test(NAME ${test} COMMAND cl_report merge ${folders} --results ${PROJECT_BINARY_DIR}/results/${suite})
  # Not a fixture, which would leave the merge out just when a shard has failed.
  set_tests_properties(${test} PROPERTIES LABELS ${suite} DEPENDS "${shards}")
endfunction()

# clproof_suite_test(SUITE VARIANT [arguments...]): runs a suite on the best device as the test SUITE.VARIANT.
function(clproof_suite_test suite variant)
  if(NOT CLPROOF_BUILD_TESTS)
    return()
  endif()
  set(test ${suite}.${variant})
  if(CLPROOF_SHARDS GREATER 1 AND variant STREQUAL "quick")
    clproof_sharded_test(${test} ${suite} ${CLPROOF_SHARDS} ${ARGN})
    return()
  endif()
  add_test(NAME ${test} COMMAND ${suite} --baseline auto ${ARGN})
  # Exit 77 is left to fail: a run that skipped everything proved nothing.
  set_tests_properties(${test} PROPERTIES LABELS ${suite} RUN_SERIAL ON TIMEOUT 3600)
endfunction()
