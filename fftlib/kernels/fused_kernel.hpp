#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "codegen/recipe.hpp"
#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// How two passes become one kernel. The lines of each fall into `units` consecutive equal shares, such that a
// share of the second depends on that share of the first alone.
struct Fusion {
  Tile first;
  Tile second;
  std::size_t units = 1;
  std::size_t slack = 0;  // as in TileOrder
  double saving = 0;      // by the cost model

  // Where a point that the second pass loads lies in scratch, if no one needs it afterwards. The cache may
  // then drop it, and spare memory the write.
  std::function<std::string(Kernel&, const Point&)> spent_place;

  // Sets that, if the second pass's tile allows it. `map` leads from its points to those of the layout.
  void drop_spent(const Lines& of_second, const Place& scratch, const Addressing& layout,
                  const PointMap& map);
};

constexpr std::size_t kDroppedBytes = 128;  // at a time

// Whether each tile loads whole pieces of that size, from packed lines.
bool may_drop_input(const Lines& lines, const Tile& tile);

// The scratch that a fused kernel takes for a first pass with such tiles.
std::size_t flag_bytes(const Lines& lines, const Tile& tile);

// The fusion's tiles replace the passes' own.
void add_fused(Recipe& recipe, const Target& target, const Fusion& fusion, LineKernel first,
               LineKernel second);

}  // namespace clproof::fft
