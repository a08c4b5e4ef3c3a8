#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/function.hpp"

namespace clproof::builtins {

// One point as one overload computed it.
struct Sample {
  std::size_t overload = 0;
  std::size_t position = 0;  // among the points of its work-item
  Lanes operands{};
  Lanes results{};
  double size = 0;  // what samples are ranked by
  Verdict verdict;
  std::vector<Lanes> item;  // of a failure: the operands of each point of the work-item
};

// What was found in one operation.
struct Tally {
  static constexpr std::size_t kLeadersKept = 16;

  std::uint64_t compared = 0;
  std::uint64_t wrong = 0;
  bool has_unbounded = false;    // some result has no limit, and an error without a size
  std::vector<Sample> leaders;   // the right results nearest to their limits, nearest first
  std::vector<Sample> failures;  // confirmed, largest first
  std::map<std::string_view, Sample> worst_by_flaw;
  std::set<std::size_t> wrong_overloads;
  std::set<std::string_view> notes;
  std::set<std::string> faults;
  std::vector<float> error_by_exponent;  // by the exponent field of the first operand; negative where unseen

  void add_flaw(std::string_view flaw, const Sample& failure);
  void merge(const Tally& other);
};

// MPFR confirms this many failures in a case. After that it sees only close calls and new records.
constexpr std::uint64_t kMostConfirmations = 1000;

// Judges results, on one thread.
class Scorer {
 public:
  // `confirmations` counts for the whole case.
  Scorer(const Operation& operation, const Conditions& conditions, std::atomic<std::uint64_t>& confirmations);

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
  struct Counts {
    std::uint64_t wrong = 0;
    std::uint64_t not_judged = 0;
  };
  // How a suspect was settled, for the next overload that gives the same results there.
  struct Precedent {
    const Table* results = nullptr;
    Outcome outcome = Outcome::kNotJudged;
  };

  Counts score_chunk(const Chunk& chunk, bool is_ordered);
  void note_errors(const Chunk& chunk, float largest, bool is_ordered);
  Outcome settle(const Chunk& chunk, std::size_t i);
  Sample sample_at(const Chunk& chunk, std::size_t i) const;
  float& error_at(const Chunk& chunk, std::size_t i);

  const Operation& operation_;
  std::vector<Type> operand_types_;
  std::vector<Type> result_types_;
  std::unique_ptr<Oracle> oracle_;
  std::atomic<std::uint64_t>& confirmations_;
  alignas(kCacheLine) Shares shares_{};
  std::vector<Precedent> precedents_;  // for the points of the chunk; empty until it has a suspect
};

}  // namespace clproof::builtins
