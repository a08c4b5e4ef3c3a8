// The geometric functions. A point is a whole vector, or two.

#include <cmath>

#include "cases/random.hpp"
#include "catalog/formulas.hpp"
#include "catalog/row.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

// Each formula is written once, for double, long double and MPFR.
template <class Number>
using Vector = std::array<Number, 4>;

template <class Wide>
Wide root(Wide x) {
  return std::sqrt(x);
}
Big root(const Big& x) {
  return x.root();
}

template <class Number>
Number sum_of_products(std::size_t n, const Vector<Number>& a, const Vector<Number>& b) {
  Number sum = a[0] * b[0];
  for (std::size_t k = 1; k < n; ++k) sum = sum + a[k] * b[k];
  return sum;
}

template <class Number>
Vector<Number> operand(std::size_t n, const Arguments& x, std::size_t which) {
  Vector<Number> vector{};
  for (std::size_t k = 0; k < n; ++k) vector[k] = x[which * n + k];
  return vector;
}

template <class Number>
Vector<Number> difference(std::size_t n, const Arguments& x) {
  Vector<Number> vector{};
  for (std::size_t k = 0; k < n; ++k) vector[k] = Number(x[k]) - x[n + k];
  return vector;
}

template <class Predicate>
bool any_lane(std::size_t lanes, const Arguments& x, Predicate holds) {
  return std::any_of(x.begin(), x.begin() + static_cast<std::ptrdiff_t>(lanes), holds);
}

bool is_infinite(double x) {
  return std::isinf(x);
}
bool is_not_a_number(double x) {
  return std::isnan(x);
}

struct Dot {
  static constexpr std::size_t kOperands = 2;
  static constexpr bool kGivesVector = false;
  template <class Number>
  static Vector<Number> of(std::size_t n, const Arguments& x) {
    return {sum_of_products(n, operand<Number>(n, x, 0), operand<Number>(n, x, 1))};
  }
};

struct Cross {
  static constexpr std::size_t kOperands = 2;
  static constexpr bool kGivesVector = true;
  template <class Number>
  static Vector<Number> of(std::size_t n, const Arguments& x) {
    const auto a = operand<Number>(n, x, 0);
    const auto b = operand<Number>(n, x, 1);
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0};
  }
};

// Of one operand, or of the difference of two.
template <std::size_t Operands>
struct Length {
  static constexpr std::size_t kOperands = Operands;
  static constexpr bool kGivesVector = false;
  template <class Number>
  static Vector<Number> of(std::size_t n, const Arguments& x) {
    const auto vector = Operands == 1 ? operand<Number>(n, x, 0) : difference<Number>(n, x);
    return {root(sum_of_products(n, vector, vector))};
  }
};

struct Normalize {
  static constexpr std::size_t kOperands = 1;
  static constexpr bool kGivesVector = true;
  template <class Number>
  static Vector<Number> of(std::size_t n, Arguments x) {
    if (!any_lane(n, x, [](double lane) { return lane != 0; })) return operand<Number>(n, x, 0);
    if (any_lane(n, x, is_infinite)) {
      for (double& lane : x) lane = std::isinf(lane) ? std::copysign(1.0, lane) : 0 * lane;
    }
    auto vector = operand<Number>(n, x, 0);
    const Number length = Length<1>::of<Number>(n, x)[0];
    for (Number& lane : vector) lane = lane / length;
    return vector;
  }
};

template <class Formula, class Wide>
void evaluate(const Arithmetic& arithmetic, const Wide* const* operands, Wide* const* results,
              std::size_t count) {
  const std::size_t n = arithmetic.width;
  Arguments x{};
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < n * Formula::kOperands; ++k) x[k] = static_cast<double>(operands[k][i]);
    const Vector<Wide> result = Formula::template of<Wide>(n, x);
    for (std::size_t k = 0; k < (Formula::kGivesVector ? n : 1); ++k) results[k][i] = result[k];
  }
}

