// The math functions that may be a few ulp off.

#include <cmath>

#include "catalog/formulas.hpp"
#include "catalog/row.hpp"
#include "catalog/steering.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

using formulas::kPi;
using steering::edges_of;
using steering::to_power_in_range;
using steering::to_whole_power_in_range;

constexpr Limits kThreeUlps = in_ulps(3, 4, 3, 2, 3);
constexpr Limits kFourUlps = in_ulps(4, 4, 4, 2, 3);
constexpr Limits kFiveUlps = in_ulps(5, 5, 5, 2, 3);
constexpr Limits kSixUlps = in_ulps(6, 6, 6, 2, 3);
constexpr Limits kSine = in_ulps(4, 4, 4, 2, 2);
constexpr Limits kPower = in_ulps(16, 16, 16, 4, 5);
constexpr Limits kSixteenUlps = in_ulps(16, 16, 16, 4, 4);
constexpr unsigned kDerived = kDerivedWhenRelaxed;

// If judge/vector_math.cpp or judge/pair_math.cpp lists the name, its routine replaces `formula` in the
// screen.
template <class Formula, class Precise>
Row unary(const std::string& name, Limits limits, Formula formula, Precise exact) {
  return {name, limits, vectorised(name, reference<1>(formula, precise(exact)))};
}

template <class Formula, class Precise>
Row binary(const std::string& name, Limits limits, Formula formula, Precise exact) {
  return {name, limits, vectorised(name, reference<2>(formula, precise(exact)))};
}

Bound relaxed_inverse(Bound /*strict*/, const Arithmetic& /*unused*/, const Arguments& /*x*/) {
  return ulps(4096);
}

Bound relaxed_sine(Bound /*strict*/, const Arithmetic& /*unused*/, const Arguments& x) {
  return std::fabs(x[0]) <= kPi<double> ? absolute(0x1p-11) : kNoVerdict;
}

Bound relaxed_sinpi(Bound /*strict*/, const Arithmetic& /*unused*/, const Arguments& x) {
  return std::fabs(x[0]) <= 1 ? absolute(0x1p-11) : kNoVerdict;
}

Bound relaxed_exponential(Bound strict, const Arithmetic& /*unused*/, const Arguments& x) {
  return ulps(strict.size + std::floor(std::fabs(2 * x[0])));
}

Bound relaxed_logarithm(Bound strict, const Arithmetic& /*unused*/, const Arguments& x) {
  return x[0] >= 0.5 && x[0] <= 2 ? absolute(0x1p-21) : strict;
}

// The specification does not say whether rsqrt(-0) is negative.
std::string_view either_infinity(const Arithmetic& /*unused*/, const Arguments& x, const Values& got,
                                 Values& exact) {
  if (x[0] == 0 && std::signbit(x[0]) && std::isinf(got[0])) exact[0] = got[0];
  return {};
}

// Section 7.5.1 prescribes a stored 0 at every pole. At a zero, though, gamma has a sign, which the
// function's definition asks for.
std::string_view sign_where_unsettled(const Arithmetic& /*unused*/, const Arguments& x, const Values& got,
                                      Values& exact) {
  if (!std::isfinite(x[0])) exact[1] = got[1];
  if (x[0] != 0 || got[1] != std::copysign(1.0, x[0])) return {};
  exact[1] = got[1];
  return "lgamma_r of a zero should store 0, not the sign of gamma";
}

// Relaxed math waives the promise that the squares neither overflow nor underflow.
Bound relaxed_hypot(Bound strict, const Arithmetic& /*unused*/, const Arguments& x) {
  return squares_fit_a_float(std::span(x).first(2)) ? strict : kNoVerdict;
}

// Relaxed math may derive atan2 from y / x.
bool has_quotient(const Arguments& x) {
  return x[1] != 0;
}

// Relaxed math leaves pown(0, 0) undefined.
bool has_nonzero_operand(const Arguments& x) {
  return x[0] != 0 || x[1] != 0;
}

int precise_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

int precise_gamma_sign(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  mpfr_lgamma(result, &sign, x, rounding);
  const bool has_sign = mpfr_number_p(x) != 0 && (mpfr_integer_p(x) == 0 || mpfr_get_d(x, MPFR_RNDN) > 0);
  return mpfr_set_si(result, has_sign ? sign : 0, rounding);
}

