clproof_library(clproof_runner
  INCLUDE_ROOT ${harness_root}
  SOURCES baseline.cpp baseline_index.cpp case_runner.cpp channel.cpp csv.cpp interrupt.cpp journal.cpp
          ledger.cpp options.cpp protocol.cpp rerun.cpp suite.cpp supervisor.cpp work_queue.cpp worker.cpp
          worker_process.cpp
          blame.cpp earlier_runs.cpp results_folder.cpp
  PUBLIC clproof_cases clproof_cli clproof_report
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

# --baseline auto looks beside the program, as it does after an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/clproof)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/baselines ${PROJECT_BINARY_DIR}/share/clproof/baselines SYMBOLIC)
