#pragma once

#include <cstddef>

#include "codegen/kernel.hpp"

namespace clproof::fft {

// How one of two fused passes falls into tiles.
struct Tiling {
  std::size_t unit_lines;
  std::size_t tile_lines;
};

// The order in which the groups of a fused kernel take the tiles of its two passes. Every tile of the second
// comes after all those of the first that it needs. A group can get a tile of the first beyond the last.
class TileOrder {
 public:
  // A tile of the second pass comes `slack` tiles of the first later than it has to.
  TileOrder(std::size_t units, const Tiling& first, const Tiling& second, std::size_t slack);

  struct Task {
    Condition is_second;
    Index first_tile;  // whichever applies
    Index second_tile;
  };

  struct Tiles {
    Index first;
    Index last;
  };

  std::size_t groups() const { return groups_; }

  Task task(Kernel& kernel, const Index& group) const;
  Tiles needed_by(Kernel& kernel, const Index& second_tile) const;

 private:
  std::size_t units_;
  Tiling first_;
  Tiling second_;
  std::size_t lead_;     // groups before the second pass's first
  std::size_t seconds_;  // of each `period_` groups after those
  std::size_t period_;
  std::size_t groups_;
};

}  // namespace clproof::fft
