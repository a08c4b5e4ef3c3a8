// The screen for functions of real numbers. It clears a point only if RealJudge would find it right.

#include <algorithm>
#include <cmath>
#include <limits>

#include "judge/pair_oracle.hpp"
#include "judge/real_rules.hpp"
#include "judge/screen.hpp"
#include "judge/ulps_beside_powers.hpp"

namespace clproof::builtins {
namespace {

// An array of kChunkPoints values for each lane.
template <class Wide>
class LaneArrays {
 public:
  explicit LaneArrays(std::size_t lanes) : lanes_(lanes) {
    for (Lane& lane : lanes_) starts_.push_back(lane.values.data());
  }

  std::size_t lanes() const { return starts_.size(); }
  Wide* operator[](std::size_t lane) const { return starts_[lane]; }
  Wide* const* starts() const { return starts_.data(); }

  void load(const Table& table, std::size_t count) const {
    std::size_t next = 0;
    for (const Column& column : table.columns) {
      for (std::size_t lane = 0; lane < column.lanes && next < lanes(); ++lane) {
        widen(column, lane, std::span(starts_[next++], count));
      }
    }
  }

 private:
  struct alignas(kCacheLine) Lane {
    std::array<Wide, kChunkPoints> values;
  };

  std::vector<Lane> lanes_;
  std::vector<Wide*> starts_;
};

template <class Wide>
class RealOracle final : public Oracle {
 public:
  RealOracle(RealJudge judge, Routine<Wide> routine)
      : judge_(std::move(judge)),
        routine_(routine),
        operands_(judge_.operand_types.size()),
        exact_(judge_.result_types.size()),
        weights_(exact_.lanes()),
        got_(exact_.lanes()) {
    limits_.fill(judge_.base.size);
    per_unit_.fill(1 / judge_.base.size);
  }

  std::size_t prepare(const Table& operands, std::size_t count) override {
    count_ = count;
    operands_.load(operands, count);
    routine_(judge_.arithmetic, operands_.starts(), exact_.starts(), count);
    choose_points();
    if (judge_.bound_varies()) find_bounds();
    for (std::size_t lane = 0; lane < exact_.lanes(); ++lane) weigh(lane);
    return count_flags(std::span(judged_).first(count), false);
  }

  void screen(const Table& results, Shares& shares) override {
    const bool is_rounded = judge_.base.kind == Bound::kRounded;
    // The fast reference rounds to nearest, so it cannot confirm a result that must be rounded toward zero.
    if ((is_rounded && judge_.arithmetic.rounding != Rounding::kNearestEven) || judge_.needs_precise()) {
      for (std::size_t i = 0; i < count_; ++i) shares[i] = judged_[i] != 0 ? kSuspect : 0;
      return;
    }
    const bool signed_zeros =
        judge_.arithmetic.has_signed_zeros && (is_rounded || judge_.kind == Kind::kSpecial);
    const ScreenRule rule{has_limit() ? 1 - judge_.doubt() : std::numeric_limits<float>::max(), signed_zeros};
    got_.load(results, count_);
    std::fill_n(shares.begin(), count_, 0.0F);
    for (std::size_t lane = 0; lane < got_.lanes(); ++lane) {
      raise_shares(std::span<const Wide>(got_[lane], count_), exact_[lane], weights_[lane], judged_.data(),
                   rule, shares.data());
    }
    const bool is_unary = operands_.lanes() == 1 && got_.lanes() == 1 && judge_.rules.reference.precise;
    const std::span screened(shares.data(), count_);
    if (is_unary && judge_.kind == Kind::kAccuracy && largest_share(screened) == kSuspect)
      measure_beside_powers(rule, screened);
    if (!judge_.bound_varies() || !judge_.is_stopgap(Bound::kAbsolute)) return;
    for (std::size_t i = 0; i < count_; ++i)
      shares[i] = is_absolute_[i] && shares[i] != kSuspect ? 0 : shares[i];
  }

  const double* limits() const override { return limits_.data(); }

  Verdict decide(const Lanes& operands, const Lanes& results, Effort effort) const override {
    return judge_.decide(operands, results, effort);
  }

  bool is_harmless(const Lanes& operands) const override { return judge_.is_harmless(operands); }

  bool has_limit() const override {
    return judge_.base.binds || (judge_.kind == Kind::kSpecial && !judge_.rules.has(kNoSpecialValues));
  }

 private:
  std::span<const Wide> chunk_of(const Wide* values) const { return {values, count_}; }

  void measure_beside_powers(ScreenRule rule, std::span<float> shares) {
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const double power = shares[i] == kSuspect ? power_in_doubt(exact_[0][i], got_[0][i]) : 0;
      if (power == 0 || is_absolute_[i] || (rule.signed_zeros && got_[0][i] == 0)) continue;
      const Wide miss = std::fabs(got_[0][i] - exact_[0][i]) * per_unit_[i];
      const auto operand = static_cast<double>(operands_[0][i]);
      shares[i] = ulps_beside_powers_.share_of(judge_, operand, power, miss, rule.most).value_or(kSuspect);
    }
  }

