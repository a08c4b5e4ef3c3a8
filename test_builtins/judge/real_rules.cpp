#include "judge/real_rules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace clproof::builtins {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

Bound base_bound(const RealRules& rules, Type type, const Conditions& conditions) {
  if (conditions.kind == Kind::kSanity) return absolute(sanity_share(type));
  if (conditions.limit) return {.kind = Bound::kUlps, .size = *conditions.limit, .is_users = true};
  const Liberties& liberties = conditions.liberties;
  if (conditions.mode == Mode::kRoundedDivide && rules.has(kRoundedOnRequest) && !liberties.is_unsafe)
    return kCorrectlyRounded;
  if ((liberties.is_unsafe && rules.has(kDerivedWhenRelaxed)) || !conditions.has_limits(type) ||
      (liberties.uses_mad && rules.has(kMadWhenRelaxed) && conditions.device.embedded_profile)) {
    const Bound strict = rules.limits.float_full;
    return strict.kind == Bound::kAbsolute ? Bound{Bound::kAbsolute, 1, false} : kNoLimit;
  }
  return rules.limits.of(type, conditions.device.embedded_profile);
}

Arithmetic arithmetic_of(const RealRules& rules, Type type, const Operation& operation,
                         const Conditions& conditions) {
  const bool loses_zero_signs =
      conditions.liberties.ignores_zero_signs ||
      (rules.has(kEmbeddedZeros) && type == Type::kFloat && conditions.device.embedded_profile);
  return {.type = type,
          .rounding = conditions.rounds_toward_zero(type) ? Rounding::kTowardZero : Rounding::kNearestEven,
          .may_flush = conditions.may_flush(type) || rules.has(kAlwaysMayFlush),
          .is_finite_only = conditions.is_finite_only(type),
          .has_signed_zeros = !loses_zero_signs,
          .is_embedded = conditions.device.embedded_profile,
          .width = operation.operands.front().lanes};
}

std::vector<Type> judged_results(const RealRules& rules, const Operation& operation) {
  std::vector<Type> types = lane_types(operation.results);
  types.resize(types.size() - rules.unjudged_results);
  return types;
}

Verdict decide_integer(Real exact, Real got, Kind kind) {
  if (got == exact) return {Outcome::kRight};
  // Section 7.5.1 has frexp, remquo and lgamma_r store 0 at their special values.
  const bool is_prescribed = kind == Kind::kSpecial && exact == 0;
  return {.outcome = Outcome::kWrong,
          .error = kInfinity,
          .rule = is_prescribed ? rules::kPrescribed : rules::kRounded};
}

double share_of(const Verdict& verdict) {
  return verdict.error == 0 || std::isinf(verdict.limit) ? verdict.error : verdict.error / verdict.limit;
}

bool outranks(const Verdict& a, const Verdict& b) {
  return a.outcome != b.outcome ? a.outcome > b.outcome : share_of(a) > share_of(b);
}

}  // namespace

RealJudge::RealJudge(const RealRules& real_rules, Type type, const Operation& operation,
                     const Conditions& conditions)
    : rules(real_rules),
      kind(conditions.kind),
      is_relaxed(conditions.liberties.is_unsafe),
      only_advises(conditions.only_advises(type)),
      takes_zeros(kind == Kind::kSanity || conditions.accuracy_takes_zeros(type)),
      takes_subnormals(conditions.judges_subnormal_operands()),
      operand_types(lane_types(operation.operands)),
      result_types(judged_results(rules, operation)),
      base(base_bound(rules, type, conditions)),
      arithmetic(arithmetic_of(rules, type, operation, conditions)),
      harmless_end(operation.hints.harmless_end) {}

bool RealJudge::bound_varies() const {
  return base.kind == Bound::kAbsolute || rules.bound_at != nullptr ||
         (is_relaxed && rules.relaxed != nullptr);
}

