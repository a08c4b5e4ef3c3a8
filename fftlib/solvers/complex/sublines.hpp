#pragma once

#include <cstddef>
#include <vector>

#include "codegen/stages.hpp"
#include "codegen/twiddles.hpp"
#include "device/target.hpp"

namespace clproof::fft {

// Each line cut into `parts` shorter ones, which are numbered so that neighbours in memory stay neighbours:
// first through the whole lines that are interleaved, then through the parts.
struct Sublines {
  std::size_t interleave;
  std::size_t parts;

  Index whole(const Index& subline) const;
  Index part(const Index& subline) const;

  // From a subline's points to those of the whole lines, where the parts take turns.
  PointMap interleaved() const;

  // The same where they follow each other, `length` points each.
  PointMap consecutive(std::size_t length) const;
};

// Below it, one kernel does a line on any device.
constexpr std::size_t kShortestSplit = 32;

// The twiddles between a pass over `length` points and one over `lines`. No-scratch mode gets smaller tables.
CrossTwiddles cross_twiddles(const Target& target, std::size_t lines, std::size_t length,
                             Direction direction);

// The divisors of `length`, up to `longest`, that are worth trying as one pass of several.
std::vector<std::size_t> pass_lengths(std::size_t length, std::size_t longest);

}  // namespace clproof::fft
