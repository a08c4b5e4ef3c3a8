// It clears a point only if RealJudge would find it right. An exact result is held as the nearest double and
// the rest in ulps, so that subnormal results lose nothing and no step needs long doubles.

#include "judge/pair_oracle.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "judge/screen.hpp"
#include "judge/ulps_beside_powers.hpp"
#include "judge/vector_loops.hpp"

namespace clproof::builtins {
namespace {

constexpr std::size_t kMostOperands = 2;

// An exact result this close to a power of two, in the gaps above it, may be on its other side.
constexpr auto kRestInDoubt = static_cast<double>(kPowerDoubtInReal / DBL_EPSILON);

struct alignas(kCacheLine) Points {
  using Doubles = std::array<double, kChunkPoints>;

  std::array<Doubles, kMostOperands> operands;
  Doubles nearest;
  Doubles rest;  // in gaps between the doubles of the binade of `nearest`
  Doubles got;
  Doubles raised_high;
  Doubles raised_low;
  std::array<Flag, kChunkPoints> is_judged;
  std::array<Flag, kChunkPoints> is_open;  // the pair routine cannot vouch for it
};

CLPROOF_INLINE double normal_binade(double value) {
  const double power = binade(value);
  return power > DBL_MIN ? power : DBL_MIN;
}

CLPROOF_INLINE bool suits_pairs(double value) {
  return std::fabs(value) >= kLeastPair && std::fabs(value) <= kMostPair;
}

// On entry `rest` has the low parts of the pairs.
CLPROOF_WIDEST_VECTORS void sort_out(Points& points, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const double high = points.nearest[i];
    const double low = points.rest[i];
    const bool is_certain = std::fabs(low) == kCertain;
    Flag is_good = is_certain ? 1 : 0;
    is_good = suits_pairs(high) ? 1 : is_good;
    is_good = suits_pairs(points.operands[0][i]) ? is_good : 0;
    is_good = suits_pairs(points.operands[1][i]) ? is_good : 0;
    points.is_open[i] = 1 - is_good;
    points.is_judged[i] = std::isnan(high) ? 0 : 1;
    points.rest[i] = is_certain ? 0 : low / normal_binade(high) / DBL_EPSILON;
  }
}

// Settles the open points whose results are tiny, without arithmetic on subnormals, which is slow.
CLPROOF_WIDEST_VECTORS void lower_raised(Points& points, std::size_t count) {
  constexpr double kLeastNormal = DBL_MIN * kRaise;
  for (std::size_t i = 0; i < count; ++i) {
    const double high = points.raised_high[i];
    // Adding this rounds a subnormal result to its place, and leaves its bits in the significand.
    const double bias = high < kLeastNormal ? kLeastNormal : 0;
    const double biased = high + bias;
    const Bits exponent = Bits{kRaisedBits + (high < kLeastNormal ? 1U : 0U)} << 52;
    const double nearest = std::bit_cast<double>(std::bit_cast<Bits>(biased) - exponent);
    const double gap = (high < kLeastNormal ? kLeastNormal : binade(high)) * DBL_EPSILON;
    const double rest = (high - (biased - bias) + points.raised_low[i]) / gap;
    Flag is_tiny = high >= kLeastPair ? points.is_open[i] : 0;
    is_tiny = high < kLeastPair * kRaise ? is_tiny : 0;
    points.nearest[i] = is_tiny != 0 ? nearest : points.nearest[i];
    points.rest[i] = is_tiny != 0 ? rest : points.rest[i];
    points.is_judged[i] |= is_tiny;
    points.is_open[i] -= is_tiny;
  }
}

// A difference in the gaps of the binade of `power`. Intel's processors are slow to divide a subnormal, but
// its bits are its size in the smallest gaps.
CLPROOF_INLINE double in_gaps(double difference, double power) {
  const double size = std::fabs(difference);
  const double smallest_gaps = std::bit_cast<double>(std::bit_cast<Bits>(size) | std::bit_cast<Bits>(0x1p52));
  const bool is_subnormal = size < DBL_MIN;
  const double raised = ((is_subnormal ? smallest_gaps : 0x1p52) - 0x1p52) * DBL_MIN;
  return std::copysign((is_subnormal ? raised : size) / power * (is_subnormal ? 1 : 0x1p52), difference);
}

// NOLINTBEGIN(bugprone-narrowing-conversions): clang-tidy 14 takes the infinity kSuspect for a narrowing.
// Each comparison is false for a NaN, which makes it a suspect.
CLPROOF_WIDEST_VECTORS void find_shares(const Points& points, std::size_t count, double per_limit,
                                        double most, float* __restrict shares) {
  for (std::size_t i = 0; i < count; ++i) {
    const double got = points.got[i];
    const double nearest = points.nearest[i];
    const double rest = points.rest[i];
    const double power = normal_binade(nearest);
    const double gaps = in_gaps(got - nearest, power);
    const double share = std::fabs((got == nearest ? 0 : gaps) - rest) * per_limit;
    // Beneath a power of two the ulp is half as large.
    const double beneath = power > DBL_MIN ? 2 : 1;
    const double factor = rest * std::copysign(1.0, nearest) < 0 ? beneath : 1;
    const double in_doubt = got != nearest ? kSuspect : share * factor;
    const double at_power = std::fabs(rest) <= kRestInDoubt ? in_doubt : share * factor;
    double result = std::fabs(nearest) == power ? at_power : share;
    result = result <= most ? result : kSuspect;
    // Some processors are very slow to round a number that underflows.
    const auto narrow = static_cast<float>(result < FLT_MIN ? 0 : result);
    shares[i] = points.is_judged[i] != 0 ? narrow : 0;
  }
}
// NOLINTEND(bugprone-narrowing-conversions)

class PairOracle final : public Oracle {
 public:
  explicit PairOracle(RealJudge judge) : judge_(std::move(judge)) {
    limits_.fill(judge_.base.size);
    points_.operands[1].fill(1);
  }

