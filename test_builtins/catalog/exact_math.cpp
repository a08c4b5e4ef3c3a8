// The math functions that have one right answer, or a few.

#include <climits>
#include <cmath>

#include "catalog/formulas.hpp"
#include "catalog/row.hpp"
#include "catalog/steering.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

using formulas::kNan;

template <class Wide>
Wide by_magnitude(Wide x, Wide y, bool larger) {
  if (std::fabs(x) > std::fabs(y)) return larger ? x : y;
  if (std::fabs(y) > std::fabs(x)) return larger ? y : x;
  return larger ? std::fmax(x, y) : std::fmin(x, y);
}

Real next_after(Type type, Real x, Real y) {
  if (std::isnan(x) || std::isnan(y)) return kNan<Real>;
  if (x == y) return y;
  const Real start = x == 0 ? std::copysign(x, y) : x;
  return decode(type, neighbour(type, encode(type, start), y > x ? 1 : -1));
}

std::string_view skipping_subnormals(const Arithmetic& arithmetic, const Arguments& x, const Values& got,
                                     Values& exact) {
  const Real first_normal = std::copysign(smallest_normal(arithmetic.type), x[1]);
  if (arithmetic.may_flush && x[0] == 0 && x[1] != 0 && !std::isnan(x[1]) && got[0] == first_normal)
    exact[0] = got[0];
  return {};
}

// `rest` is x - floor(x).
template <class Wide>
std::pair<Wide, Wide> fraction(const Arithmetic& arithmetic, Wide x, Wide rest) {
  if (x == 0 || std::isnan(x)) return {x, x};
  if (std::isinf(x)) return {std::copysign(Wide{0}, x), x};
  const Wide below_one = 1 - 1 / static_cast<Wide>(Bits{1} << facts_of(arithmetic.type).precision);
  return {std::min(rest, below_one), std::floor(x)};
}

Values precise_fraction(const Arithmetic& arithmetic, const Arguments& x) {
  const auto [rest, whole] = fraction<Real>(arithmetic, x[0], (Big(x[0]) - std::floor(x[0])).to_real());
  return {rest, whole};
}

template <class Wide>
std::pair<Wide, Wide> split_exponent(Wide x) {
  int exponent = 0;
  const Wide significand = std::frexp(x, &exponent);
  return {significand, std::isfinite(x) ? exponent : 0};
}

// No result equals a NaN, so the screen leaves zeros and NaNs to the_devices_macros.
template <class Wide>
Wide whole_logarithm(Wide x) {
  if (x == 0 || std::isnan(x)) return kNan<Wide>;
  return std::isinf(x) ? INT_MAX : std::logb(x);
}

std::string_view the_devices_macros(const Arithmetic& /*unused*/, const Arguments& x, const Values& got,
                                    Values& exact) {
  if (x[0] == 0) exact[0] = got[1] == -INT_MAX ? -INT_MAX : INT_MIN;
  if (std::isnan(x[0])) exact[0] = got[2] == INT_MIN ? INT_MIN : INT_MAX;
  return {};
}

std::string_view more_quotient_bits(const Arithmetic& /*unused*/, const Arguments& x, const Values& got,
                                    Values& exact) {
  const bool has_right_sign = (got[1] < 0) == (std::signbit(x[0]) != std::signbit(x[1]));
  if (!std::isnan(exact[0]) && has_right_sign && std::fmod(got[1], 128) == exact[1]) exact[1] = got[1];
  return {};
}

Values precise_remquo(const Arithmetic& /*unused*/, const Arguments& x) {
  long quotient = 0;
  const Real rest = round_to_odd([&](mpfr_ptr result, mpfr_rnd_t rounding) {
    return mpfr_remquo(result, &quotient, Big(x[0]).get(), Big(x[1]).get(), rounding);
  });
  return {rest, std::isnan(rest) ? 0 : static_cast<Real>(quotient % 128)};
}

