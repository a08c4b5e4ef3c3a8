find_library(FFTW_THREADS fftw3_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)
find_library(FFTWF_THREADS fftw3f_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)
find_library(FFTWL_THREADS fftw3l_threads HINTS ${FFTW_LIBRARY_DIRS} REQUIRED)

clproof_library(clproof_transform_checks
  INCLUDE_ROOT include
  SOURCES array_model.cpp array_reference.cpp block_reference.cpp call_counts.cpp data_layout.cpp
          dct_reference.cpp drawn_array.cpp encoded.cpp fft_reference.cpp fft_traits.cpp
          fftw.cpp given_problem.cpp host_memory.cpp kernel_choice.cpp plan_choices.cpp rig.cpp signals.cpp
          timing.cpp transform_rule.cpp
  PUBLIC clproof_runner clproof_fft Threads::Threads
  PRIVATE ${FFTW_THREADS} ${FFTWF_THREADS} ${FFTWL_THREADS} PkgConfig::FFTW)

add_subdirectory(peers)

# For the suites alone: allocations.cpp stands between a program and clCreateBuffer.
clproof_library(clproof_case_plans
  SOURCES allocations.cpp array_cases.cpp array_check.cpp case_plan.cpp problem_cases.cpp
          reproducer/answer.cpp reproducer/c_program.cpp reproducer/shrinking.cpp reproducer/smaller_problems.cpp
  PUBLIC clproof_transform_checks)
target_include_directories(clproof_case_plans PRIVATE .)
target_link_options(clproof_case_plans INTERFACE LINKER:--wrap=clCreateBuffer,--undefined=__wrap_clCreateBuffer)

clproof_tests(transform_checks_tests LABEL unit
  SOURCES tests/array_test.cpp tests/data_layout_test.cpp tests/given_problem_test.cpp tests/reference_test.cpp
          tests/transform_rule_test.cpp
  LIBRARIES clproof_transform_checks)

clproof_tests(transform_device_tests LABEL test_transpose
  SOURCES tests/c_program_test.cpp tests/case_plan_test.cpp tests/rig_test.cpp
  LIBRARIES clproof_case_plans)
if(TARGET transform_device_tests)
  target_include_directories(transform_device_tests PRIVATE .)
endif()

clproof_tests(transform_reproducer_tests LABEL test_fft
  SOURCES tests/reproducer_test.cpp
  LIBRARIES clproof_testing
  NEEDS suites)
