#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cases/registry.hpp"
#include "cases/settings.hpp"

namespace clproof {

// An option of one suite. Its value reaches Settings::options and the command that reruns a failure.
struct SuiteOption {
  std::string name;        // "--size"
  std::string value_name;  // without this and without choices, it is a flag, whose value is kFlagIsGiven
  std::string help;
  bool implies_verbose = false;      // it asks a question, which the line of a passing case answers
  std::vector<std::string> choices;  // if given, the only values that it takes

  // It puts the user's own code under test in place of the driver's. So it needs a NAME, and no baseline
  // applies.
  bool replaces_subject = false;
};

// An option that only selects cases, as a NAME does. It changes nothing in the cases that it keeps.
struct CaseSelector {
  std::string name;
  std::vector<std::string> choices;
  std::string help;
  std::function<bool(const Case&, const std::string& choice)> keeps;
};

struct Suite {
  std::string name;
  std::string description;
  std::string examples;  // for --help
  std::vector<SuiteOption> options;
  std::vector<CaseSelector> selectors;

  // Environment variables that begin with one of these change its cases, so a rerun command repeats them.
  std::vector<std::string> variable_prefixes;

  // Runs in the supervisor and in every worker, so it is quick and makes no OpenCL call. Names may not depend
  // on the seed: a case draws from its context. Throws a cli::UsageError for a bad option value.
  std::function<void(Registry&, const Settings&)> register_cases;
};

// Gives --build-options and --spirv to a suite that builds all its kernels through a Compiler.
Suite with_routes(Suite suite);

// The whole of a suite's main().
int run_suite(const Suite& suite, int argc, const char* const* argv);

}  // namespace clproof
