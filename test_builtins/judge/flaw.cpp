#include "judge/flaw.hpp"

#include <cmath>

#include "cases/findings.hpp"

namespace clproof::builtins {

std::string_view flaw_of(const Verdict& verdict, const std::vector<Type>& operand_types,
                         const Lanes& operands, Type type, const Lanes& results) {
  const auto is_infinite = [&](Bits bits) { return (bits & ~top_bit(type)) == infinity_bits(type); };
  // An overflow that was missed has a distance too, but that says more about the input than about the fault.
  const bool should_be_infinite = is_floating(type) && is_infinite(verdict.expected);
  if (std::isfinite(verdict.error) && !should_be_infinite) return flaws::kDistance;
  const Bits got = results[verdict.lane];
  if (!is_floating(type)) {
    for (std::size_t k = 0; k < operand_types.size(); ++k) {
      if (is_nan(operand_types[k], operands[k])) return flaws::kLostNan;
    }
    return flaws::kBits;
  }
  if (is_nan(type, verdict.expected)) return flaws::kLostNan;
  if (is_nan(type, got)) return flaws::kNan;
  if (should_be_infinite) return flaws::kLostInfinity;
  if (is_infinite(got)) return flaws::kInfinity;
  if (is_zero(type, got) && is_zero(type, verdict.expected)) return flaws::kZeroSign;
  // The distance between two doubles, in ulps, may overflow.
  return verdict.unit.empty() ? flaws::kBits : flaws::kDistance;
}

}  // namespace clproof::builtins
