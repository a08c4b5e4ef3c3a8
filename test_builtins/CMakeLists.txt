clproof_library(builtins_judge
  INCLUDE_ROOT .
  SOURCES numbers/types.cpp
          model/conditions.cpp model/literals.cpp model/overloads.cpp
          judge/acceptance.cpp judge/exact_oracle.cpp judge/flaw.cpp judge/precise.cpp judge/real_oracle.cpp
          judge/pair_math.cpp judge/pair_oracle.cpp judge/pair_tables.cpp
          judge/real_rules.cpp judge/reference.cpp judge/screen.cpp judge/vector_math.cpp
          inputs/draw.cpp inputs/leads.cpp inputs/narrowing.cpp inputs/search.cpp inputs/stages.cpp
          catalog/catalog.cpp catalog/common.cpp catalog/conversions.cpp catalog/exact_math.cpp
          catalog/geometric.cpp catalog/integer.cpp catalog/math.cpp catalog/operators.cpp catalog/relational.cpp
          catalog/constants.cpp catalog/integer_operators.cpp catalog/row.cpp catalog/steering.cpp catalog/vectors.cpp
          check/evidence_log.cpp check/exploration.cpp check/policy.cpp check/tally.cpp
  PUBLIC clproof_cases clproof_cli PkgConfig::MPFR
  PRIVATE PkgConfig::SLEEF)
# Nothing reads errno or the exception flags, and without them the screen's loops are vectorised.
set(vectorising -fno-math-errno -fno-trapping-math)
target_compile_options(builtins_judge PRIVATE ${vectorising})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(judge/pair_math.cpp judge/vector_math.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  add_library(builtins_avx512 OBJECT judge/pair_math.cpp)
  clproof_configure_target(builtins_avx512)
  target_include_directories(builtins_avx512 PRIVATE .)
  target_compile_definitions(builtins_avx512 PRIVATE CLPROOF_AVX512)
  target_compile_options(builtins_avx512 PRIVATE -mavx512dq ${vectorising})
  target_sources(builtins_judge PRIVATE $<TARGET_OBJECTS:builtins_avx512>)
endif()

# The tables run once, and compile far more quickly at -O1.
set_source_files_properties(catalog/constants.cpp catalog/vectors.cpp check/policy.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

clproof_program(test_builtins
  SOURCES main.cpp
          check/c_program.cpp check/checker.cpp check/launcher.cpp check/own_function.cpp check/pack.cpp
          check/registration.cpp check/report.cpp check/reproducer.cpp check/shrinking.cpp check/sweep.cpp
          device/block.cpp device/driver_habits.cpp device/kernel_source.cpp device/own_source.cpp device/program.cpp
          device/program_text.cpp device/staging.cpp
  LIBRARIES builtins_judge clproof_runner Threads::Threads)

clproof_tests(builtins_unit_tests LABEL unit
  SOURCES tests/coverage_test.cpp tests/inputs_test.cpp tests/pair_screen_test.cpp tests/reference_test.cpp tests/verdict_test.cpp
  LIBRARIES builtins_judge)

clproof_tests(builtins_program_tests LABEL test_builtins
  SOURCES tests/known_faults_test.cpp tests/own_function_test.cpp tests/program_test.cpp tests/tiers_test.cpp
  LIBRARIES builtins_judge clproof_report clproof_testing
  NEEDS test_builtins cl_report)

clproof_suite_test(test_builtins quick)