Bound RealJudge::bound_at(const Arguments& arguments, Real exact) const {
  Bound bound = rules.bound_at != nullptr ? rules.bound_at(base, arithmetic, arguments) : base;
  if (bound.kind == Bound::kUndefined) return bound;
  if (kind == Kind::kSanity) {
    const double least = rules.has(kScales) && exact != 0 ? 0 : 1;
    return absolute(base.size * std::max(least, std::fabs(static_cast<double>(exact))));
  }
  if (is_relaxed && rules.relaxed != nullptr) {
    const Bound relaxed = relaxed_bound(bound, arguments, exact);
    if (!base.is_users || relaxed.kind == Bound::kUndefined) bound = relaxed;
  }
  return base.binds || bound.kind == Bound::kUndefined ? bound : base;
}

Bound RealJudge::relaxed_bound(Bound strict, const Arguments& arguments, Real exact) const {
  if (!rules.plain_limits) return rules.relaxed(strict, arithmetic, arguments);
  const Bound plain =
      rules.relaxed(rules.plain_limits->of(arithmetic.type, arithmetic.is_embedded), arithmetic, arguments);
  const auto width = [&](const Bound& bound) {
    return bound.size * (bound.kind == Bound::kAbsolute ? 1 : ulp_at(arithmetic.type, exact));
  };
  return plain.kind == Bound::kUndefined || width(plain) > width(strict) ? plain : strict;
}

bool RealJudge::is_prescribed(const Arguments& arguments, bool special_operand, Real exact) const {
  if (rules.has(kNoSpecialValues)) return false;
  if (exact == 0 || !std::isfinite(exact)) return true;
  if (rules.has(kPrescribedZerosOnly)) return false;
  if (rules.has(kPrescribedAtOne) && arguments[0] == 1) return true;
  if (rules.has(kFreeAtZero) && arguments[0] == 0) return false;
  // The other prescribed results are representable; atan(inf) has the usual limit.
  return special_operand && round_to(arithmetic.type, exact) == exact;
}

Verdict RealJudge::decide_lane(const Arguments& arguments, bool special_operand, Real exact, Real got,
                               double doubt) const {
  Bound bound = bound_at(arguments, exact);
  if (bound.kind == Bound::kUndefined) return {};
  if (arithmetic.is_finite_only && !(std::fabs(exact) <= finite_ceiling(arithmetic.type))) return {};

  const bool prescribed = kind == Kind::kSpecial && is_prescribed(arguments, special_operand, exact) &&
                          !(base.binds && base.kind == Bound::kRounded);
  if (prescribed) bound = kCorrectlyRounded;

  Ruling ruling = accept(exact, got, bound, arithmetic, doubt);
  if (!ruling.accepted && arithmetic.rounding != Rounding::kNearestEven && !rules.has(kRoundsByMode)) {
    Arithmetic to_nearest = arithmetic;
    to_nearest.rounding = Rounding::kNearestEven;
    ruling = accept(exact, got, bound, to_nearest, doubt);
  }
  if (prescribed && ruling.rule == rules::kRounded) ruling.rule = rules::kPrescribed;
  double limit = prescribed ? 0 : bound.size;
  if (!bound.binds) limit = kInfinity;
  return {.outcome = ruling.accepted || !bound.binds ? Outcome::kRight : Outcome::kWrong,
          .error = ruling.accepted && is_stopgap(bound.kind) ? 0 : ruling.error,
          .limit = limit,
          .unit = bound.kind == Bound::kAbsolute ? "absolute" : "ulp",
          .rule = kind == Kind::kSanity ? rules::kSanity : ruling.rule};
}

Arguments RealJudge::arguments_of(const Lanes& operands) const {
  Arguments arguments{};
  for (std::size_t lane = 0; lane < operand_types.size(); ++lane)
    arguments[lane] = static_cast<double>(decode(operand_types[lane], operands[lane]));
  return arguments;
}

bool RealJudge::has_special_operand(const Arguments& arguments) const {
  return std::any_of(arguments.begin(), arguments.begin() + std::ssize(operand_types),
                     [&](double operand) { return operand == 0 ? !takes_zeros : !std::isfinite(operand); });
}