  std::size_t prepare(const Table& operands, std::size_t count) override {
    count_ = count;
    for (std::size_t k = 0; k < operands.columns.size(); ++k)
      widen(operands.columns[k], 0, std::span(points_.operands.at(k)).first(count));
    if (const NamedPairRoutine* routine = judge_.rules.reference.in_pairs) {
      evaluate_in_pairs(*routine);
    } else {
      points_.is_open.fill(1);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (points_.is_open[i] != 0) evaluate_in_real(i);
    }
    if (judge_.rules.has(kPrescribedAtOne)) {
      for (std::size_t i = 0; i < count; ++i) points_.is_judged[i] &= points_.operands[0][i] == 1 ? 0 : 1;
    }
    return count_flags(std::span(points_.is_judged).first(count), false);
  }

  void screen(const Table& results, Shares& shares) override {
    const double most = has_limit() ? 1 - judge_.doubt() : FLT_MAX;
    widen(results.columns.front(), 0, std::span(points_.got).first(count_));
    find_shares(points_, count_, 1 / judge_.base.size, most, shares.data());
    const std::span screened(shares.data(), count_);
    if (judge_.operand_types.size() == 1 && largest_share(screened) == kSuspect)
      measure_beside_powers(most, screened);
  }

  const double* limits() const override { return limits_.data(); }

  Verdict decide(const Lanes& operands, const Lanes& results, Effort effort) const override {
    return judge_.decide(operands, results, effort);
  }

  bool has_limit() const override { return judge_.base.binds; }

 private:
  void evaluate_in_pairs(const NamedPairRoutine& routine) {
    constexpr std::size_t kRealSlowdown = 16;
    const std::array<const double*, kMostOperands> lanes{points_.operands[0].data(),
                                                         points_.operands[1].data()};
    routine.evaluate(lanes.data(), points_.nearest.data(), points_.rest.data(), count_);
    sort_out(points_, count_);
    if (routine.evaluate_raised == nullptr ||
        count_flags(std::span(points_.is_open).first(count_), false) * kRealSlowdown < count_)
      return;
    routine.evaluate_raised(lanes.data(), points_.raised_high.data(), points_.raised_low.data(), count_);
    lower_raised(points_, count_);
  }

  void evaluate_in_real(std::size_t i) {
    const double x = points_.operands[0][i];
    const double y = points_.operands[1][i];
    points_.is_judged[i] = 0;
    if (x == 0 || y == 0 || !std::isfinite(x) || !std::isfinite(y)) return;
    const std::array<Real, kMostOperands> wide{x, y};
    const std::array operands{wide.data(), &wide[1]};
    Real exact = 0;
    Real* const result = &exact;
    judge_.rules.reference.in_real(judge_.arithmetic, operands.data(), &result, 1);
    if (judge_.is_special_result(exact)) return;

    points_.is_judged[i] = 1;
    const bool overflows = std::fabs(exact) >= 0x1p1024L;
    const auto rounded = static_cast<double>(exact);
    const double nearest = overflows ? rounded : std::clamp(rounded, -DBL_MAX, DBL_MAX);
    points_.nearest[i] = nearest;
    points_.rest[i] =
        overflows ? 0 : static_cast<double>((exact - nearest) / normal_binade(nearest) / DBL_EPSILON);
  }

  void measure_beside_powers(double most, std::span<float> shares) {
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const double power = points_.nearest[i];
      if (shares[i] != kSuspect || std::fabs(power) != normal_binade(power) || !std::isfinite(power) ||
          std::fabs(points_.rest[i]) > kRestInDoubt) {
        continue;
      }
      const Real rest = Real{points_.rest[i]} * DBL_EPSILON * std::fabs(power);
      const Real miss = std::fabs(Real{points_.got[i]} - power - rest) / judge_.base.size;
      shares[i] =
          ulps_beside_powers_.share_of(judge_, points_.operands[0][i], power, miss, most).value_or(kSuspect);
    }
  }

  RealJudge judge_;
  std::size_t count_ = 0;
  Points points_{};
  UlpsBesidePowers ulps_beside_powers_;
  std::array<double, kChunkPoints> limits_{};
};

}  // namespace

std::unique_ptr<Oracle> make_pair_oracle(const RealJudge& judge) {
  const bool applies = judge.kind == Kind::kAccuracy && judge.base.kind == Bound::kUlps &&
                       !judge.bound_varies() && judge.result_types == std::vector{Type::kDouble} &&
                       judge.operand_types.size() <= kMostOperands && judge.arithmetic.width == 1 &&
                       judge.splits_by_result() && judge.takes_subnormals &&
                       !judge.arithmetic.is_finite_only && judge.rules.reference.precise;
  return applies ? std::make_unique<PairOracle>(judge) : nullptr;
}

}  // namespace clproof::builtins