template <class Formula>
Values evaluate_precisely(const Arithmetic& arithmetic, const Arguments& x) {
  const Vector<Big> result = Formula::template of<Big>(arithmetic.width, x);
  return {result[0].to_real(), result[1].to_real(), result[2].to_real(), result[3].to_real()};
}

// With lanes of unrelated sizes only the largest affects the result, so these get nearly the same exponent.
void to_one_scale(Random& random, Type type, Bits* x) {
  const Real scale = random.below(2) == 0 ? 4 : decode(type, x[0]);
  for (std::size_t k = 0; k < std::tuple_size_v<Arguments>; ++k)
    x[k] = encode(type, scale * random.signed_unit<double>());
}

template <class Formula>
Row geometric(const std::string& name, Limits limits, BoundAt bound_at,
              const std::vector<std::size_t>& widths = {1, 2, 3, 4}) {
  return Row(name, limits,
             {Formula::kOperands, evaluate<Formula, double>, evaluate<Formula, Real>,
              evaluate_precisely<Formula>})
      .on_vectors(widths, Formula::kGivesVector)
      .bounded_by(bound_at)
      .steered(to_one_scale);
}

// What one operation may lose below the normal range.
Real underflow_of(const Arithmetic& arithmetic) {
  return arithmetic.may_flush ? smallest_normal(arithmetic.type) : decode(arithmetic.type, 1);
}

// The table holds the epsilon. The specification's bound has no room for underflow, which each of the
// operations gets here. It says nothing where the sum of products may overflow.
Bound of_products(double terms, Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const std::size_t n = arithmetic.width;
  std::array<Real, 2> largest{};
  for (std::size_t k = 0; k < 2 * n; ++k)
    largest.at(k / n) = std::max<Real>(largest.at(k / n), std::fabs(x[k]));
  const Real square = std::pow(std::ranges::max(largest), 2);
  const Real size = terms * std::max(square * bound.size, underflow_of(arithmetic));
  const Real ceiling = finite_ceiling(arithmetic.type);
  if (!(largest[0] * largest[1] * (terms + 1) / 2 < ceiling)) return kNoVerdict;
  if (bound.is_users) return bound;
  return size < largest_finite(Type::kDouble) ? absolute(static_cast<double>(size)) : kNoVerdict;
}

Bound dot_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  // Whatever the other products do, the sum is a NaN.
  if (any_lane(2 * arithmetic.width, x, is_not_a_number)) return absolute(0);
  return of_products(2 * static_cast<double>(arithmetic.width) - 1, bound, arithmetic, x);
}

Bound cross_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  return of_products(3, bound, arithmetic, x);
}

// The table holds the part of the limit that does not grow with the width.
Bound plus_per_lane(double more, Bound bound, const Arithmetic& arithmetic) {
  return bound.is_users ? bound : ulps(bound.size + more * static_cast<double>(arithmetic.width));
}

// Whether a lane that overflows outweighs a NaN, as an infinity does in hypot, is not specified.
bool has_defined_length(const Arithmetic& arithmetic, const Vector<Real>& vector) {
  const auto overflows = [&](Real lane) { return std::fabs(lane) > largest_finite(arithmetic.type); };
  return std::ranges::none_of(vector, overflows) ||
         std::ranges::none_of(vector, [](Real lane) { return std::isnan(lane); });
}

Bound length_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  if (!has_defined_length(arithmetic, operand<Real>(arithmetic.width, x, 0))) return kNoVerdict;
  return plus_per_lane(arithmetic.type == Type::kDouble ? 1 : 0.5, bound, arithmetic);
}

Bound distance_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const auto is_flushed = [&](Real lane) {
    return lane != 0 && std::fabs(lane) < smallest_normal(arithmetic.type);
  };
  const auto vector = difference<Real>(arithmetic.width, x);
  if (!has_defined_length(arithmetic, vector)) return kNoVerdict;
  const Bound usual = plus_per_lane(2, bound, arithmetic);
  const Real length = Length<2>::of<Real>(arithmetic.width, x)[0];
  const auto flushed =
      static_cast<Real>(arithmetic.may_flush ? std::ranges::count_if(vector, is_flushed) : 0);
  if (flushed == 0 || !std::isfinite(length)) return usual;
  // Each difference that is flushed moves the length by less than itself.
  return absolute(
      static_cast<double>(usual.size * ulp_at(arithmetic.type, length) + flushed * underflow_of(arithmetic)));
}