bool RealJudge::is_special_call(const Arguments& arguments) const {
  if (has_special_operand(arguments)) return true;
  if (!splits_by_result()) return false;
  if (rules.has(kPrescribedAtOne) && arguments[0] == 1) return true;
  if (!is_floating(result_types[0])) return false;
  return is_special_result(rules.reference.fast(arithmetic, arguments)[0]);
}

bool RealJudge::is_special_result(Real exact) const {
  return std::isnan(exact) || ((exact == 0 || std::isinf(exact)) && !rules.has(kOutgrowsReference));
}

Verdict RealJudge::decide_as_given(const Lanes& operands, const Values& got, Effort effort) const {
  const Arguments arguments = arguments_of(operands);
  const Reference& reference = rules.reference;
  bool is_precise = (effort == Effort::kPrecise || needs_precise()) && reference.precise;
  Values exact = is_precise ? Values{} : reference.fast(arithmetic, arguments);
  for (std::size_t lane = 0; lane < result_types.size() && reference.precise; ++lane)
    is_precise =
        is_precise || (is_floating(result_types[lane]) && power_in_doubt(exact[lane], got[lane]) != 0);
  if (is_precise) exact = reference.precise(arithmetic, arguments);
  const double its_doubt = is_precise || !reference.precise ? 0 : doubt();
  Values chosen = exact;
  const std::string_view advisory =
      rules.choice != nullptr ? rules.choice(arithmetic, arguments, got, chosen) : "";
  const Verdict lenient = decide_against(arguments, chosen, got, its_doubt);
  if (advisory.empty() || lenient.outcome != Outcome::kRight) return lenient;
  return as_advisory(decide_against(arguments, exact, got, its_doubt), advisory);
}

Verdict RealJudge::decide_against(const Arguments& arguments, const Values& exact, const Values& got,
                                  double doubt) const {
  const bool special_operand = has_special_operand(arguments);
  Verdict worst;
  for (std::size_t lane = 0; lane < result_types.size(); ++lane) {
    Verdict verdict;
    if (is_floating(result_types[lane])) {
      verdict = decide_lane(arguments, special_operand, exact[lane], got[lane], doubt);
    } else if (lane == 0 || worst.outcome != Outcome::kNotJudged) {
      verdict = decide_integer(exact[lane], got[lane], kind);
    }
    if (must_be_zero(lane) && verdict.outcome != Outcome::kNotJudged && got[lane] != 0) {
      verdict = {.outcome = Outcome::kWrong, .error = kInfinity, .rule = rules::kPrescribed};
    }
    verdict.lane = lane;
    verdict.expected = encode(result_types[lane], exact[lane], arithmetic.rounding);
    if (lane == 0 || outranks(verdict, worst)) worst = verdict;
  }
  return worst;
}

Verdict RealJudge::decide(const Lanes& operands, const Lanes& results, Effort effort) const {
  Values got{};
  for (std::size_t lane = 0; lane < result_types.size() + rules.unjudged_results; ++lane) {
    got[lane] = decode(lane < result_types.size() ? result_types[lane] : Type::kInt, results[lane]);
  }
  const Verdict verdict = decide_as_given(operands, got, effort);
  if (is_special_call(arguments_of(operands)) != (kind == Kind::kSpecial) ||
      (!takes_subnormals && has_subnormal(operand_types, operands, is_floating)) ||
      (kind == Kind::kSanity && !is_harmless(operands))) {
    return {.expected = verdict.expected};
  }
  if (verdict.outcome != Outcome::kWrong) return verdict;
  const Verdict last = reconsider(verdict, operands, got, effort);
  return only_advises ? as_advisory(last, rules::kWithoutInfinities) : last;
}

