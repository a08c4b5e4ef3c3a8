#include "judge/exact_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "judge/acceptance.hpp"

namespace clproof::builtins {
namespace {

// Half storage needs no half arithmetic, and follows what the device does in float.
Type governing_type(const ExactRules& rules, Type type) {
  return rules.floats == Floats::kStorage && type == Type::kHalf ? Type::kFloat : type;
}

class ExactOracle final : public Oracle {
 public:
  ExactOracle(const ExactRules& rules, const Operation& operation, const Conditions& conditions)
      : rules_(rules),
        conditions_(conditions),
        operand_types_(lane_types(operation.operands)),
        takes_zeros_(conditions.accuracy_takes_zeros(governing_type(rules, operand_types_.front()))),
        result_(operation.results.front()),
        lanes_(result_.lanes - (result_.is_padded ? 1 : 0)),
        expected_(kChunkPoints * result_.lanes) {
    if (rules.toward_zero && conditions.rounds_toward_zero(governing_type(rules, result_.type)))
      rules_.reference = rules.toward_zero;
  }

  std::size_t prepare(const Table& operands, std::size_t count) override {
    count_ = count;
    std::size_t judged = 0;
    Lanes lanes{};
    for (std::size_t i = 0; i < count; ++i) {
      operands.read(i, lanes.data());
      judged_[i] = belongs_here(lanes) && rules_.reference(lanes.data(), &expected_[i * result_.lanes]);
      judged += judged_[i] ? 1 : 0;
    }
    return judged;
  }

  void screen(const Table& results, Shares& shares) override {
    const Column& column = results.columns.front();
    const Bits mask = all_bits(column.type);
    for (std::size_t i = 0; i < count_; ++i) {
      Bits difference = 0;
      for (std::size_t at = i * column.lanes; at < i * column.lanes + lanes_; ++at) {
        difference |= column.get(at) ^ expected_[at];
      }
      shares[i] = judged_[i] && (difference & mask) != 0 ? kSuspect : 0;
    }
  }

  Verdict decide(const Lanes& operands, const Lanes& results, Effort /*effort*/) const override {
    Verdict verdict = decide_as_given(operands, results);
    if (!belongs_here(operands)) return {.expected = verdict.expected};
    const auto flushable = [&](Type type) { return may_flush(type); };
    const auto accepts = [&](const Lanes& flushed) {
      return decide_as_given(flushed, results).outcome == Outcome::kRight;
    };
    if (verdict.outcome == Outcome::kWrong &&
        any_flushing(operand_types_, operands, !conditions_.liberties.is_unsafe, flushable, accepts)) {
      return {.outcome = Outcome::kRight, .expected = verdict.expected};
    }
    if (conditions_.only_advises(governing_type(rules_, operand_types_.front())))
      return as_advisory(verdict, rules::kWithoutInfinities);
    const std::string_view advisory = rules_.advice ? rules_.advice(conditions_.device, operands.data()) : "";
    return advisory.empty() ? verdict : as_advisory(verdict, advisory);
  }

 private:
  bool belongs_here(const Lanes& operands) const {
    if (rules_.floats == Floats::kBits) return true;
    if (!conditions_.judges_subnormal_operands() &&
        has_subnormal(operand_types_, operands, [&](Type type) { return may_flush(type); })) {
      return false;
    }
    bool special = false;
    for (std::size_t lane = 0; lane < operand_types_.size(); ++lane) {
      const Type type = operand_types_[lane];
      special =
          special || (is_special(type, operands[lane]) && !(takes_zeros_ && is_zero(type, operands[lane])));
    }
    return special == (conditions_.kind == Kind::kSpecial);
  }

  bool may_flush(Type type) const {
    if (rules_.floats == Floats::kBits) return false;
    if (rules_.floats == Floats::kStorage && type == Type::kHalf) return conditions_.device.embedded_profile;
    return conditions_.may_flush(type);
  }

  bool is_as_good(Bits expected, Bits got) const {
    const Type type = result_.type;
    if (got == expected) return true;
    if (rules_.floats == Floats::kBits || !is_floating(type)) return false;
    if (is_nan(type, expected))
      return is_nan(type, got) && (rules_.floats != Floats::kQuiet || !is_signalling(type, got));
    const Bits magnitude = expected & ~top_bit(type);
    if (conditions_.liberties.assumes_finite && magnitude == infinity_bits(type)) return true;
    return conditions_.liberties.ignores_zero_signs && magnitude == 0 && (got & ~top_bit(type)) == 0;
  }

  // What counts for flushing is the value before rounding. A conversion, the one exact function that rounds,
  // has that as its operand.
  bool is_below_normal(const Lanes& operands, std::size_t lane) const {
    const std::size_t source = std::min(lane, operand_types_.size() - 1);
    const Real size = std::fabs(decode(operand_types_[source], operands[source]));
    return size != 0 && size < smallest_normal(result_.type);
  }

  Verdict decide_as_given(const Lanes& operands, const Lanes& results) const {
    Lanes expected{};
    if (!rules_.reference(operands.data(), expected.data())) return {};
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      const Bits wanted = expected[lane] & all_bits(result_.type);
      if (is_as_good(wanted, results[lane])) continue;
      const bool vanished = is_floating(result_.type) && is_zero(result_.type, results[lane]);
      if (vanished && may_flush(result_.type) && is_below_normal(operands, lane)) continue;
      return {Outcome::kWrong, lane, wanted, std::numeric_limits<double>::infinity(), 0, "", rules_.rule};
    }
    return {.outcome = Outcome::kRight, .expected = expected[0] & all_bits(result_.type)};
  }

  ExactRules rules_;
  Conditions conditions_;
  std::vector<Type> operand_types_;
  bool takes_zeros_;
  Port result_;
  std::size_t lanes_;  // that are judged
  std::size_t count_ = 0;
  std::vector<Bits> expected_;
  std::array<bool, kChunkPoints> judged_{};
};

}  // namespace

Operation exact_operation(ExactRules rules, Hints hints) {
  const bool by_kind = rules.floats != Floats::kBits;
  return {
      .judges_by_kind = by_kind,
      .hints = std::move(hints),
      .make_oracle = [rules = std::move(rules)](const Operation& operation, const Conditions& conditions) {
        return std::make_unique<ExactOracle>(rules, operation, conditions);
      }};
}

}  // namespace clproof::builtins
