#include "cases/value_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include "text/strings.hpp"

namespace clproof {
namespace {

using Range = ValueSet::Range;
using Limits = std::numeric_limits<double>;

constexpr std::size_t kLongestText = std::size_t{64} << 10;

double lesser(double one, double other) {
  return rank_of(one) < rank_of(other) ? one : other;
}

double greater(double one, double other) {
  return rank_of(one) < rank_of(other) ? other : one;
}

Range mirrored(Range range) {
  return {-range.high, -range.low};
}

std::optional<double> parse_magnitude(std::string_view text) {
  if (text.starts_with('-')) return std::nullopt;
  if (text::take_prefix(text, "2^")) {
    const auto exponent = text::parse_number<int>(text);
    return exponent ? std::optional(std::ldexp(1.0, *exponent)) : std::nullopt;
  }
  const auto format = text::take_prefix(text, "0x") ? std::chars_format::hex : std::chars_format::general;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, format);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// A number, or a class of them.
std::optional<Range> parse_end(std::string_view text, int max_exponent) {
  const bool is_negative = text::take_prefix(text, "-");
  if (!is_negative) text::take_prefix(text, "+");
  if (text == "subnormal") return range_of(ValueClass::kSubnormal, is_negative, max_exponent);
  if (text == "normal") return range_of(ValueClass::kNormal, is_negative, max_exponent);
  const auto magnitude = parse_magnitude(text);
  if (!magnitude) return std::nullopt;
  const double value = is_negative ? -*magnitude : *magnitude;
  return Range{value, value};
}

}  // namespace

Range range_of(ValueClass value_class, bool is_negative, int max_exponent) {
  const double least_normal = std::ldexp(1.0, 1 - max_exponent);
  const std::array<Range, kValueClasses> ranges{{{0, 0},
                                                 {Limits::denorm_min(), std::nextafter(least_normal, 0)},
                                                 {least_normal, Limits::max()},
                                                 {Limits::infinity(), Limits::infinity()},
                                                 {Limits::quiet_NaN(), Limits::quiet_NaN()}}};
  const Range range = ranges.at(static_cast<std::size_t>(value_class));
  return is_negative ? mirrored(range) : range;
}

ValueClass class_of(double value, int max_exponent) {
  if (!std::isfinite(value)) return std::isnan(value) ? ValueClass::kNan : ValueClass::kInfinite;
  if (value == 0) return ValueClass::kZero;
  const auto exponent = static_cast<int>(std::bit_cast<std::uint64_t>(std::fabs(value)) >> 52) - 1023;
  return exponent < 1 - max_exponent ? ValueClass::kSubnormal : ValueClass::kNormal;
}

void ValueSet::add(Range added) {
  std::erase_if(ranges_, [&](const Range& range) {
    if (rank_of(range.high) + 1 < rank_of(added.low) || rank_of(added.high) + 1 < rank_of(range.low))
      return false;
    added = {lesser(added.low, range.low), greater(added.high, range.high)};
    return true;
  });
  const auto is_above = [&](const Range& range) { return rank_of(range.low) > rank_of(added.low); };
  ranges_.insert(std::ranges::find_if(ranges_, is_above), added);
}

void ValueSet::add(const ValueSet& other) {
  for (const Range& range : other.ranges_) add(range);
}

bool ValueSet::contains(double value) const {
  const std::int64_t rank = rank_of(value);
  return std::ranges::any_of(
      ranges_, [&](const Range& range) { return rank_of(range.low) <= rank && rank <= rank_of(range.high); });
}

bool ValueSet::contains(const ValueSet& other) const {
  return std::ranges::all_of(other.ranges_, [&](const Range& inner) {
    return std::ranges::any_of(ranges_, [&](const Range& range) {
      return rank_of(range.low) <= rank_of(inner.low) && rank_of(inner.high) <= rank_of(range.high);
    });
  });
}

ValueSet ValueSet::within(const ValueSet& other) const {
  ValueSet common;
  for (const Range& own : ranges_) {
    for (const Range& others : other.ranges_) {
      const Range range{greater(own.low, others.low), lesser(own.high, others.high)};
      if (rank_of(range.low) <= rank_of(range.high)) common.ranges_.push_back(range);
    }
  }
  return common;
}

ValueSet parse_values(std::string_view text, int max_exponent) {
  if (text.size() > kLongestText) throw std::invalid_argument("a set of values is longer than 64 KiB");
  ValueSet values;
  for (const std::string& piece : text::split(text, '|')) {
    std::string_view rest = piece;
    const bool has_both_signs = text::take_prefix(rest, "+-");
    const std::size_t dots = rest.find("..");
    const auto low = parse_end(rest.substr(0, dots), max_exponent);
    const auto high = dots == std::string_view::npos ? low : parse_end(rest.substr(dots + 2), max_exponent);
    if (!low || !high) {
      throw std::invalid_argument(fmt::format(
          "'{}' is not a value or a range, such as -0, nan, 0.5..2, 2^23..inf or +-subnormal", piece));
    }
    const Range range{low->low, high->high};
    if (rank_of(range.low) > rank_of(range.high) || std::isnan(range.low) != std::isnan(range.high))
      throw std::invalid_argument(
          fmt::format("the range '{}' must go from a lower number to a higher", piece));
    values.add(range);
    if (has_both_signs) values.add(mirrored(range));
  }
  return values;
}

std::string format_number(double value) {
  if (std::isnan(value)) return "nan";
  int exponent = 0;
  const bool is_power_of_two = std::frexp(std::fabs(value), &exponent) == 0.5;
  if (is_power_of_two && (exponent < -3 || exponent > 11))
    return fmt::format("{}2^{}", value < 0 ? "-" : "", exponent - 1);
  return fmt::format("{}", value);
}

std::string format_values(const ValueSet& values) {
  std::vector<std::string> pieces;
  for (Range range : values.ranges()) {
    const bool has_nan = std::isnan(range.high) && !std::isnan(range.low);
    if (has_nan) range.high = Limits::infinity();
    pieces.push_back(format_number(range.low));
    if (rank_of(range.low) != rank_of(range.high)) pieces.back() += ".." + format_number(range.high);
    if (has_nan) pieces.emplace_back("nan");
  }
  return text::join(pieces, "|");
}

}  // namespace clproof
