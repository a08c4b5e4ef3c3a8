#pragma once

#include <map>

#include "catalog.hpp"
#include "report/results.hpp"

namespace clproof::self_check {

struct Trial {
  testing::ProgramRun run;
  std::vector<CaseResult> cases;
  std::string command;  // that repeats it in a shell
  DeviceRecord device = {};
};

// Runs the suites on one device.
class Bench {
 public:
  // `selector` reads "pid0 id0".
  explicit Bench(const std::string& selector);

  // Throws if the pattern matches no case.
  Words cases_of(const std::string& suite, const std::string& pattern) const;

  Trial run(const std::string& suite, const Words& arguments, const Faults& faults) const;

  // What the same cases do on the driver as it is.
  const std::vector<CaseResult>& control(const std::string& suite, const Words& arguments);

 private:
  Words selector_;
  std::map<Words, std::vector<CaseResult>> controls_;
};

}  // namespace clproof::self_check
