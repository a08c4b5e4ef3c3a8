#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cases/evidence.hpp"

namespace clproof {

// File suffix ("c") -> contents, for the results folder.
using Attachments = std::map<std::string, std::string>;

// What a case found. The status follows from it: a case cannot declare itself passed.
struct Findings {
  static constexpr std::size_t kMismatchesKept = 5;

  std::uint64_t compared = 0;  // values that were judged, right or wrong
  std::uint64_t wrong = 0;
  std::vector<Mismatch> mismatches;                  // the largest errors, new ones before known ones
  std::map<std::string, Measurement> worst_by_flaw;  // of all wrong values, if the suite sorts them
  std::vector<std::string> faults;   // failures other than a wrong value: a failed call, a stray write
  std::optional<Measurement> worst;  // the error that comes closest to its limit, or goes furthest beyond
  bool has_limit = true;             // false makes the case Measured
  std::vector<Evidence> evidence;    // of advisories too; the runner adds what a suite leaves out
  std::set<std::size_t> widths;      // of the plain overloads that ran
  std::string skip_reason;
  bool is_left_out = false;  // it skipped because of what the user asked for, not because of the device
  std::string subject;       // what was drawn, where the name is only a slot
  std::vector<std::string> notes;
  std::vector<std::string> rerun_arguments;  // added to the command that reruns a failure
  Attachments attachments;
  std::map<std::string, std::string>
      reproducer_runs;                              // by suffix: how each C program ended when it was tried
  std::map<int, double> error_by_exponent;          // the worst error for each binary exponent of the input
  std::map<std::uint64_t, double> error_by_length;  // the worst L2 error for each number of points

  // `count` wrong values, of which this is one.
  void add_mismatch(Mismatch mismatch, std::uint64_t count = 1);

  void add_flaw(std::string_view flaw, const Measurement& measurement);

  // An error above its limit fails the case even if no mismatch is added. A NaN for a limit is a logic error.
  void measure(Measurement measurement);

  void add_note(const std::string& note);

  // Adds what another thread or another part of the case found.
  void merge(const Findings& other);

  bool failed() const;
  bool has_wrong_value() const;

  // Gives every failure its evidence, where the suite has not. Incidents get this flaw.
  void complete_evidence(std::string_view incident_flaw);

  // The largest error among the failures; kUnbounded if one of them has no size.
  double failure_size() const;
};

}  // namespace clproof
