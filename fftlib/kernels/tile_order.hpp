#pragma once

#include <cstddef>

#include "codegen/kernel.hpp"

namespace clproof::fft {

// How one of two fused passes falls into tiles.
struct Tiling {
  std::size_t unit_lines;
  std::size_t tile_lines;
};

// The order in which the groups of a fused kernel take the tiles of its two passes. Tiles of the first pass
// report in chunks, and every tile of the second comes after all the chunks that it needs. Tickets can name
// tiles beyond the last, which have no work but still report.
class TicketOrder {
 public:
  // A tile of the second pass comes `slack` tiles of the first later than it has to.
  TicketOrder(std::size_t units, const Tiling& first, const Tiling& second, std::size_t slack);

  static constexpr std::size_t kMostChunksNeeded = 32;

  struct Task {
    Condition is_second;
    Index first_tile;  // whichever applies
    Index second_tile;
  };

  struct Chunks {
    Index first;
    Index last;
  };

  std::size_t tickets() const { return tickets_; }
  std::size_t chunks() const { return chunks_; }
  std::size_t chunk_tiles() const { return chunk_tiles_; }

  Task task(Kernel& kernel, const Index& ticket) const;
  Chunks needed_by(Kernel& kernel, const Index& second_tile) const;

 private:
  std::size_t units_;
  Tiling first_;
  Tiling second_;
  std::size_t chunk_tiles_;
  std::size_t chunks_;
  std::size_t lead_;     // tickets before the second pass's first
  std::size_t seconds_;  // of each `period_` tickets after those
  std::size_t period_;
  std::size_t tickets_;
};

}  // namespace clproof::fft
