#include "judge/acceptance.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace clproof::builtins {
namespace {

constexpr double kNoSize = std::numeric_limits<double>::infinity();

Ruling accept_non_finite(Real exact, Real got) {
  const bool same = std::isnan(exact) ? std::isnan(got) : got == exact;
  return {same, same ? 0 : kNoSize, std::isfinite(exact) ? rules::kUlps : rules::kPrescribed};
}

// An infinity that comes a little early is scored as the power of two beyond the largest finite value.
Real distance(Type type, Real exact, Real got) {
  if (!std::isinf(got)) return std::fabs(got - exact);
  const Real beyond = std::copysign(std::ldexp(1.0L, facts_of(type).max_exponent + 1), got);
  return exact / beyond >= 1 ? 0 : std::fabs(beyond - exact);
}

Ruling accept_rounded(Real exact, Real got, double error, const Arithmetic& arithmetic, double doubt) {
  const Real rounded = round_to(arithmetic.type, exact, arithmetic.rounding);
  if (got != rounded) return {false, error, rules::kRounded};
  if (arithmetic.has_signed_zeros && std::signbit(got) != std::signbit(rounded)) {
    return {false, kNoSize, rules::kZeroSign};
  }
  const bool to_nearest = arithmetic.rounding == Rounding::kNearestEven;
  const bool beyond_doubt = doubt == 0 || (to_nearest && error <= 0.5 * (1 - doubt));
  return {beyond_doubt, to_nearest ? error : 0, rules::kRounded};
}

// `nearest` is `fast` rounded to a narrower type, which takes whatever is in doubt to the power itself.
template <class Wide>
double power_within(Wide doubt, double nearest, Wide fast, Wide got) {
  const Bits bits = std::bit_cast<Bits>(nearest);
  const bool is_power = (bits & fraction_bits(Type::kDouble)) == 0 && !is_special(Type::kDouble, bits);
  return is_power && got != nearest && std::fabs(fast - nearest) <= std::fabs(nearest) * doubt ? nearest : 0;
}

}  // namespace

Real ulp_at(Type type, Real exact) {
  const TypeFacts& facts = facts_of(type);
  int exponent = facts.min_exponent();
  if (exact != 0) {
    // A power of two takes the narrower gap beneath it.
    const bool is_power_of_two = std::frexp(std::fabs(exact), &exponent) == 0.5L;
    exponent = std::clamp(exponent - (is_power_of_two ? 2 : 1), facts.min_exponent(), facts.max_exponent);
  }
  return std::ldexp(1.0L, exponent - facts.precision + 1);
}

double power_in_doubt(double fast, double got) {
  return power_within(kPowerDoubtInDouble, static_cast<float>(fast), fast, got);
}

double power_in_doubt(Real fast, Real got) {
  return power_within(kPowerDoubtInReal, static_cast<double>(fast), fast, got);
}

Real finite_ceiling(Type type) {
  return largest_finite(type) * (1 - 0x1p-8L);
}

Ruling accept(Real exact, Real got, const Bound& bound, const Arithmetic& arithmetic, double doubt) {
  if (!std::isfinite(exact) || std::isnan(got)) return accept_non_finite(exact, got);

  const Type type = arithmetic.type;
  const Real unit = bound.kind == Bound::kAbsolute ? 1 : ulp_at(type, exact);
  const auto error = static_cast<double>(distance(type, exact, got) / unit);
  const double limit = bound.size * (1 - doubt);

  Ruling ruling{error <= limit, error, rules::kUlps};
  if (bound.kind == Bound::kRounded) {
    ruling = accept_rounded(exact, got, error, arithmetic, doubt);
  } else if (!ruling.accepted && std::fabs(exact) > largest_finite(type) &&
             got == round_to(type, exact, arithmetic.rounding)) {
    ruling = {true, 0};
  }
  if (!ruling.accepted && got == 0 && exact != 0 && arithmetic.may_flush) {
    const Real allowance = bound.kind == Bound::kRounded ? 0 : limit * unit;
    if (std::fabs(exact) - allowance < smallest_normal(type)) return {true, 0};
  }
  if (!ruling.accepted && std::isinf(got)) ruling.error = kNoSize;
  return ruling;
}

bool has_subnormal(const std::vector<Type>& types, const Lanes& operands,
                   const std::function<bool(Type)>& flushable) {
  for (std::size_t lane = 0; lane < types.size(); ++lane) {
    if (is_subnormal(types[lane], operands[lane]) && flushable(types[lane])) return true;
  }
  return false;
}

bool any_flushing(const std::vector<Type>& types, const Lanes& operands, bool has_signed_zeros,
                  const std::function<bool(Type)>& flushable,
                  const std::function<bool(const Lanes&)>& accepts) {
  std::vector<std::size_t> subnormal;
  for (std::size_t lane = 0; lane < types.size(); ++lane) {
    const Type type = types[lane];
    const bool is_loose_zero = !has_signed_zeros && is_floating(type) && is_zero(type, operands[lane]);
    if (is_loose_zero || (is_subnormal(type, operands[lane]) && flushable(type))) subnormal.push_back(lane);
  }
  // Only geometric functions have more than three lanes, and a zero's sign cannot move their results.
  const std::size_t choices = subnormal.size() > 3 ? 2 : 3;
  std::size_t combinations = 1;
  for (std::size_t i = 0; i < subnormal.size(); ++i) combinations *= choices;

  for (std::size_t combination = 1; combination < combinations; ++combination) {
    Lanes flushed = operands;
    std::size_t rest = combination;
    for (const std::size_t lane : subnormal) {
      const Bits sign = top_bit(types[lane]);
      if (rest % choices != 0) flushed[lane] = (operands[lane] & sign) ^ (rest % choices == 1 ? 0 : sign);
      rest /= choices;
    }
    if (accepts(flushed)) return true;
  }
  return false;
}

}  // namespace clproof::builtins
