#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clproof {

// The error of a result that no distance describes (a NaN, a zero of the wrong sign), or the lack of a limit.
constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// The ways in which a value can be wrong. A baseline may excuse some of them and not the others.
namespace flaws {
constexpr std::string_view kDistance = "distance";  // the only one that has a size
constexpr std::string_view kZeroSign = "zero_sign";
constexpr std::string_view kNan = "nan";            // in place of a number
constexpr std::string_view kInfinity = "infinity";  // in place of a finite number
constexpr std::string_view kLostNan =
    "lost_nan";  // anything else in place of a NaN, or a wrong integer for one
constexpr std::string_view kLostInfinity = "lost_infinity";  // anything else in place of an infinity
constexpr std::string_view kBits = "bits";                   // of a result that must be exact
inline constexpr std::array kWithoutSize{kZeroSign, kNan, kInfinity, kLostNan, kLostInfinity, kBits};
}  // namespace flaws

struct Measurement {
  std::string where;  // the input or the element, and the subcase
  double error = kUnbounded;
  double limit = 0;
  std::string unit;  // "ulp"; empty where results must be exact
};

struct Mismatch {
  Measurement measurement;
  std::string expected;  // from text::format_value
  std::string actual;
  std::string rule;  // what was broken
};

// File suffix ("c") -> contents, for the results folder.
using Attachments = std::map<std::string, std::string>;

// What a case found. The status follows from it: a case cannot declare itself passed.
struct Findings {
  static constexpr std::size_t kMismatchesKept = 5;

  std::uint64_t compared = 0;  // values that were judged, right or wrong
  std::uint64_t wrong = 0;
  std::vector<Mismatch> mismatches;                  // the largest errors, largest first
  std::map<std::string, Measurement> worst_by_flaw;  // of all wrong values, if the suite sorts them
  std::vector<std::string> faults;   // failures other than a wrong value: a failed call, a stray write
  std::optional<Measurement> worst;  // the error that comes closest to its limit, or goes furthest beyond
  bool has_limit = true;             // false makes the case Measured
  std::string skip_reason;
  std::string subject;  // what was drawn, where the name is only a slot
  std::vector<std::string> notes;
  std::vector<std::string> rerun_arguments;  // added to the command that reruns a failure
  Attachments attachments;
  std::map<int, double> error_by_exponent;          // the worst error for each binary exponent of the input
  std::map<std::uint64_t, double> error_by_length;  // the worst L2 error for each number of points

  // `count` wrong values, of which this is one.
  void add_mismatch(Mismatch mismatch, std::uint64_t count = 1);

  void add_flaw(std::string_view flaw, const Measurement& measurement);

  // An error above its limit fails the case even if no mismatch is added.
  void measure(Measurement measurement);

  void add_note(const std::string& note);

  // Adds what another thread or another part of the case found.
  void merge(const Findings& other);

  bool failed() const;

  // The largest error among the failures; kUnbounded if one of them has no size.
  double failure_size() const;
};

}  // namespace clproof
