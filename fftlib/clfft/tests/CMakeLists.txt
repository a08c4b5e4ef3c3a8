find_library(CLPROOF_REAL_CLFFT clFFT)

clproof_tests(clfft_tests LABEL clfft
  SOURCES api_test.cpp differential_test.cpp loaded_library.cpp programs_test.cpp
  LIBRARIES clproof_cases clproof_testing Threads::Threads ${CMAKE_DL_LIBS}
  NEEDS clproof_clfft)
# Both libraries are loaded at run time, so the tests take the header alone.
target_include_directories(clfft_tests PRIVATE ../include)
target_compile_definitions(clfft_tests PRIVATE CLPROOF_REAL_CLFFT="${CLPROOF_REAL_CLFFT}")
