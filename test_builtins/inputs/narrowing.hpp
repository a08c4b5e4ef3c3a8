#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/settings.hpp"
#include "numbers/types.hpp"

namespace clproof::builtins {

constexpr const char* kRangeOption = "--range";
constexpr const char* kWidthsOption = "--widths";
constexpr const char* kInputOption = "--input";
constexpr const char* kSourceOption = "--source";
constexpr const char* kCallOption = "--call";
constexpr const char* kLimitOption = "--limit";

// Inclusive. They are ranks, so that a range may have all 2^64 values.
struct RankRange {
  Bits first;
  Bits last;
};

// What the user's options change in a sweep.
struct Narrowing {
  std::optional<std::pair<Real, Real>> range;  // of the first operand
  std::vector<std::size_t> widths;             // empty: all
  std::vector<std::string> labels;             // of overloads; empty: all
  std::vector<Real> input;                     // a value for each lane of the operands

  std::string build_options;    // the user's
  std::string call;             // the user's function, in place of the built-in
  std::optional<double> limit;  // the user's, in ulps

  // Nothing if the type has no value in the range.
  std::optional<RankRange> ranks_in(Type type) const;
};

// Throws a cli::UsageError that names the option and what is wrong with its value.
Narrowing parse_narrowing(const Settings& settings);

}  // namespace clproof::builtins
