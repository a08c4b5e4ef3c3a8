#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace clproof {

// Orders all doubles: -inf < ... < -0 < 0 < ... < inf < NaN, where all NaNs are one value.
inline std::int64_t rank_of(double value) {
  const auto magnitude = [](double of) { return std::bit_cast<std::int64_t>(std::fabs(of)); };
  if (std::isnan(value)) return magnitude(std::numeric_limits<double>::infinity()) + 1;
  return std::signbit(value) ? -1 - magnitude(value) : magnitude(value);
}

// What a value is in a type whose largest exponent is given. No integer is subnormal.
enum class ValueClass { kZero, kSubnormal, kNormal, kInfinite, kNan };
constexpr std::size_t kValueClasses = 5;
ValueClass class_of(double value, int max_exponent);

// Closed ranges of numbers, in the order of rank_of().
class ValueSet {
 public:
  struct Range {
    double low;
    double high;
  };

  void add(Range added);
  void add(const ValueSet& other);

  bool contains(double value) const;
  bool contains(const ValueSet& other) const;
  ValueSet within(const ValueSet& other) const;

  // Sorted, and apart from each other.
  const std::vector<Range>& ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }

  bool operator==(const ValueSet& other) const { return contains(other) && other.contains(*this); }

 private:
  std::vector<Range> ranges_;
};

// The values of one class and sign, as doubles.
ValueSet::Range range_of(ValueClass value_class, bool is_negative, int max_exponent);

// Reads "1..2|-0|+-subnormal|2^23..inf|nan", of up to 64 KiB. Throws std::invalid_argument with the reason.
ValueSet parse_values(std::string_view text, int max_exponent);

// Exact, in the form that parse_values() reads.
std::string format_values(const ValueSet& values);
std::string format_number(double value);

}  // namespace clproof