  // Leaves out the points that belong to the other kind of case.
  void choose_points() {
    judged_.fill(0);
    for (std::size_t lane = 0; lane < operands_.lanes(); ++lane)
      flag_special(chunk_of(operands_[lane]), {!judge_.takes_zeros, true}, judged_.data());
    if (judge_.splits_by_result() && is_floating(judge_.result_types[0])) {
      const bool is_exact = !judge_.rules.has(kOutgrowsReference);
      flag_special(chunk_of(exact_[0]), {is_exact, is_exact}, judged_.data());
    }
    if (judge_.splits_by_result() && judge_.rules.has(kPrescribedAtOne)) {
      for (std::size_t i = 0; i < count_; ++i) judged_[i] = operands_[0][i] == 1 ? 1 : judged_[i];
    }
    count_flags(std::span(judged_).first(count_), judge_.kind != Kind::kSpecial);
    if (!judge_.takes_subnormals) leave_out_subnormal_operands();
    if (judge_.arithmetic.is_finite_only && is_floating(judge_.result_types[0]) && exact_.lanes() == 1) {
      const auto ceiling = static_cast<Wide>(finite_ceiling(judge_.arithmetic.type));
      for (std::size_t i = 0; i < count_; ++i)
        judged_[i] = std::fabs(exact_[0][i]) <= ceiling ? judged_[i] : 0;
    }
  }

  void leave_out_subnormal_operands() {
    const auto least = static_cast<Wide>(smallest_normal(judge_.arithmetic.type));
    for (std::size_t lane = 0; lane < operands_.lanes(); ++lane) {
      const Wide* values = operands_[lane];
      for (std::size_t i = 0; i < count_; ++i)
        judged_[i] = values[i] != 0 && std::fabs(values[i]) < least ? 0 : judged_[i];
    }
  }

  void find_bounds() {
    Arguments arguments{};
    for (std::size_t i = 0; i < count_; ++i) {
      if (judged_[i] == 0) continue;
      for (std::size_t lane = 0; lane < operands_.lanes(); ++lane) {
        arguments[lane] = static_cast<double>(operands_[lane][i]);
      }
      // The smallest result gives the tightest sanity bound.
      Wide least = std::fabs(exact_[0][i]);
      for (std::size_t lane = 1; lane < exact_.lanes(); ++lane)
        least = std::min(least, std::fabs(exact_[lane][i]));
      const Bound bound = judge_.bound_at(arguments, least);
      const bool is_fair = judge_.kind != Kind::kSanity || judge_.is_harmless(arguments);
      judged_[i] = bound.kind != Bound::kUndefined && is_fair ? 1 : 0;
      limits_[i] = bound.size;
      per_unit_[i] = 1 / bound.size;
      is_absolute_[i] = bound.kind == Bound::kAbsolute;
    }
  }

  void weigh(std::size_t lane) {
    Wide* weights = weights_[lane];
    if (!is_floating(judge_.result_types[lane])) {
      std::fill_n(weights, count_, std::numeric_limits<Wide>::infinity());
      return;
    }
    weigh_in_ulps(judge_.arithmetic.type, std::span(exact_[lane], count_), per_unit_.data(), weights);
    if (judge_.kind == Kind::kSpecial || judge_.must_be_zero(lane)) {
      // Any of these results may be prescribed, so only equality clears it.
      std::fill_n(weights, count_, std::numeric_limits<Wide>::infinity());
    } else if (judge_.bound_varies()) {
      for (std::size_t i = 0; i < count_; ++i) weights[i] = is_absolute_[i] ? Wide{per_unit_[i]} : weights[i];
    }
  }

  RealJudge judge_;
  Routine<Wide> routine_;
  std::size_t count_ = 0;
  LaneArrays<Wide> operands_;
  LaneArrays<Wide> exact_;
  LaneArrays<Wide> weights_;
  LaneArrays<Wide> got_;
  UlpsBesidePowers ulps_beside_powers_;
  std::array<double, kChunkPoints> limits_{};
  alignas(kCacheLine) std::array<double, kChunkPoints> per_unit_{};  // the reciprocals of the limits
  std::array<bool, kChunkPoints> is_absolute_{};
  alignas(kCacheLine) std::array<Flag, kChunkPoints> judged_{};
};

}  // namespace

std::unique_ptr<Oracle> make_real_oracle(const RealRules& rules, Type type, const Operation& operation,
                                         const Conditions& conditions) {
  const RealJudge judge(rules, type, operation, conditions);
  if (auto quick = make_pair_oracle(judge)) return quick;
  if (type == Type::kDouble) return std::make_unique<RealOracle<Real>>(judge, rules.reference.in_real);
  return std::make_unique<RealOracle<double>>(judge, rules.reference.in_double);
}

}  // namespace clproof::builtins
