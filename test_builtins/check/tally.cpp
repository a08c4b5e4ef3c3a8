#include "check/tally.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "cases/findings.hpp"
#include "judge/flaw.hpp"
#include "judge/screen.hpp"

namespace clproof::builtins {
namespace {

// Errors this close to each other are too close for the fast reference to tell apart.
constexpr double kCloseCall = 1.01;

bool would_rank(const std::vector<Sample>& ranking, std::size_t places, double size) {
  return ranking.size() < places || size > ranking.back().size;
}

// Each input appears once, with its largest size.
void rank(std::vector<Sample>& ranking, std::size_t places, const Sample& sample) {
  if (const auto same = std::ranges::find(ranking, sample.operands, &Sample::operands);
      same != ranking.end()) {
    if (same->size >= sample.size) return;
    ranking.erase(same);
  }
  ranking.insert(std::ranges::find_if(ranking, [&](const Sample& other) { return other.size < sample.size; }),
                 sample);
  if (ranking.size() > places) ranking.pop_back();
}

float share_of(const Verdict& verdict) {
  if (verdict.error == 0 || std::isinf(verdict.error)) return 0;
  const double share = std::isinf(verdict.limit) ? verdict.error : verdict.error / verdict.limit;
  return static_cast<float>(std::min<double>(share, FLT_MAX));
}

void raise(float& worst, double error) {
  worst = std::max(worst, static_cast<float>(std::min<double>(error, FLT_MAX)));
}

}  // namespace

void Tally::add_flaw(std::string_view flaw, const Sample& failure) {
  Sample& kept = worst_by_flaw.try_emplace(flaw, failure).first->second;
  if (failure.verdict.error > kept.verdict.error) kept = failure;
}

void Tally::merge(const Tally& other) {
  compared += other.compared;
  wrong += other.wrong;
  has_unbounded = has_unbounded || other.has_unbounded;
  for (const Sample& sample : other.leaders) rank(leaders, kLeadersKept, sample);
  for (const Sample& sample : other.failures) rank(failures, Findings::kMismatchesKept, sample);
  for (const auto& [flaw, sample] : other.worst_by_flaw) add_flaw(flaw, sample);
  wrong_overloads.insert(other.wrong_overloads.begin(), other.wrong_overloads.end());
  notes.insert(other.notes.begin(), other.notes.end());
  faults.insert(other.faults.begin(), other.faults.end());
  for (std::size_t k = 0; k < error_by_exponent.size(); ++k)
    raise(error_by_exponent[k], other.error_by_exponent[k]);
}

Scorer::Scorer(const Operation& operation, const Conditions& conditions,
               std::atomic<std::uint64_t>& confirmations)
    : operation_(operation),
      operand_types_(lane_types(operation.operands)),
      result_types_(lane_types(operation.results)),
      oracle_(operation.make_oracle(operation, conditions)),
      confirmations_(confirmations) {
  if (oracle_->has_sizes())
    tally.error_by_exponent.assign(2 * facts_of(operation.operands[0].type).max_exponent + 2, -1);
}

void Scorer::score(const Table& operands, const std::vector<Table>& results, std::size_t points,
                   bool is_ordered) {
  bool are_alike = results.size() > 1;
  for (std::size_t first = 0; first < points; first += kChunkPoints) {
    const std::size_t count = std::min(kChunkPoints, points - first);
    const std::size_t judged = oracle_->prepare(operands.from(first), count);
    if (judged == 0) continue;
    precedents_.clear();
    Counts counts;
    // Most overloads agree to the bit, and then so do their verdicts. After a chunk in which they do not, the
    // rest of the block goes pair by pair.
    are_alike = are_alike && all_agree(results, first, count);
    for (std::size_t k = 0; k < results.size(); ++k) {
      if (k == 0 || (!are_alike && !results[k].agrees_with(results[k - 1], first, count))) {
        counts = score_chunk({operands, results[k], k, first, count}, is_ordered);
      }
      tally.compared += judged - counts.not_judged;
      tally.wrong += counts.wrong;
      if (counts.wrong != 0) tally.wrong_overloads.insert(k);
    }
  }
}

Scorer::Counts Scorer::score_chunk(const Chunk& chunk, bool is_ordered) {
  Counts counts;
  oracle_->screen(chunk.results.from(chunk.first), shares_);
  const std::span<const float> shares(shares_.data(), chunk.count);
  float largest = largest_share(shares);
  if (largest == kSuspect) {
    precedents_.resize(chunk.count);
    for (std::size_t i = 0; i < chunk.count; ++i) {
      if (shares_[i] != kSuspect) continue;
      shares_[i] = 0;
      Precedent& precedent = precedents_[i];
      if (precedent.results == nullptr ||
          !chunk.results.agrees_with(*precedent.results, chunk.first + i, 1)) {
        precedent = {&chunk.results, settle(chunk, i)};
      }
      counts.wrong += precedent.outcome == Outcome::kWrong ? 1 : 0;
      counts.not_judged += precedent.outcome == Outcome::kNotJudged ? 1 : 0;
    }
    largest = largest_share(shares);
  }
  if (largest > 0 && oracle_->has_sizes()) note_errors(chunk, largest, is_ordered);
  return counts;
}

void Scorer::note_errors(const Chunk& chunk, float largest, bool is_ordered) {
  const auto worst = [&] {
    return static_cast<std::size_t>(std::ranges::find(shares_, largest) - shares_.begin());
  };
  if (would_rank(tally.leaders, Tally::kLeadersKept, largest)) {
    Sample leader = sample_at(chunk, worst());
    leader.size = largest;
    rank(tally.leaders, Tally::kLeadersKept, leader);
  }
  const double* limits = oracle_->limits();
  if (float& record = error_at(chunk, 0); is_ordered && &record == &error_at(chunk, chunk.count - 1)) {
    // One exponent throughout, and limits that change slowly: most chunks set no record.
    if (largest * limits[0] > record) raise(record, largest * limits[worst()]);
    return;
  }
  for (std::size_t i = 0; i < chunk.count; ++i) {
    if (shares_[i] > 0) raise(error_at(chunk, i), shares_[i] * limits[i]);
  }
}

// Decides a suspect. If it is right, it gets its share.
Outcome Scorer::settle(const Chunk& chunk, std::size_t i) {
  Sample sample = sample_at(chunk, i);
  Verdict& verdict = sample.verdict;
  verdict = oracle_->decide(sample.operands, sample.results, Effort::kFast);
  const bool confirms = verdict.outcome == Outcome::kWrong &&
                        (confirmations_ < kMostConfirmations || verdict.error <= verdict.limit * kCloseCall ||
                         tally.failures.empty() || verdict.error > tally.failures.front().size);
  if (confirms) verdict = oracle_->decide(sample.operands, sample.results, Effort::kPrecise);
  if (!verdict.note.empty()) tally.notes.insert(verdict.note);
  if (verdict.outcome == Outcome::kRight) {
    shares_[i] = share_of(verdict);
    tally.has_unbounded = tally.has_unbounded || std::isinf(verdict.error);
  }
  if (verdict.outcome != Outcome::kWrong) return verdict.outcome;

  if (oracle_->has_sizes() && std::isfinite(verdict.error)) raise(error_at(chunk, i), verdict.error);
  tally.add_flaw(
      flaw_of(verdict, operand_types_, sample.operands, result_types_[verdict.lane], sample.results), sample);
  confirmations_ += confirms ? 1 : 0;
  if (confirms && would_rank(tally.failures, Findings::kMismatchesKept, verdict.error)) {
    sample.size = verdict.error;
    const std::size_t start = chunk.first + i - sample.position;
    for (std::size_t k = 0; k < operation_.overloads[chunk.overload].points_per_item; ++k) {
      sample.item.push_back(chunk.operands.at(start + k));
    }
    rank(tally.failures, Findings::kMismatchesKept, sample);
  }
  return Outcome::kWrong;
}

Sample Scorer::sample_at(const Chunk& chunk, std::size_t i) const {
  const std::size_t point = chunk.first + i;
  return {chunk.overload, point % operation_.overloads[chunk.overload].points_per_item,
          chunk.operands.at(point), chunk.results.at(point)};
}

float& Scorer::error_at(const Chunk& chunk, std::size_t i) {
  const Column& column = chunk.operands.columns[0];
  const Bits bits = column.get((chunk.first + i) * column.lanes);
  return tally
      .error_by_exponent[(bits & infinity_bits(column.type)) >> (facts_of(column.type).precision - 1)];
}

}  // namespace clproof::builtins
