#pragma once

#include <cstdint>

#include "numbers/type.hpp"

namespace clproof::kernels {

// Every value that a right device may have computed. The sign of a zero is not tracked.
struct Interval {
  double low = 0;
  double high = 0;

  // The same sum of products with every term taken positive. No other order of it passes a larger value.
  double size = 0;

  bool is_exact() const { return low == high; }
  bool has_zero() const { return low <= 0 && high >= 0; }
};

// What the profile and the build options allow a device.
struct Rules {
  bool is_embedded = false;
  bool may_reorder = false;  // then only whole numbers that are exact in any order are judged
};

// An error limit of section 7.4, in ulps.
struct Limit {
  double single = 0;
  double embedded_single = 0;
  double in_double = 0;
  double half = 0;
};

// Interval arithmetic for one type. A result holds both the exact value and its neighbours in the type. So by
// induction it holds what a device gets in any rounding mode, with more precision, or with a product that is
// fused into a sum. A result that is huge, or so wide that it would check little, is Undefined.
class Arithmetic {
 public:
  Arithmetic(Scalar scalar, const Rules& rules);

  Interval round(const Interval& value) const;
  Interval of(Integer value) const;
  Interval add(const Interval& a, const Interval& b) const;
  Interval multiply(const Interval& a, const Interval& b) const;

  // For a function whose exact results lie between these two, as a long double computes them.
  Interval within(long double one, long double other, const Limit& limit) const;

 private:
  Scalar scalar_;
  int digits_;
  Rules rules_;
};

Interval negated(const Interval& value);

// A value that the type holds exactly, and back. NaNs and infinities only go back.
std::uint64_t encode(Scalar scalar, double value);
double decode(Scalar scalar, std::uint64_t bits);

}  // namespace clproof::kernels
