#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "inputs/leads.hpp"
#include "inputs/narrowing.hpp"
#include "model/function.hpp"

// Which points an operation is tried on.
namespace clproof::builtins {

// A numbered sequence of points.
struct Stage {
  std::string name;
  std::uint64_t points = 0;
  // Writes the points from `first` on, which is a multiple of kGranulePoints.
  std::function<void(Random&, std::uint64_t first, std::size_t count, const Table&)> fill;
  bool is_ordered = false;     // by the first operand, without gaps
  bool is_exhaustive = false;  // it has every input, or every one in the range
  float lead_threshold = 0;    // a point with no larger share will never be searched from
};

struct Budget {
  std::uint64_t points;      // to draw
  std::uint64_t exhaustive;  // an input space up to this size is enumerated instead
};

// The number of bits in a point's operands.
int input_bits(const Operation& operation);

class Inputs {
 public:
  // `range` confines the first operand. The operation must outlive the stages.
  Inputs(const Operation& operation, const Conditions& conditions, RankRange range);

  // The hinted points, then cross products of special and notable values.
  Stage listed(std::uint64_t most_points) const;

  std::vector<Stage> sweep(Budget budget) const;

  // One round of the search for the worst error. It has no points if there are no leads.
  Stage search(Leads& leads, std::uint64_t points, int round, int rounds) const;

 private:
  class Source;
  std::shared_ptr<const Source> source_;
};

}  // namespace clproof::builtins
