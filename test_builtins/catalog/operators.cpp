// The arithmetic operators, and the functions that multiply and add.

#include <cmath>

#include "catalog/row.hpp"
#include "catalog/steering.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

constexpr unsigned kBasic = kRoundsByMode | kEmbeddedZeros;
constexpr Limits kDivision{ulps(2.5), ulps(3), kCorrectlyRounded, ulps(1), ulps(1)};

bool is_within(double x, double end) {
  return std::fabs(x) >= 1 / end && std::fabs(x) <= end;
}

Bound relaxed_quotient(Bound strict, const Arithmetic& /*unused*/, const Arguments& x) {
  return is_within(x[0], 0x1p62) && is_within(x[1], 0x1p62) ? strict : kNoVerdict;
}

Bound relaxed_reciprocal(Bound strict, const Arithmetic& /*unused*/, const Arguments& x) {
  return is_within(x[0], 0x1p126) ? strict : kNoVerdict;
}

Real rounded_product(const Arithmetic& arithmetic, double a, double b) {
  if (arithmetic.type == Type::kDouble) return a * b;
  return round_to(arithmetic.type, a * b, arithmetic.rounding);
}

Real rounded_sum(const Arithmetic& arithmetic, Real a, Real b) {
  if (arithmetic.type == Type::kDouble) return static_cast<double>(a) + static_cast<double>(b);
  if (std::fabs(a) < std::fabs(b)) std::swap(a, b);
  // A far smaller addend counts only by its sign. At this size it does the same, and the sum is exact.
  const Real least = std::fabs(a) * 0x1p-36L;
  if (b != 0 && std::fabs(b) < least && std::isfinite(a)) b = std::copysign(least, b);
  return round_to(arithmetic.type, a + b, arithmetic.rounding);
}

// A device may keep halves only in memory, and evaluate a whole expression in float, where their product is
// exact.
Real evaluated_in_float(const Arithmetic& arithmetic, const Arguments& x) {
  const Arithmetic in_float{.type = Type::kFloat, .rounding = arithmetic.rounding};
  return round_to(Type::kHalf, rounded_sum(in_float, x[0] * x[1], x[2]), arithmetic.rounding);
}

// Whether the device's result is this sum, or the sum flushed where it may do that.
bool gave(const Arithmetic& arithmetic, Real sum, Real got) {
  const bool same_sign = std::signbit(sum) == std::signbit(got) || !arithmetic.has_signed_zeros;
  const bool flushed =
      arithmetic.may_flush && got == 0 && sum != 0 && std::fabs(sum) < smallest_normal(arithmetic.type);
  return (sum == got && same_sign) || flushed || (std::isnan(sum) && std::isnan(got));
}

// Two roundings, with the product flushed where the device may do that; or else an evaluation in float. With
// FP_CONTRACT OFF the latter is no contraction, but can hardly be told from one, so it gets an advisory.
template <bool MayContract>
std::string_view unfused(const Arithmetic& arithmetic, const Arguments& x, const Values& got, Values& exact) {
  const Real product = rounded_product(arithmetic, x[0], x[1]);
  const bool flushes =
      arithmetic.may_flush && std::fabs(Real{x[0]} * x[1]) < smallest_normal(arithmetic.type);
  for (const Real addend : {product, flushes ? 0 : product, flushes ? -Real{0} : product}) {
    if (const Real sum = rounded_sum(arithmetic, addend, x[2]); gave(arithmetic, sum, got[0])) {
      exact[0] = sum;
      return {};
    }
  }
  if (arithmetic.type != Type::kHalf) return {};
  if (const Real sum = evaluated_in_float(arithmetic, x); gave(arithmetic, sum, got[0])) exact[0] = sum;
  return MayContract ? "" : "With FP_CONTRACT OFF, half a * b + c should round its product to half";
}

Bound where_product_is_finite(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const bool overflows =
      arithmetic.is_finite_only && std::fabs(Real{x[0]} * x[1]) > finite_ceiling(arithmetic.type);
  return overflows ? kNoVerdict : bound;
}

std::vector<Row> multiply_add_rows() {
  const Reference fused =
      reference<3>([](auto a, auto b, auto c) { return std::fma(a, b, c); }, precise(mpfr_fma));
  const Reference twice_rounded = reference<3>([](const Arithmetic& arithmetic, auto a, auto b, auto c) {
    return rounded_sum(arithmetic,
                       rounded_product(arithmetic, static_cast<double>(a), static_cast<double>(b)), c);
  });
  constexpr Limits kMad{kCorrectlyRounded, kNoLimit, kNoLimit, kNoLimit, kNoLimit};
  // op_mul_add_unfused has no relaxed limit, since relaxed math may fuse whatever the pragma says.
  // clang-format off
  std::vector<Row> rows{
      Row("op_mul_add",         kExact, fused).spelled("a * b + c").with(kBasic | kMadWhenRelaxed).or_else(unfused<true>),
      Row("op_mul_add_unfused", kExact, twice_rounded).spelled("a * b + c").under("#pragma OPENCL FP_CONTRACT OFF\n").with(kBasic | kDerivedWhenRelaxed).or_else(unfused<false>),
      Row("mad",                kMad,   fused).with(kRoundsByMode | kNoSpecialValues).or_else(unfused<true>),
  };
  // clang-format on
  for (Row& row : rows) row.bounded_by(where_product_is_finite);
  rows.push_back(Row("fma", kExact, fused).with(kRoundsByMode));
  for (Row& row : rows) row.steered(steering::to_cancelling_addend);
  return rows;
}

}  // namespace

std::vector<Row> operator_rows() {
  // clang-format off
  std::vector<Row> rows{
      Row("op_add", kExact,    reference<2>([](auto x, auto y) { return x + y; }, precise(mpfr_add))).spelled("a + b").also_as("a += b").with(kBasic),
      Row("op_sub", kExact,    reference<2>([](auto x, auto y) { return x - y; }, precise(mpfr_sub))).spelled("a - b").also_as("a -= b").with(kBasic),
      Row("op_mul", kExact,    reference<2>([](auto x, auto y) { return x * y; }, precise(mpfr_mul))).spelled("a * b").also_as("a *= b").with(kBasic),
      Row("op_div", kDivision, reference<2>([](auto x, auto y) { return x / y; }, precise(mpfr_div))).spelled("a / b").also_as("a /= b").with(kRoundedOnRequest | kScales).when_relaxed(relaxed_quotient).harmless_to(kVast),
  };
  // clang-format on
  for (Row& row : rows) row.broadcasts(kFirst).broadcasts(kSecond);

  const auto reciprocal = precise([](const Arguments& x) { return Big(1) / x[0]; });
  // clang-format off
  rows.insert(rows.end(), {
      Row("op_recip", kDivision, reference<1>([](auto x) { return 1 / x; }, reciprocal)).spelled("({t})1 / a").with(kRoundedOnRequest | kScales).when_relaxed(relaxed_reciprocal).harmless_to(kVast),
      Row("op_neg",   kExact,    reference<1>([](auto x) { return -x; }, precise(mpfr_neg))).spelled("-a"),
  });
  // clang-format on
  for (const Row& row : multiply_add_rows()) rows.push_back(row);
  return rows;
}

}  // namespace clproof::builtins