// A formula such as exp2(y * log2(x)) errs as if its operands were a little off. So a call is harmless if
// moving any operand by a 32nd of the sanity share moves no result by more than a quarter of its bound. That
// leaves out poles, jumps, cancellation and the edges of the domain. A zero is moved to a tiny number of each
// sign.
bool RealJudge::is_harmless(const Arguments& arguments) const {
  for (std::size_t k = 0; k < operand_types.size(); ++k) {
    if (!(std::fabs(arguments[k]) <= harmless_end)) return false;
  }
  if (rules.has_formula != nullptr && !rules.has_formula(arguments)) return false;
  const Values exact = rules.reference.fast(arithmetic, arguments);
  const Real most = std::sqrt(largest_finite(arithmetic.type == Type::kHalf ? Type::kHalf : Type::kFloat));
  for (std::size_t lane = 0; lane < result_types.size(); ++lane) {
    const Real size = std::fabs(exact[lane]);
    const bool underflows = rules.has(kScales) && size < 1 / most && arguments[0] != 0;
    if (!(size <= most) || underflows) return false;
    if (bound_at(arguments, exact[lane]).kind == Bound::kUndefined) return false;
  }
  for (std::size_t k = 0; k < operand_types.size(); ++k) {
    if (!is_floating(operand_types[k])) continue;
    if (!is_steady(arguments, exact, k, 1) || !is_steady(arguments, exact, k, -1)) return false;
  }
  return true;
}

bool RealJudge::is_steady(const Arguments& arguments, const Values& exact, std::size_t operand,
                          double side) const {
  constexpr double kTiny = 0x1p-100;
  const double x = arguments[operand];
  Arguments moved = arguments;
  moved[operand] = x == 0 ? side * kTiny : x * (1 + side * base.size / 32);
  const Values other = rules.reference.fast(arithmetic, moved);
  if (std::isnan(other[0])) {
    // A zero may be the edge of the domain. A negative base has powers only at whole exponents, and those are
    // exact.
    return (x == 0 && side < 0) || (operand == 1 && x == std::rint(x));
  }
  for (std::size_t lane = 0; lane < result_types.size(); ++lane) {
    const Real room = is_floating(result_types[lane]) ? bound_at(arguments, exact[lane]).size / 4 : 0;
    if (!(std::fabs(other[lane] - exact[lane]) <= room)) return false;
  }
  return true;
}

Verdict RealJudge::reconsider(Verdict verdict, const Lanes& operands, const Values& got,
                              Effort effort) const {
  // Support for signalling NaNs is optional; a device that has it answers them with a NaN.
  bool signalling = false;
  for (std::size_t lane = 0; lane < operand_types.size(); ++lane)
    signalling = signalling || is_signalling(operand_types[lane], operands[lane]);
  if (rules.has(kNestsFmax) && is_signalling(operand_types[0], operands[0])) {
    // The outer fmin then gives its other operand, as it does for an infinity.
    Lanes raised = operands;
    raised[0] = infinity_bits(operand_types[0]);
    const Verdict ruling = decide_as_given(raised, got, effort);
    if (ruling.outcome == Outcome::kRight) return ruling;
    verdict = reconsider(verdict, raised, got, effort);
  }
  const auto accepts = [&](const Lanes& flushed) {
    // A zero that stems from a flushed operand may have either sign, in each result.
    Values chosen = got;
    for (std::size_t tries = 0; tries <= result_types.size(); ++tries) {
      const Verdict ruling = decide_as_given(flushed, chosen, effort);
      // If flushing leads to a call that is not judged, that excuses the result only on a finite-only device.
      if (ruling.outcome == Outcome::kNotJudged) return arithmetic.is_finite_only;
      if (ruling.outcome == Outcome::kRight) return true;
      if (ruling.outcome == Outcome::kAdvisory) verdict = ruling;
      if (ruling.rule != rules::kZeroSign) return false;
      chosen[ruling.lane] = -chosen[ruling.lane];
    }
    return false;
  };
  if ((signalling && std::isnan(got[verdict.lane])) ||
      (arithmetic.may_flush && any_flushing(operand_types, operands, !is_relaxed, is_floating, accepts))) {
    verdict.outcome = Outcome::kRight;
    verdict.error = 0;
  }
  return verdict;
}

}  // namespace clproof::builtins
