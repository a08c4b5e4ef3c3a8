#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "judge/real_rules.hpp"

namespace clproof::builtins {

// A function of one operand may stay beside a power of two for whole binades, as tanh does beside 1, and a
// device may miss that power by an ulp for all of them. It stays on one side, so MPFR is asked only once for
// a binade.
class UlpsBesidePowers {
 public:
  // The share of the limit that a result takes which misses by `miss` times the limit. Nothing unless that is
  // at most `most` with either ulp, so no verdict rests on the remembered one.
  template <class Wide>
  std::optional<float> share_of(const RealJudge& judge, double operand, double power, Wide miss,
                                double most) {
    constexpr int kFractionBits = facts_of(Type::kDouble).precision - 1;
    entries_.resize(std::size_t{1} << (64 - kFractionBits));
    Entry& entry = entries_[std::bit_cast<Bits>(operand) >> kFractionBits];
    if (entry.power != power) entry = look_up(judge, operand, power);
    if (!entry.actual || !(miss / entry.narrower <= most)) return std::nullopt;
    return static_cast<float>(miss / *entry.actual);
  }

 private:
  struct Entry {
    double power = 0;
    double narrower = 0;
    std::optional<double> actual;  // nothing if the ends of the binade have another, as for a logarithm
  };

  static Entry look_up(const RealJudge& judge, double operand, double power) {
    const Type type = judge.arithmetic.type;
    const auto ulp_for = [&](double x) {
      return static_cast<double>(ulp_at(type, judge.rules.reference.precise(judge.arithmetic, {x})[0]));
    };
    const Bits last = std::bit_cast<Bits>(operand) | fraction_bits(Type::kDouble);
    const double actual = ulp_for(operand);
    const bool stays = ulp_for(std::bit_cast<double>(last)) == actual &&
                       ulp_for(std::bit_cast<double>(last ^ fraction_bits(Type::kDouble))) == actual;
    return {power, static_cast<double>(ulp_at(type, power)), stays ? std::optional(actual) : std::nullopt};
  }

  std::vector<Entry> entries_;  // by the operand's sign and exponent
};

}  // namespace clproof::builtins
