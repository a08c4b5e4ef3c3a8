#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "cases/case_context.hpp"

// Builds and runs a stand-alone C program as its reader would, with the compiler that CC names.
namespace clproof {

struct ReproducerRun {
  enum class End { kNotRun, kPassed, kWrongValue, kOtherFailure, kTimeRanOut };

  End end = End::kNotRun;
  std::string words;  // "failed with exit code 1"
  std::string output;

  // Whether it failed in the way that a flaw says.
  bool shows(std::string_view flaw) const;
};

ReproducerRun run_reproducer(const CaseContext& context, const std::string& source,
                             const std::vector<std::string>& arguments = {});

// Whether an attachment with this suffix is such a program.
bool is_reproducer(const std::string& suffix);

// How long a case may go on looking for a smaller reproducer.
class ShrinkingTime {
 public:
  explicit ShrinkingTime(const Settings& settings)
      : end_(std::chrono::steady_clock::now() +
             std::chrono::seconds(settings.tier == Tier::kQuick ? 45 : 180)) {}

  bool is_left() const { return std::chrono::steady_clock::now() < end_; }

 private:
  std::chrono::steady_clock::time_point end_;
};

}  // namespace clproof
