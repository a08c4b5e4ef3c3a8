# The top folder adds os, ocl and devices, which the FFT library needs even without the programs.
# Harness headers are included as "cases/findings.hpp" and the like.
set(harness_root ${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(text)
add_subdirectory(cli)
if(NOT with_suites)
  return()
endif()

add_subdirectory(cases)
add_subdirectory(report)
add_subdirectory(baseline)
add_subdirectory(runner)
add_subdirectory(cl_report)
add_subdirectory(driver)

# clproof::harness: what a suite outside this project links.
set(public_headers
  cases/blame.hpp cases/case_context.hpp cases/compiler.hpp cases/evidence.hpp cases/findings.hpp
  cases/guarded_buffer.hpp cases/known_fault.hpp cases/liberties.hpp cases/random.hpp cases/registry.hpp
  cases/settings.hpp cases/value_set.hpp cli/program.hpp runner/suite.hpp text/units.hpp)
set(publish_header ${PROJECT_SOURCE_DIR}/cmake/PublishHeader.cmake)
foreach(header IN LISTS public_headers)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/include/clproof/${header})
  add_custom_command(OUTPUT ${copy} DEPENDS ${header} ${publish_header} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFROM=${harness_root}/${header} -DTO=${copy} -P ${publish_header})
  list(APPEND published_headers ${copy})
endforeach()
add_library(clproof_harness INTERFACE ${published_headers})
add_library(clproof::harness ALIAS clproof_harness)
target_include_directories(clproof_harness INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_link_libraries(clproof_harness INTERFACE clproof_runner)

if(CLPROOF_BUILD_TESTS)
  add_subdirectory(faults)
  add_subdirectory(testing)
  add_subdirectory(runner/tests)
endif()
