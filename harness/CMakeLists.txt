# Harness headers are included as "cases/findings.hpp" and the like.
set(harness_root ${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(text)
add_subdirectory(cli)
add_subdirectory(cases)
add_subdirectory(report)
add_subdirectory(baseline)
add_subdirectory(runner)

if(CLPROOF_BUILD_TESTS)
  add_subdirectory(faults)
  add_subdirectory(testing)
  add_subdirectory(runner/tests)
  add_subdirectory(faults/self_check)
endif()
