clproof_program(self_check FOLDER tests
  SOURCES bench.cpp builtin_faults.cpp checks.cpp kernel_faults.cpp main.cpp masked.cpp result_edits.cpp
          score.cpp transform_faults.cpp weaknesses.cpp
  LIBRARIES clproof_baseline clproof_cli clproof_report clproof_testing)
# It waits for other programs, so only its compile time counts.
target_compile_options(self_check PRIVATE -O0)

function(clproof_self_check part sample)
  add_test(NAME self_check.${part} COMMAND self_check --only ${part} --sample ${sample})
  set_tests_properties(self_check.${part} PROPERTIES LABELS self_check TIMEOUT 1800)
endfunction()
clproof_self_check(faults 12)
clproof_self_check(weak 4)
clproof_self_check(calls 6)
clproof_self_check(masked 5)
