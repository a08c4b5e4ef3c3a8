// The common functions.

#include <cmath>

#include "catalog/formulas.hpp"
#include "catalog/row.hpp"
#include "catalog/steering.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

Bound where_both_are_finite(Bound bound, const Arithmetic& /*unused*/, const Arguments& x) {
  return std::isfinite(x[0]) && std::isfinite(x[1]) ? bound : kNoVerdict;
}

Bound where_bounds_are_ordered(Bound bound, const Arithmetic& /*unused*/, const Arguments& x) {
  return x[1] <= x[2] ? bound : kNoVerdict;
}

// The defining formulas give the first operand, but the specification does not settle the order of zeros.
std::string_view second_zero(const Arithmetic& arithmetic, const Arguments& x, const Values& got,
                             Values& exact) {
  if (x[0] != 0 || x[1] != 0) return {};
  either_zero<2>(arithmetic, x, got, exact);
  return "Given +0 and -0, min and max should return the first operand";
}

// No float formula can meet the absolute limit once the operands are large.
Bound where_blend_is_small(Bound bound, const Arithmetic& /*unused*/, const Arguments& x) {
  return std::fabs(x[0]) <= 256 && std::fabs(x[1]) <= 256 && x[2] >= 0 && x[2] <= 1 ? bound : kNoVerdict;
}

// The formula's own differences must not overflow or be flushed, and it may divide by a reciprocal.
Bound where_edges_are_apart(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const Real most = largest_finite(arithmetic.type) / 8;
  const Real least = arithmetic.may_flush ? std::ldexp(smallest_normal(arithmetic.type),
                                                       facts_of(arithmetic.type).precision - 4)
                                          : 0;
  const bool fits = std::fabs(x[0]) < most && std::fabs(x[1]) < most && !std::isnan(x[2]);
  const bool overflows =
      arithmetic.is_finite_only && std::fabs(Real{x[2]} - x[0]) > most * std::min(1.0, x[1] - x[0]);
  return fits && !overflows && x[1] - x[0] > least ? bound : kNoVerdict;
}

template <class Number>
Number smooth(const Number& t) {
  return t * t * (3 - 2 * t);
}

Big precise_smoothstep(const Arguments& x) {
  if (x[2] <= x[0] || x[2] >= x[1]) return x[2] <= x[0] ? 0 : 1;
  return smooth((Big(x[2]) - x[0]) / (Big(x[1]) - x[0]));
}

constexpr Limits absolute_for_float(double size) {
  constexpr Bound kUnlimited{Bound::kAbsolute, 1, false};
  return {absolute(size), kUnlimited, kUnlimited, kUnlimited, kUnlimited};
}

}  // namespace

std::vector<Row> common_rows() {
  using formulas::kPi;
  const auto smoothstep = [](auto low, auto high, auto x) {
    return x <= low || x >= high ? (x <= low ? 0 : 1) : smooth((x - low) / (high - low));
  };
  const Reference clamp =
      reference<3>([](auto x, auto low, auto high) { return std::fmin(std::fmax(x, low), high); });
  const Reference degrees =
      reference<1>([](auto x) { return x * 180 / kPi<decltype(x)>; },
                   precise([](const Arguments& x) { return Big(x[0]) * 180 / Big::pi(); }));
  const Reference radians =
      reference<1>([](auto x) { return x * kPi<decltype(x)> / 180; },
                   precise([](const Arguments& x) { return Big(x[0]) * Big::pi() / 180; }));
  const Reference mix =
      reference<3>([](auto x, auto y, auto a) { return x * (1 - a) + y * a; },
                   precise([](const Arguments& x) { return x[0] * (Big(1) - x[2]) + Big(x[1]) * x[2]; }));
  // clang-format off
  return {
      Row("clamp",      kExact,                   clamp).broadcasts(kSecond | kThird).bounded_by(where_bounds_are_ordered).with(kNestsFmax).or_else(either_zero<3>).steered(steering::to_ordered_bounds),
      Row("max",        kExact,                   reference<2>([](auto x, auto y) { return x < y ? y : x; })).broadcasts(kSecond).bounded_by(where_both_are_finite).or_else(second_zero),
      Row("min",        kExact,                   reference<2>([](auto x, auto y) { return y < x ? y : x; })).broadcasts(kSecond).bounded_by(where_both_are_finite).or_else(second_zero),
      Row("degrees",    for_all_types(ulps(2)),   degrees).with(kPrescribedZerosOnly),
      Row("radians",    for_all_types(ulps(2)),   radians).with(kPrescribedZerosOnly),
      Row("mix",        absolute_for_float(1e-3), mix).broadcasts(kThird).with(kNoSpecialValues).bounded_by(where_blend_is_small).steered(steering::to_small_blend),
      Row("sign",       kExact,                   reference<1>([](auto x) { return std::isnan(x) ? 0 : std::copysign(x == 0 ? 0 : 1, x); })),
      Row("smoothstep", absolute_for_float(1e-5), reference<3>(smoothstep, precise(precise_smoothstep))).broadcasts(kFirst | kSecond).with(kNoSpecialValues).bounded_by(where_edges_are_apart).steered(steering::to_between_edges),
      Row("step",       kExact,                   reference<2>([](auto edge, auto x) { return x < edge ? 0 : 1; })).broadcasts(kFirst),
  };
  // clang-format on
}

}  // namespace clproof::builtins
