#include "check/tally.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "cases/findings.hpp"
#include "device/poison.hpp"
#include "judge/flaw.hpp"
#include "judge/screen.hpp"

namespace clproof::builtins {
namespace {

// Errors this close to each other are too close for the fast reference to tell apart.
constexpr double kCloseCall = 1.01;

std::pair<bool, double> standing(const Sample& sample) {
  return {!sample.is_known, sample.size};
}

bool would_rank(const std::vector<Sample>& ranking, std::size_t places, double size, bool is_known = false) {
  return ranking.size() < places || std::pair(!is_known, size) > standing(ranking.back());
}

// Each input appears once, with its largest size.
void rank(std::vector<Sample>& ranking, std::size_t places, const Sample& sample) {
  if (const auto same = std::ranges::find(ranking, sample.operands, &Sample::operands);
      same != ranking.end()) {
    if (standing(*same) >= standing(sample)) return;
    ranking.erase(same);
  }
  const auto is_lower = [&](const Sample& other) { return standing(other) < standing(sample); };
  ranking.insert(std::ranges::find_if(ranking, is_lower), sample);
  if (ranking.size() > places) ranking.pop_back();
}

float share_of(const Verdict& verdict) {
  if (verdict.error == 0 || std::isinf(verdict.error)) return 0;
  const double share = std::isinf(verdict.limit) ? verdict.error : verdict.error / verdict.limit;
  return static_cast<float>(std::min<double>(share, FLT_MAX));
}

bool departs(Outcome outcome) {
  return outcome == Outcome::kWrong || outcome == Outcome::kAdvisory;
}

// Four bytes of it, since a narrower wrong result is poison by chance too often.
bool is_poison(const Table& results, std::size_t point, std::size_t lane) {
  constexpr std::size_t kBytes = 4;
  for (const Column& column : results.columns) {
    if (lane >= column.lanes) {
      lane -= column.lanes;
      continue;
    }
    const std::size_t bytes = std::max(bytes_of(column.type), kBytes);
    const std::size_t start = (point * column.lanes + lane) * bytes_of(column.type) / bytes * bytes;
    return std::all_of(column.data + start, column.data + start + bytes,
                       [](std::byte byte) { return byte == kPoison; });
  }
  return false;
}

std::size_t next_above(std::span<const float> shares, std::size_t from, float least) {
  return std::ranges::find_if(shares.subspan(from), [least](float share) { return share > least; }) -
         shares.begin();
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
  leads.merge(other.leads);
  log.merge(other.log);
  faults.insert(other.faults.begin(), other.faults.end());
  for (std::size_t k = 0; k < error_by_exponent.size(); ++k)
    raise(error_by_exponent[k], other.error_by_exponent[k]);
}

Scorer::Scorer(const Operation& operation, const Conditions& conditions, const std::vector<KnownFault>& known,
               std::atomic<std::uint64_t>& confirmations)
    : operation_(operation),
      operand_types_(lane_types(operation.operands)),
      result_types_(lane_types(operation.results)),
      oracle_(operation.make_oracle(operation, conditions)),
      excuses_(operation, known),
      confirmations_(confirmations) {
  tally.leads = Leads(operand_types_);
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
    departures_.clear();
    std::uint64_t not_judged = 0;
    // Most overloads agree to the bit, and then so do their verdicts. After a chunk in which they do not, the
    // rest of the block goes pair by pair.
    are_alike = are_alike && all_agree(results, first, count);
    for (std::size_t k = 0; k < results.size(); ++k) {
      const Chunk chunk{operands, results[k], k, first, count};
      if (k == 0 || (!are_alike && !results[k].agrees_with(results[k - 1], first, count)))
        not_judged = score_chunk(chunk, is_ordered);
      tally.compared += judged - not_judged;
      for (const std::size_t departure : current_) record(chunk, departures_[departure]);
    }
  }
}

std::uint64_t Scorer::score_chunk(const Chunk& chunk, bool is_ordered) {
  std::uint64_t not_judged = 0;
  current_.clear();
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
        precedent = settle(chunk, i);
      }
      for (std::size_t k = precedent.first; k < precedent.end; ++k) current_.push_back(k);
      not_judged += precedent.outcome == Outcome::kNotJudged ? 1 : 0;
    }
    largest = largest_share(shares);
  }
  if (largest > 0 && oracle_->has_sizes()) note_errors(chunk, largest, is_ordered);
  return not_judged;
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
  if (!is_ordered && largest > tally.leads.threshold()) note_leads(chunk);
  const double* limits = oracle_->limits();
  if (float& record = error_at(chunk, 0); is_ordered && &record == &error_at(chunk, chunk.count - 1)) {
    // One exponent throughout, and limits that change slowly: most chunks set no record.
    if (largest * limits[0] > record) raise(record, largest * limits[worst()]);
    return;
  }
  const Column column = chunk.operands.columns[0];
  const Bits exponent_bits = infinity_bits(column.type);
  const int fraction = facts_of(column.type).precision - 1;
  with_lane_word(column.type, [&](auto word) {
    float* const records = tally.error_by_exponent.data();
    for (std::size_t i = 0, end = chunk.count, at = chunk.first * column.lanes; i < end;
         ++i, at += column.lanes) {
      float& record = records[(load_word<decltype(word)>(column.data, at) & exponent_bits) >> fraction];
      const double error = shares_[i] * limits[i];
      if (error > record && shares_[i] > 0) raise(record, error);
    }
  });
}

void Scorer::note_leads(const Chunk& chunk) {
  const std::span<const float> shares(shares_.data(), chunk.count);
  Lanes operands{};
  for (std::size_t i = next_above(shares, 0, tally.leads.threshold()); i < shares.size();
       i = next_above(shares, i + 1, tally.leads.threshold())) {
    chunk.operands.read(chunk.first + i, operands.data());
    tally.leads.add(operands, shares[i]);
  }
}

