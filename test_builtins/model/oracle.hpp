#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>

#include "numbers/table.hpp"

namespace clproof::builtins {

// Points are screened this many at a time, so that the work stays in the nearest caches.
constexpr std::size_t kChunkPoints = 1024;

// Arrays of a chunk are aligned to it, so that no vector straddles two.
constexpr std::size_t kCacheLine = 64;

// kAdvisory: the result departs from what the specification only recommends or leaves open. Its verdict is
// filled in as for a wrong result.
enum class Outcome { kNotJudged, kRight, kWrong, kAdvisory };

// The ruling on one point: on its first wrong lane, or else on the lane nearest to its limit.
struct Verdict {
  Outcome outcome = Outcome::kNotJudged;
  std::size_t lane = 0;  // among the results
  Bits expected = 0;     // rounded to the lane's type
  double error = 0;
  double limit = 0;
  std::string_view unit;  // empty where bits are compared
  std::string_view rule;  // of a wrong result
};

// A wrong result becomes an advisory with that title. Any other stays as it is.
inline Verdict as_advisory(Verdict verdict, std::string_view title) {
  if (verdict.outcome != Outcome::kWrong) return verdict;
  verdict.outcome = Outcome::kAdvisory;
  verdict.rule = title;
  return verdict;
}

// For each point of a chunk, the share of its limit that the error takes (the error itself where there is no
// limit). A point that is not judged has 0.
using Shares = std::array<float, kChunkPoints>;

// The share of a point that the screen cannot vouch for.
constexpr float kSuspect = std::numeric_limits<float>::infinity();

enum class Effort {
  kFast,    // "right" is final; "wrong" may be only too close to call
  kPrecise  // final
};

// Judges the results of one operation. Each thread has its own.
class Oracle {
 public:
  virtual ~Oracle() = default;

  // Computes the fast reference for up to kChunkPoints points. Returns how many of them are judged.
  virtual std::size_t prepare(const Table& operands, std::size_t count) = 0;

  // Holds one overload's results against the prepared chunk.
  virtual void screen(const Table& results, Shares& shares) = 0;

  // Whether errors have sizes, and if so what a share of 1 stands for at each point of the prepared chunk.
  bool has_sizes() const { return limits() != nullptr; }
  virtual const double* limits() const { return nullptr; }

  virtual Verdict decide(const Lanes& operands, const Lanes& results, Effort effort) const = 0;

  // Whether any fair implementation meets the sanity bound at these operands.
  virtual bool is_harmless(const Lanes& /*operands*/) const { return true; }

  virtual bool has_limit() const { return true; }
};

}  // namespace clproof::builtins
