# First what the libraries need, then what the programs add. Windows has only as much as cl_info needs.
if(WIN32)
  set(sources windows/environment.cpp windows/registry.cpp windows/shared_library.cpp)
  set(for_programs windows/streams.cpp)
else()
  set(sources environment.cpp shared_library.cpp)
  set(for_programs clock.cpp descriptor.cpp files.cpp host.cpp process.cpp signals.cpp streams.cpp)
endif()
if(CLPROOF_BUILD_PROGRAMS)
  list(APPEND sources ${for_programs})
endif()
clproof_library(clproof_os INCLUDE_ROOT .. SOURCES ${sources} PRIVATE ${CMAKE_DL_LIBS})

clproof_tests(os_tests LABEL unit SOURCES tests/os_test.cpp LIBRARIES clproof_os clproof_text)