// MPFR 4.2.0 gives 1 for powr(1, NaN).
int precise_powr(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding) {
  return mpfr_nan_p(y) ? mpfr_set(result, y, rounding) : mpfr_powr(result, x, y, rounding);
}

// OpenCL stores 0 at the poles.
template <class Wide>
std::pair<Wide, Wide> lgamma_with_sign(Wide x) {
  const auto [logarithm, sign] = formulas::lgamma(x);
  return {logarithm, !std::isfinite(x) || (x <= 0 && x == std::floor(x)) ? 0 : sign};
}

std::vector<Row> trigonometric_rows() {
  const Reference sine_and_cosine = reference<1>([](auto x) { return std::pair(std::sin(x), std::cos(x)); },
                                                 both(precise(mpfr_sin), precise(mpfr_cos)));
  // clang-format off
  std::vector<Row> rows{
      unary("sin",  kSine,                    [](auto x) { return std::sin(x); }, mpfr_sin).when_relaxed(relaxed_sine),
      unary("cos",  kSine,                    [](auto x) { return std::cos(x); }, mpfr_cos).when_relaxed(relaxed_sine),
      unary("tan",  in_ulps(5, 5, 5, 2.5, 3), [](auto x) { return std::tan(x); }, mpfr_tan).with(kDerived),
      Row("sincos", kSine,                    sine_and_cosine).gives({Lane::kSame, Lane::kSame}).when_relaxed(relaxed_sine),
  };
  // clang-format on
  for (Row& row : rows)
    row.hard_near(steering::trigonometric_places())
        .steered(steering::to_quarter_turn)
        .harmless_to(kPi<double>);
  // clang-format off
  rows.insert(rows.end(), {
      unary("sinpi", kSine,    [](auto x) { return formulas::sinpi(x); }, mpfr_sinpi).when_relaxed(relaxed_sinpi).harmless_to(1),
      unary("cospi", kSine,    [](auto x) { return formulas::cospi(x); }, mpfr_cospi).when_relaxed(relaxed_sinpi).harmless_to(1),
      unary("tanpi", kSixUlps, [](auto x) { return formulas::tanpi(x); }, mpfr_tanpi).with(kDerived).harmless_to(1),
  });
  // clang-format on
  return rows;
}

std::vector<Row> inverse_trigonometric_rows() {
  // clang-format off
  return {
      unary("acos",     kFourUlps, [](auto x) { return std::acos(x); }, mpfr_acos).when_relaxed(relaxed_inverse),
      unary("asin",     kFourUlps, [](auto x) { return std::asin(x); }, mpfr_asin).when_relaxed(relaxed_inverse),
      unary("atan",     kFiveUlps, [](auto x) { return std::atan(x); }, mpfr_atan).when_relaxed(relaxed_inverse).harmless_to(kVast),
      binary("atan2",   kSixUlps,  [](auto y, auto x) { return std::atan2(y, x); }, mpfr_atan2).with(kDerived).harmless_where(has_quotient),
      unary("acospi",   kFiveUlps, [](auto x) { return std::acos(x) / kPi<decltype(x)>; }, mpfr_acospi).with(kDerived | kFreeAtZero),
      unary("asinpi",   kFiveUlps, [](auto x) { return std::asin(x) / kPi<decltype(x)>; }, mpfr_asinpi).with(kDerived),
      unary("atanpi",   kFiveUlps, [](auto x) { return std::atan(x) / kPi<decltype(x)>; }, mpfr_atanpi).with(kDerived).harmless_to(kVast),
      binary("atan2pi", kSixUlps,  [](auto y, auto x) { return std::atan2(y, x) / kPi<decltype(x)>; }, mpfr_atan2pi).with(kDerived).harmless_where(has_quotient),
  };
  // clang-format on
}

