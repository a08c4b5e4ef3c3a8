#pragma once

#include <cstddef>
#include <vector>

#include "plan/lines.hpp"

namespace clproof::fft {

// Each line cut into `parts` shorter ones, which are numbered so that neighbours in memory stay neighbours:
// first through a run of whole lines, then through the parts.
struct Sublines {
  std::size_t run;
  std::size_t parts;

  Index whole(const Index& subline) const;
  Index part(const Index& subline) const;

  // From a subline's points to those of the whole lines, where the parts take turns.
  PointMap interleaved() const;

  // The same where they follow each other, `length` points each.
  PointMap consecutive(std::size_t length) const;
};

// The divisors of `length`, up to `longest`, that are worth trying as one pass of several.
std::vector<std::size_t> pass_lengths(std::size_t length, std::size_t longest);

}  // namespace clproof::fft
