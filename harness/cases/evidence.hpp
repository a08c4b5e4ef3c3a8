#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cases/value_set.hpp"

// What went wrong in a case, and where: the facts from which faults are told apart.
namespace clproof {

// The error of a result that no distance describes (a NaN, a zero of the wrong sign), or the lack of a limit.
constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// The ways in which a case can go wrong.
namespace flaws {
constexpr std::string_view kDistance = "distance";  // the only one that has a size
constexpr std::string_view kZeroSign = "zero_sign";
constexpr std::string_view kNan = "nan";            // in place of a number
constexpr std::string_view kInfinity = "infinity";  // in place of a finite number
constexpr std::string_view kLostNan =
    "lost_nan";  // anything else in place of a NaN, or a wrong integer for one
constexpr std::string_view kLostInfinity = "lost_infinity";  // anything else in place of an infinity
constexpr std::string_view kBits = "bits";                   // of a result that must be exact
constexpr std::string_view kNeverWritten = "never_written";
inline constexpr std::array kWithoutSize{kZeroSign, kNan, kInfinity, kLostNan, kLostInfinity, kBits};

// Incidents: failures that are not a wrong value.
constexpr std::string_view kHang = "hang";
constexpr std::string_view kCrash = "crash";
constexpr std::string_view kError = "error";           // a failed call or build, a stray write
constexpr std::string_view kNotJudged = "not_judged";  // the baseline lists a pass, but the case was skipped

inline constexpr std::array kAll{kDistance, kZeroSign,     kNan,  kInfinity, kLostNan, kLostInfinity,
                                 kBits,     kNeverWritten, kHang, kCrash,    kError};

constexpr bool is_incident(std::string_view flaw) {
  return flaw == kHang || flaw == kCrash || flaw == kError || flaw == kNotJudged;
}
}  // namespace flaws

// The worst comes first.
enum class Severity { kCrash, kGross, kOverLimit, kSpecial, kAdvisory };

constexpr std::array<std::string_view, 5> kSeverityNames{"hang or crash", "grossly wrong", "over the limit",
                                                         "special value", "advisory"};

constexpr std::string_view severity_name(Severity severity) {
  return kSeverityNames.at(static_cast<std::size_t>(severity));
}

// In any letter case.
std::optional<Severity> parse_severity(std::string_view name);

struct Measurement {
  std::string where;  // the input or the element, and the subcase
  double error = kUnbounded;
  double limit = 0;
  std::string unit;  // "ulp"; empty where results must be exact
};

// What Mismatch::actual says of poison that is still there.
constexpr const char* kNeverWrittenText = "never written";

struct Mismatch {
  Measurement measurement;
  std::string expected;  // from text::format_value
  std::string actual;
  std::string rule;       // what was broken
  bool is_known = false;  // to the baseline, so that any other is shown before it
};

// One way of calling a function.
struct OverloadName {
  std::string label;  // "fmax(float4, float)"
  std::size_t width = 1;
  bool is_plain = true;  // not a variation, such as a scalar or a literal operand

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that it generates
  auto operator<=>(const OverloadName&) const = default;
};

// What locates a wrong value: its operands, the expected and the actual result, and the largest magnitude of
// the first operand in the other lanes of its vector, where a NaN counts as an infinity.
constexpr std::size_t kOperandQuantities = 4;
inline constexpr std::array<std::string_view, 7> kQuantityNames{"a",        "b",   "c",     "d",
                                                                "expected", "got", "beside"};

// Its place in kQuantityNames; one past the last for any other name.
constexpr std::size_t quantity_index(std::string_view name) {
  return std::ranges::find(kQuantityNames, name) - kQuantityNames.begin();
}

struct Quantity {
  int max_exponent = 0;  // of its type
  ValueSet values;

  // A bit for each ValueClass that it has.
  unsigned classes() const;

  bool operator==(const Quantity&) const = default;
};

// By the names of quantities. Empty where the suite does not locate its failures.
using Region = std::map<std::string, Quantity, std::less<>>;

// Wrong values that are alike, or one incident.
struct Evidence {
  std::string flaw;
  std::set<OverloadName> overloads;  // none: any of the case's
  Region region;
  std::uint64_t count = 0;   // of values
  double size = kUnbounded;  // the largest distance, in ulps where the suite has them
  Mismatch example;          // of an incident: its message, in `where`
  bool is_special = false;   // an operand or the right result is a zero, an infinity or a NaN
  bool is_advisory = false;
  std::optional<std::size_t> known;  // which of the case's known faults covers it

  // Of a generated program: a word for each thing that it still has after it was reduced. Such evidence has
  // one overload, whose label says what seems to be the cause.
  std::set<std::string> traits;
  bool is_half_reduced =
      false;  // so it may have traits that the cause does not need, and they excuse nothing

  // Where a case checks several things, the one that this is about.
  struct Origin {
    std::string subject;
    std::string reproducer;  // the suffix of its attachment
    std::vector<std::string> rerun_arguments;
  };
  std::optional<Origin> origin;

  Severity severity() const;
  const std::string& message() const { return example.measurement.where; }

  // Takes in the other's overloads, region and count.
  void absorb(const Evidence& other);
};

// Keeps the list short: `added` joins an entry that is like it, but never one with another excuse.
void add_evidence(std::vector<Evidence>& list, Evidence added);

}  // namespace clproof