std::vector<Row> hyperbolic_rows() {
  const auto overflow = edges_of([](Real edge) { return std::log(2 * edge); });
  // Relaxed math may derive tanh from a quotient of exponentials, and bounds a quotient only up to 2^62.
  constexpr double kEndOfDerivedTanh = 42;
  // clang-format off
  std::vector<Row> rows{
      unary("sinh",  kFourUlps, [](auto x) { return std::sinh(x); }, mpfr_sinh).with(kOutgrowsReference).hard_near(overflow),
      unary("cosh",  kFourUlps, [](auto x) { return std::cosh(x); }, mpfr_cosh).with(kOutgrowsReference).hard_near(overflow),
      unary("tanh",  kFiveUlps, [](auto x) { return std::tanh(x); }, mpfr_tanh).hard_near({4.5, 9, 19}).harmless_to(kEndOfDerivedTanh),
      unary("asinh", kFourUlps, [](auto x) { return std::asinh(x); }, mpfr_asinh),
      unary("acosh", kFourUlps, [](auto x) { return std::acosh(x); }, mpfr_acosh).harmless_to(kVast),
      unary("atanh", kFiveUlps, [](auto x) { return std::atanh(x); }, mpfr_atanh),
  };
  // clang-format on
  for (Row& row : rows) row.with(kDerived);
  return rows;
}

std::vector<Row> exponential_rows() {
  const auto natural = edges_of([](Real edge) { return std::log(edge); });
  const auto base_2 = edges_of([](Real edge) { return std::log2(edge); });
  const auto base_10 = edges_of([](Real edge) { return std::log10(edge); });
  // clang-format off
  return {
      unary("exp",   kThreeUlps,             [](auto x) { return std::exp(x); }, mpfr_exp).with(kOutgrowsReference).when_relaxed(relaxed_exponential).hard_near(natural).with(kScales),
      unary("exp2",  kThreeUlps,             [](auto x) { return std::exp2(x); }, mpfr_exp2).with(kOutgrowsReference).when_relaxed(relaxed_exponential).hard_near(base_2).with(kScales),
      unary("exp10", kThreeUlps,             [](auto x) { return formulas::exp10(x); }, mpfr_exp10).with(kDerived | kOutgrowsReference).hard_near(base_10).with(kScales),
      unary("expm1", kThreeUlps,             [](auto x) { return std::expm1(x); }, mpfr_expm1).with(kDerived | kOutgrowsReference).hard_near(natural),
      unary("log",   kThreeUlps,             [](auto x) { return std::log(x); }, mpfr_log).when_relaxed(relaxed_logarithm).harmless_to(kVast),
      unary("log2",  kThreeUlps,             [](auto x) { return std::log2(x); }, mpfr_log2).when_relaxed(relaxed_logarithm).harmless_to(kVast),
      unary("log10", kThreeUlps,             [](auto x) { return std::log10(x); }, mpfr_log10).when_relaxed(relaxed_logarithm).harmless_to(kVast),
      unary("log1p", in_ulps(2, 4, 2, 2, 3), [](auto x) { return std::log1p(x); }, mpfr_log1p).with(kDerived).harmless_to(kVast),
  };
  // clang-format on
}

std::vector<Row> power_rows() {
  constexpr unsigned kPowerTraits = kDerived | kPrescribedAtOne | kOutgrowsReference;
  constexpr Limits kSquareRoot{ulps(3), ulps(4), kCorrectlyRounded, ulps(1.5), ulps(1.5)};
  const auto inverse_root = +[](const Arguments& x) { return Big(1) / Big(x[0]).root(); };
  // clang-format off
  return {
      binary("pow",   kPower,                 [](auto x, auto y) { return std::pow(x, y); }, mpfr_pow).with(kPowerTraits).steered(to_power_in_range).with(kScales),
      binary("powr",  kPower,                 [](auto x, auto y) { return formulas::powr(x, y); }, precise_powr).with(kPowerTraits).steered(to_power_in_range).hard_at({2, 3}).with(kScales),
      binary("pown",  kPower,                 [](auto x, auto n) { return std::pow(x, n); }, mpfr_pow_si).takes({Lane::kSame, Lane::kInt}).with(kDerived | kOutgrowsReference).steered(to_whole_power_in_range).hard_at({-0x1.800002p+0, 126}).hard_at({-14.715557F, -33}).with(kScales).harmless_where(has_nonzero_operand),
      binary("rootn", kPower,                 [](auto x, auto n) { return formulas::rootn(x, n); }, mpfr_rootn_si).takes({Lane::kSame, Lane::kInt}).with(kDerived).with(kScales),
      unary("sqrt",   kSquareRoot,            [](auto x) { return std::sqrt(x); }, mpfr_sqrt).with(kRoundedOnRequest).with(kScales).harmless_to(kVast),
      unary("rsqrt",  in_ulps(2, 4, 2, 1, 1), [](auto x) { return 1 / std::sqrt(x); }, inverse_root).or_else(either_infinity).with(kScales).harmless_to(kVast),
      unary("cbrt",   in_ulps(2, 4, 2, 2, 2), [](auto x) { return std::cbrt(x); }, mpfr_cbrt).with(kDerived).with(kScales).harmless_to(kVast),
      binary("hypot", kFourUlps,              [](auto x, auto y) { return std::hypot(x, y); }, mpfr_hypot).when_relaxed(relaxed_hypot).hard_at({-48864, 43648}),
  };
  // clang-format on
}