Bound normalize_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& /*x*/) {
  return plus_per_lane(1, bound, arithmetic);
}

// The fast functions rest on a plain sum of squares. So may the others under relaxed math, which waives the
// promise that nothing overflows or underflows on the way [7.5.1].
template <std::size_t Operands>
Bound where_squares_fit(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const std::size_t n = arithmetic.width;
  return squares_fit_a_float(Operands == 1 ? operand<double>(n, x, 0) : difference<double>(n, x))
             ? bound
             : kNoVerdict;
}

// What normalize makes of all zeros is a special value.
Bound relaxed_normalize(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const bool has_direction = any_lane(arithmetic.width, x, [](double lane) { return lane != 0; });
  return has_direction ? where_squares_fit<1>(bound, arithmetic, x) : kNoVerdict;
}

template <std::size_t Operands>
Bound fast_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  return where_squares_fit<Operands>(plus_per_lane(Operands, bound, arithmetic), arithmetic, x);
}

// It may return a tiny vector as it is, or normalise it roughly, but no lane may be large or a NaN.
Bound fast_normalize_bound(Bound bound, const Arithmetic& arithmetic, const Arguments& x) {
  const Bound usual = fast_bound<1>(bound, arithmetic, x);
  const bool is_tiny = Length<1>::of<Real>(arithmetic.width, x)[0] < 1;
  return usual == kNoVerdict && is_tiny ? absolute(2) : usual;
}

// fast_normalize may flush such lanes before it starts.
std::string_view without_tiny_lanes(const Arithmetic& arithmetic, const Arguments& x, const Values& got,
                                    Values& exact) {
  for (std::size_t k = 0; k < arithmetic.width; ++k) {
    if (has_subnormal_square(x[k]) && got[k] == 0) exact[k] = got[k];
  }
  return {};
}

constexpr Limits full_profile(Bound for_float, Bound for_double, Bound for_half) {
  const Bound none{for_float.kind, 1, false};
  return {for_float, none, for_double, for_half, none};
}

}  // namespace

std::vector<Row> geometric_rows() {
  // The specification writes the double bound with float's epsilon.
  constexpr Limits kProducts = full_profile(absolute(0x1p-23), absolute(0x1p-23), absolute(0x1p-10));
  constexpr unsigned kFast = kNoSpecialValues | kAlwaysMayFlush;
  // clang-format off
  return {
      geometric<Dot>("dot",               kProducts, dot_bound).with(kNoSpecialValues),
      geometric<Cross>("cross",           kProducts, cross_bound, {3, 4}).with(kNoSpecialValues | kFourthLaneIsZero),
      geometric<Length<1>>("length",      full_profile(ulps(2.75), ulps(5.5), ulps(0.25)), length_bound).with(kNoSpecialValues).when_relaxed(where_squares_fit<1>),
      geometric<Length<2>>("distance",    full_profile(ulps(2.5), ulps(5.5), ulps(0)), distance_bound).with(kNoSpecialValues).when_relaxed(where_squares_fit<2>),
      geometric<Normalize>("normalize",   full_profile(ulps(2), ulps(4.5), ulps(1)), normalize_bound).with(kPrescribedZerosOnly).when_relaxed(relaxed_normalize),
      geometric<Length<1>>("fast_length", for_float_only(ulps(8191.5), kNoLimit), fast_bound<1>).with(kFast),
      geometric<Length<2>>("fast_distance", for_float_only(ulps(8191.5), kNoLimit), fast_bound<2>).with(kFast),
      geometric<Normalize>("fast_normalize", for_float_only(ulps(8192), kNoLimit), fast_normalize_bound).with(kFast).when_relaxed(relaxed_normalize).or_else(without_tiny_lanes),
  };
  // clang-format on
}

}  // namespace clproof::builtins