// Where any value earns only an advisory, the kernel must still store one.
Verdict Scorer::decide(const Chunk& chunk, std::size_t i, const Sample& sample, Effort effort) const {
  Verdict verdict = oracle_->decide(sample.operands, sample.results, effort);
  if (verdict.outcome == Outcome::kAdvisory && is_poison(chunk.results, chunk.first + i, verdict.lane)) {
    verdict.outcome = Outcome::kWrong;
    verdict.rule = "a kernel stores the value that a call gives";
  }
  return verdict;
}

// Judges a result that the screen could not clear. If it is right, records its share of the limit.
Scorer::Precedent Scorer::settle(const Chunk& chunk, std::size_t i) {
  Sample sample = sample_at(chunk, i);
  Verdict& verdict = sample.verdict;
  verdict = decide(chunk, i, sample, Effort::kFast);
  const bool confirms = verdict.outcome == Outcome::kWrong &&
                        (confirmations_ < kMostConfirmations || verdict.error <= verdict.limit * kCloseCall);
  if (confirms) verdict = decide(chunk, i, sample, Effort::kPrecise);
  if (verdict.outcome == Outcome::kRight) {
    shares_[i] = share_of(verdict);
    tally.has_unbounded = tally.has_unbounded || std::isinf(verdict.error);
  }
  if (!departs(verdict.outcome)) return {&chunk.results, verdict.outcome};

  confirmations_ += confirms ? 1 : 0;
  Precedent precedent{&chunk.results, verdict.outcome, departures_.size()};
  departures_.push_back({i, verdict, confirms, locate(chunk, i, sample), sample.results, true});
  // A verdict names one result of a call. If that is known to be wrong, it must not hide the others.
  for (std::size_t left = result_types_.size() - 1; left > 0 && verdict.outcome == Outcome::kWrong; --left) {
    if (sample.results[verdict.lane] == verdict.expected) break;
    sample.results[verdict.lane] = verdict.expected;
    verdict = decide(chunk, i, sample, Effort::kFast);
    if (verdict.outcome == Outcome::kWrong && verdict.error <= verdict.limit * kCloseCall)
      verdict = decide(chunk, i, sample, Effort::kPrecise);
    if (verdict.outcome == Outcome::kWrong)
      departures_.push_back({i, verdict, false, locate(chunk, i, sample), sample.results, false});
  }
  precedent.end = departures_.size();
  return precedent;
}

Location Scorer::locate(const Chunk& chunk, std::size_t i, const Sample& sample) {
  const Verdict& verdict = sample.verdict;
  const Type type = result_types_[verdict.lane];
  const std::string_view flaw = flaw_of(verdict, operand_types_, sample.operands, type, sample.results);
  if (verdict.outcome == Outcome::kWrong) {
    if (oracle_->has_sizes() && std::isfinite(verdict.error)) raise(error_at(chunk, i), verdict.error);
    tally.add_flaw(flaw, sample);
  }
  Location location = location_of(operation_, sample, flaw, type);
  location.is_poison = is_poison(chunk.results, chunk.first + i, verdict.lane);
  return location;
}

// Counts a departure for the chunk's overload. Whatever is shown as an example has been confirmed.
void Scorer::record(const Chunk& chunk, Departure& departure) {
  if (!departs(departure.verdict.outcome)) return;
  const Overload& overload = operation_.overloads[chunk.overload];
  Location& location = departure.location;
  add_neighbours(location, chunk.operands.columns[0], chunk.first + departure.point,
                 overload.width == 1 ? 1 : overload.points_per_item);
  const EvidenceLog::Key key = excuses_.key_of(location, chunk.overload, departure.verdict);
  const auto found = tally.log.cells.find(key);
  const bool is_example = found == tally.log.cells.end() || location.size > found->second.size;
  const bool is_listed = !key.is_advisory && would_rank(tally.failures, Findings::kMismatchesKept,
                                                        departure.verdict.error, key.known.has_value());
  if ((is_example || is_listed) && !departure.is_confirmed) {
    if (confirm(chunk, departure)) record(chunk, departure);
    return;
  }

  EvidenceLog::Cell& cell = found == tally.log.cells.end() ? tally.log.cells[key] : found->second;
  cell.add(location);
  tally.wrong += key.is_advisory || !departure.is_first ? 0 : 1;
  if (!is_example && !is_listed) return;
  const Sample failure = failure_at(chunk, departure, key);
  if (is_example) cell.example = failure;
  if (is_listed) rank(tally.failures, Findings::kMismatchesKept, failure);
}

bool Scorer::confirm(const Chunk& chunk, Departure& departure) {
  Sample sample = sample_at(chunk, departure.point);
  sample.results = departure.results;
  departure.verdict = sample.verdict = decide(chunk, departure.point, sample, Effort::kPrecise);
  departure.is_confirmed = true;
  if (!departs(sample.verdict.outcome)) return false;
  departure.location = locate(chunk, departure.point, sample);
  return true;
}

Sample Scorer::failure_at(const Chunk& chunk, const Departure& departure, const EvidenceLog::Key& key) const {
  Sample failure = sample_at(chunk, departure.point);
  failure.verdict = departure.verdict;
  failure.size = departure.verdict.error;
  failure.is_known = key.known.has_value();
  failure.is_unwritten = key.flaw == flaws::kNeverWritten;
  const std::size_t start = chunk.first + departure.point - failure.position;
  for (std::size_t k = 0; k < operation_.overloads[chunk.overload].points_per_item; ++k)
    failure.item.push_back(chunk.operands.at(start + k));
  return failure;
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
