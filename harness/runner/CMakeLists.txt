clproof_library(clproof_runner
  INCLUDE_ROOT ${harness_root}
  SOURCES case_runner.cpp channel.cpp earlier_runs.cpp host_trouble.cpp journal.cpp ledger.cpp options.cpp
          overload_search.cpp protocol.cpp rerun.cpp results_folder.cpp review.cpp routes.cpp sandbox.cpp
          shards.cpp suite.cpp supervisor.cpp work_queue.cpp worker.cpp worker_process.cpp
  PUBLIC clproof_baseline clproof_cases clproof_cli clproof_report
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
