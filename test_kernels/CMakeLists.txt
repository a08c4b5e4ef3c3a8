clproof_library(kernels_host
  INCLUDE_ROOT .
  SOURCES numbers/integer_operations.cpp numbers/interval.cpp numbers/operations.cpp numbers/real_operations.cpp
          tree/build.cpp tree/node.cpp tree/printer.cpp tree/teamwork.cpp tree/traits.cpp
          interpreter/expressions.cpp interpreter/interpreter.cpp interpreter/memory.cpp interpreter/statements.cpp
          families/abilities.cpp families/author.cpp families/catalog.cpp families/expressions.cpp
          families/free_form.cpp families/group_idioms.cpp families/repair.cpp families/statements.cpp
          families/teams.cpp families/tile_idioms.cpp families/word_idioms.cpp
          reducer/edits.cpp reducer/reducer.cpp reducer/tidy.cpp
          device/job.cpp
          check/cases.cpp check/choices.cpp check/investigation.cpp check/reproducer.cpp check/tester.cpp
  PUBLIC clproof_runner
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
# Compiling the kernels takes far longer than writing them, so only the interpreter is optimised well.
get_target_property(sources kernels_host SOURCES)
list(FILTER sources EXCLUDE REGEX "^(numbers|interpreter)/")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

clproof_program(test_kernels SOURCES main.cpp LIBRARIES kernels_host)

clproof_tests(kernels_unit_tests LABEL unit
  SOURCES tests/generator_test.cpp tests/interpreter_test.cpp tests/interval_test.cpp tests/reducer_test.cpp
  LIBRARIES kernels_host)

clproof_tests(kernels_program_tests LABEL test_kernels
  SOURCES tests/program_test.cpp
  LIBRARIES clproof_testing
  NEEDS test_kernels cl_report)

clproof_suite_test(test_kernels quick)