std::vector<Row> error_and_gamma_rows() {
  const Reference with_sign = reference<1>([](auto x) { return lgamma_with_sign(x); },
                                           both(precise(precise_lgamma), precise(precise_gamma_sign)));
  // clang-format off
  return {
      unary("erf",    kSixteenUlps,            [](auto x) { return std::erf(x); }, mpfr_erf).hard_near({0.84375, 1.25, 4, 6}),
      unary("erfc",   kSixteenUlps,            [](auto x) { return std::erfc(x); }, mpfr_erfc).with(kFreeAtZero | kOutgrowsReference).hard_near({0.84375, 1.25, 3.9, 9.2, 10.05, 26.55, 27.2}),
      unary("tgamma", kSixteenUlps,            [](auto x) { return std::tgamma(x); }, mpfr_gamma).with(kOutgrowsReference).hard_near({9.22, 35.04, 41.5, 171.62, 177.5, 183.5}),
      unary("lgamma", for_all_types(kNoLimit), [](auto x) { return formulas::lgamma(x).first; }, precise_lgamma).harmless_to(kVast),
      Row("lgamma_r", for_all_types(kNoLimit), with_sign).gives({Lane::kSame, Lane::kInt}).or_else(sign_where_unsettled),
  };
  // clang-format on
}

constexpr double kLargestReducedAngle = 0x1p16;

Bound where_angle_is_small(Bound bound, const Arithmetic& /*unused*/, const Arguments& x) {
  return std::isfinite(x[0]) && std::fabs(x[0]) > kLargestReducedAngle ? kNoVerdict : bound;
}

Row reduced(const Row& plain, const std::string& name, Bound bound) {
  Row row(name, for_float_only(bound, bound), plain.rules.reference);
  row.hints = plain.hints;
  if (plain.name == "cos" || plain.name == "sin" || plain.name == "tan") {
    row.bounded_by(where_angle_is_small).hints.domain_end = kLargestReducedAngle;
  }
  return row.with(kAlwaysMayFlush | (plain.rules.traits & (kPrescribedAtOne | kOutgrowsReference | kScales)))
      .or_else(plain.rules.choice);
}

}  // namespace

std::vector<Row> math_rows() {
  std::vector<Row> rows;
  for (const auto& table : {trigonometric_rows(), inverse_trigonometric_rows(), hyperbolic_rows(),
                            exponential_rows(), power_rows(), error_and_gamma_rows()}) {
    rows.insert(rows.end(), table.begin(), table.end());
  }
  return rows;
}

std::vector<Row> reduced_math_rows() {
  std::vector<Row> models = math_rows();
  for (const Row& row : operator_rows()) models.push_back(row);
  std::vector<Row> rows;
  for (const std::string name : {"cos", "divide", "exp", "exp2", "exp10", "log", "log2", "log10", "powr",
                                 "recip", "rsqrt", "sin", "sqrt", "tan"}) {
    const std::string model = name == "divide" ? "op_div" : name == "recip" ? "op_recip" : name;
    const Row& plain = *std::ranges::find(models, model, &Row::name);
    rows.push_back(reduced(plain, "half_" + name, ulps(8192)).relaxed_like(plain));
    rows.push_back(reduced(plain, "native_" + name, kNoLimit).with(kNoSpecialValues));
  }
  return rows;
}

}  // namespace clproof::builtins
