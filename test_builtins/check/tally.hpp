#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "check/evidence_log.hpp"
#include "inputs/leads.hpp"

namespace clproof::builtins {

// What was found in one operation.
struct Tally {
  static constexpr std::size_t kLeadersKept = 16;

  std::uint64_t compared = 0;
  std::uint64_t wrong = 0;
  bool has_unbounded = false;    // some result has no limit, and an error without a size
  std::vector<Sample> leaders;   // the right results nearest to their limits, nearest first
  Leads leads;                   // for the search
  std::vector<Sample> failures;  // confirmed: new ones, then known ones, each largest first
  std::map<std::string_view, Sample> worst_by_flaw;
  EvidenceLog log;
  std::set<std::string> faults;
  std::vector<float> error_by_exponent;  // by the exponent field of the first operand; negative where unseen

  void add_flaw(std::string_view flaw, const Sample& failure);
  void merge(const Tally& other);
};

// MPFR confirms this many failures in a case. After that it sees only close calls, and the first and the
// largest of each kind.
constexpr std::uint64_t kMostConfirmations = 1000;

// Judges results, on one thread.
class Scorer {
 public:
  // `confirmations` counts for the whole case.
  Scorer(const Operation& operation, const Conditions& conditions, const std::vector<KnownFault>& known,
         std::atomic<std::uint64_t>& confirmations);

  // `results` has a table for each overload. `is_ordered`: the first operand only rises.
  void score(const Table& operands, const std::vector<Table>& results, std::size_t points, bool is_ordered);

  Tally tally;

 private:
  // Up to kChunkPoints points of one overload.
  struct Chunk {
    const Table& operands;
    const Table& results;
    std::size_t overload;
    std::size_t first;
    std::size_t count;
  };
  // How a suspect was settled, for the next overload that gives the same results there.
  struct Precedent {
    const Table* results = nullptr;
    Outcome outcome = Outcome::kNotJudged;
    std::size_t first = 0;  // its places in departures_
    std::size_t end = 0;
  };
  // A wrong result or an advisory.
  struct Departure {
    std::size_t point;  // in the chunk
    Verdict verdict;
    bool is_confirmed;
    Location location;
    Lanes results;  // with those of the point's earlier departures put right
    bool is_first;  // of its point
  };

  // Returns how many suspects were not judged after all.
  std::uint64_t score_chunk(const Chunk& chunk, bool is_ordered);
  void note_leads(const Chunk& chunk);
  void note_errors(const Chunk& chunk, float largest, bool is_ordered);
  Verdict decide(const Chunk& chunk, std::size_t i, const Sample& sample, Effort effort) const;
  Precedent settle(const Chunk& chunk, std::size_t i);
  void record(const Chunk& chunk, Departure& departure);
  bool confirm(const Chunk& chunk, Departure& departure);
  Location locate(const Chunk& chunk, std::size_t i, const Sample& sample);
  Sample failure_at(const Chunk& chunk, const Departure& departure, const EvidenceLog::Key& key) const;
  Sample sample_at(const Chunk& chunk, std::size_t i) const;
  float& error_at(const Chunk& chunk, std::size_t i);

  const Operation& operation_;
  std::vector<Type> operand_types_;
  std::vector<Type> result_types_;
  std::unique_ptr<Oracle> oracle_;
  ExcuseFinder excuses_;
  std::atomic<std::uint64_t>& confirmations_;
  alignas(kCacheLine) Shares shares_{};
  std::vector<Precedent> precedents_;  // for the points of the chunk; empty until it has a suspect
  std::vector<Departure> departures_;  // of the chunk, in any overload
  std::vector<std::size_t> current_;   // those of the overload that was scored last
};

}  // namespace clproof::builtins
