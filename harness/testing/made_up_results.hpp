#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

// Results of a float function, for the tests of baselines and reports.
namespace clproof::testing {

// 1000 values beyond a limit of 4 ulp, whose operands are in the form that parse_values() reads.
inline Evidence wrong_values(const std::string& operands, const std::vector<std::size_t>& widths = {1, 4, 16},
                             double ulps = 10) {
  constexpr int kMaxExponent = 127;
  Evidence evidence{.flaw = "distance",
                    .region = {{"a", {kMaxExponent, parse_values(operands, kMaxExponent)}}},
                    .count = 1000,
                    .size = ulps,
                    .example = {{"f(x), x in " + operands, ulps, 4, "ulp"}, "1", "2", "section 7.4"}};
  for (const std::size_t width : widths) evidence.overloads.insert({"f" + std::to_string(width), width});
  return evidence;
}

inline Evidence with_flaw(std::string_view flaw, Evidence evidence) {
  evidence.flaw = flaw;
  evidence.size = kUnbounded;
  evidence.is_special = flaw == flaws::kZeroSign;
  return evidence;
}

inline Evidence advisory(Evidence evidence) {
  evidence.is_advisory = true;
  return evidence;
}

// A concluded case that ran at widths 1, 4 and 16.
inline CaseResult case_of(const std::string& function, const std::vector<Evidence>& evidence,
                          const std::string& mode = "strict", const std::vector<KnownFault>& known = {}) {
  CaseResult result{.name = function + ".float_" + mode,
                    .parts_done = {0},
                    .findings = {.compared = 100'000, .evidence = evidence, .widths = {1, 4, 16}},
                    .topic = {function + ".float", mode},
                    .known = known};
  for (const Evidence& entry : evidence) {
    if (flaws::is_incident(entry.flaw)) {
      result.findings.faults.push_back(entry.message());
    } else if (!entry.is_advisory) {
      result.findings.add_mismatch(entry.example, entry.count);
    }
  }
  result.conclude();
  return result;
}

inline RunRecord run_with(std::vector<CaseResult> cases) {
  return {.suite = "test_x", .device = {"pid0 id0", "GPU", "One", "P", "1"}, .cases = std::move(cases)};
}

}  // namespace clproof::testing
