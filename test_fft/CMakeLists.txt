find_library(FFTW_THREADS fftw3_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)
find_library(FFTWF_THREADS fftw3f_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)
find_library(FFTWL_THREADS fftw3l_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)

clproof_library(clproof_fft_checks
  INCLUDE_ROOT .
  SOURCES checks/callbacks.cpp checks/fftw.cpp checks/given_problem.cpp checks/host_memory.cpp
          checks/reference.cpp checks/side.cpp checks/signals.cpp checks/subject.cpp checks/workspace.cpp
          libraries/library.cpp
  PUBLIC clproof_transform_checks Threads::Threads
  PRIVATE ${FFTW_THREADS} ${FFTWF_THREADS} ${FFTWL_THREADS} PkgConfig::FFTW)

# The other libraries are optional.
pkg_check_modules(PEER_CLFFT IMPORTED_TARGET clFFT)
if(PEER_CLFFT_FOUND)
  target_sources(clproof_fft_checks PRIVATE libraries/clfft.cpp)
  target_link_libraries(clproof_fft_checks PRIVATE PkgConfig::PEER_CLFFT)
  target_compile_definitions(clproof_fft_checks PUBLIC CLPROOF_HAS_CLFFT)
endif()
find_path(PEER_VKFFT_INCLUDE vkFFT.h PATH_SUFFIXES vkFFT)
if(PEER_VKFFT_INCLUDE)
  target_sources(clproof_fft_checks PRIVATE libraries/vkfft.cpp libraries/vkfft_application.cpp)
  target_include_directories(clproof_fft_checks SYSTEM PRIVATE ${PEER_VKFFT_INCLUDE})
  target_compile_definitions(clproof_fft_checks PUBLIC CLPROOF_HAS_VKFFT)
  # Optimising the header takes minutes, and its own work is formatting text in the C library.
  set_source_files_properties(libraries/vkfft_application.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

clproof_program(fft_client
  SOURCES client/arguments.cpp client/main.cpp client/profile.cpp
  LIBRARIES clproof_fft_checks)

clproof_library(clproof_fft_suite
  SOURCES suite/checksum_cases.cpp suite/concurrency_cases.cpp suite/drawn_cases.cpp suite/features.cpp
          suite/fixed_cases.cpp suite/huge_cases.cpp suite/pairwise.cpp suite/planner_cases.cpp
          suite/property_cases.cpp suite/switches.cpp suite/trial.cpp suite/wide_address_cases.cpp
  PUBLIC clproof_fft_checks clproof_case_plans)
clproof_program(test_fft SOURCES suite/main.cpp LIBRARIES clproof_fft_suite clproof_runner)

clproof_program(fft_bench
  SOURCES bench/chart.cpp bench/cufft.cpp bench/fft_workload.cpp bench/main.cpp bench/matrix_workloads.cpp
          bench/measure.cpp
          bench/memory.cpp bench/results.cpp bench/workload.cpp
  LIBRARIES clproof_dct_references clproof_fft_checks ${CMAKE_DL_LIBS})

# These only describe and report work, so they are compiled quickly rather than well.
foreach(target clproof_fft_suite test_fft fft_client fft_bench)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

clproof_suite_test(test_fft quick)

clproof_tests(fft_checks_tests LABEL unit
  SOURCES tests/checks_test.cpp tests/suite_test.cpp
  LIBRARIES clproof_fft_suite)

clproof_tests(fft_program_tests LABEL test_fft
  SOURCES tests/client_test.cpp tests/test_fft_test.cpp
  LIBRARIES clproof_testing clproof_ocl
  NEEDS test_fft fft_client fft_bench dct_client clproof_clfft)