std::vector<Row> rounding_rows() {
  const auto whole_and_rest = [](auto x) {
    return std::pair(std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x), std::trunc(x));
  };
  const auto fast_fraction = [](const Arithmetic& a, auto x) { return fraction(a, x, x - std::floor(x)); };
  // clang-format off
  return {
      Row("ceil",  kExact, reference<1>([](auto x) { return std::ceil(x); }, precise(mpfr_rint_ceil))),
      Row("floor", kExact, reference<1>([](auto x) { return std::floor(x); }, precise(mpfr_rint_floor))),
      Row("trunc", kExact, reference<1>([](auto x) { return std::trunc(x); }, precise(mpfr_rint_trunc))),
      Row("rint",  kExact, reference<1>([](auto x) { return std::rint(x); }, precise(mpfr_rint_roundeven))),
      Row("round", kExact, reference<1>([](auto x) { return std::round(x); }, precise(mpfr_rint_round))),
      Row("modf",  kExact, reference<1>(whole_and_rest, both(precise(mpfr_frac), precise(mpfr_rint_trunc)))).gives({Lane::kSame, Lane::kSame}),
      Row("fract", kExact, reference<1>(fast_fraction, precise_fraction)).gives({Lane::kSame, Lane::kSame}).with(kRoundsByMode),
  };
  // clang-format on
}

std::vector<Row> remainder_rows() {
  // clang-format off
  std::vector<Row> rows{
      Row("fmod",      kExact, reference<2>([](auto x, auto y) { return std::fmod(x, y); }, precise(mpfr_fmod))),
      Row("remainder", kExact, reference<2>([](auto x, auto y) { return formulas::remquo(x, y).first; }, precise(mpfr_remainder))),
      Row("remquo",    kExact, reference<2>([](auto x, auto y) { return formulas::remquo(x, y); }, precise_remquo)).gives({Lane::kSame, Lane::kInt}).or_else(more_quotient_bits),
  };
  // clang-format on
  for (Row& row : rows) row.steered(steering::to_half_multiple);
  return rows;
}

std::vector<Row> exponent_rows() {
  // clang-format off
  return {
      Row("frexp", kExact, reference<1>([](auto x) { return split_exponent(x); })).gives({Lane::kSame, Lane::kInt}),
      Row("logb",  kExact, reference<1>([](auto x) { return std::logb(x); })),
      Row("ilogb", kExact, reference<1>([](auto x) { return whole_logarithm(x); })).gives({Lane::kInt}).reports({"FP_ILOGB0", "FP_ILOGBNAN"}).or_else(the_devices_macros),
      Row("ldexp", kExact, reference<2>([](auto x, auto n) { return formulas::ldexp(x, n); }, precise(mpfr_mul_2si))).takes({Lane::kSame, Lane::kInt}).broadcasts(kSecond).steered(steering::to_scale_in_range).hard_at({0x1.6694eep+20, 2147483207}),
  };
  // clang-format on
}

std::vector<Row> comparing_rows() {
  // clang-format off
  return {
      Row("fabs",      kExact, reference<1>([](auto x) { return std::fabs(x); }, precise(mpfr_abs))),
      Row("copysign",  kExact, reference<2>([](auto x, auto y) { return std::copysign(x, y); })),
      Row("fdim",      kExact, reference<2>([](auto x, auto y) { return std::fdim(x, y); }, precise(mpfr_dim))).with(kRoundsByMode),
      Row("fmax",      kExact, reference<2>([](auto x, auto y) { return std::fmax(x, y); })).broadcasts(kSecond).or_else(either_zero<2>),
      Row("fmin",      kExact, reference<2>([](auto x, auto y) { return std::fmin(x, y); })).broadcasts(kSecond).or_else(either_zero<2>),
      Row("maxmag",    kExact, reference<2>([](auto x, auto y) { return by_magnitude(x, y, true); })).or_else(either_zero<2>),
      Row("minmag",    kExact, reference<2>([](auto x, auto y) { return by_magnitude(x, y, false); })).or_else(either_zero<2>),
      Row("nextafter", kExact, reference<2>([](const Arithmetic& a, auto x, auto y) { return next_after(a.type, x, y); })).or_else(skipping_subnormals),
  };
  // clang-format on
}

}  // namespace

std::vector<Row> exact_math_rows() {
  std::vector<Row> rows;
  for (const auto& table : {rounding_rows(), remainder_rows(), exponent_rows(), comparing_rows()}) {
    rows.insert(rows.end(), table.begin(), table.end());
  }
  return rows;
}

}  // namespace clproof::builtins
