#include "kernels/tile_order.hpp"

#include <numeric>

#include "clproof/ocl/checked.hpp"

// Why no wait lasts for ever. Groups start in the order of their numbers, and tiles of the first pass never
// wait. So it is enough that each tile of the second has a higher group than all the tiles that it needs.
//
// Let a unit be f tiles of the first pass and s of the second; neither need be whole.
//   - Tile t of the second ends in unit u <= (t + 1) / s. So it needs the tiles of the first below
//     (u + 1) f <= (t + 1) f / s + f, rounded up.
//   - After the lead, s of every f + s groups go to the second pass, each as late as possible. So
//     lead + (t + 1) f / s tiles of the first, rounded up, come before tile t.
// A lead of f, rounded up, thus keeps every needed tile in front.
namespace clproof::fft {

TileOrder::TileOrder(std::size_t units, const Tiling& first, const Tiling& second, std::size_t slack)
    : units_(units), first_(first), second_(second) {
  const std::size_t firsts = first.unit_lines * second.tile_lines;
  const std::size_t seconds = second.unit_lines * first.tile_lines;
  seconds_ = seconds / std::gcd(firsts, seconds);
  period_ = seconds_ + firsts / std::gcd(firsts, seconds);
  lead_ = ceil_div(first.unit_lines, first.tile_lines) + slack;
  groups_ = lead_ +
            ceil_div(checked_mul(ceil_div(units * second.unit_lines, second.tile_lines), period_), seconds_);
}

// After the lead, the passes take turns as evenly as the proportion of their tiles allows.
TileOrder::Task TileOrder::task(Kernel& kernel, const Index& group) const {
  const Index later = select(group < lead_, 0, group - lead_, kernel);
  const Index seconds_before = later * seconds_ / period_;
  const Index seconds_after = (later + 1) * seconds_ / period_;
  return {lead_ <= group && seconds_before < seconds_after, group - seconds_before, seconds_before};
}

TileOrder::Tiles TileOrder::needed_by(Kernel& kernel, const Index& second_tile) const {
  const Index first_unit = second_tile * second_.tile_lines / second_.unit_lines;
  const Index reached = (second_tile * second_.tile_lines + (second_.tile_lines - 1)) / second_.unit_lines;
  const Index last_unit = select(reached < units_, reached, units_ - 1, kernel);
  return {first_unit * first_.unit_lines / first_.tile_lines,
          (last_unit * first_.unit_lines + (first_.unit_lines - 1)) / first_.tile_lines};
}

}  // namespace clproof::fft
