#include "kernels/ticket_order.hpp"

#include <algorithm>
#include <numeric>

#include "clproof/ocl/checked.hpp"

// Why no wait lasts for ever. A group draws its ticket from a counter when it starts, so every lower ticket
// belongs to a group that has started, in whatever order the device launches them. (Merrill and Garland use
// that in "Single-pass parallel prefix scan with decoupled look-back", 2016.) Tiles of the first pass never
// wait. So it is enough that each tile of the second has a higher ticket than all the tiles that it needs.
//
// Let a unit be f tiles of the first pass and s of the second; neither need be whole.
//   - Tile t of the second ends in unit u <= (t + 1) / s. So it needs the tiles of the first below
//     (u + 1) f <= (t + 1) f / s + f, and by rounding up to whole chunks at most chunk_tiles + 1 more.
//   - After the lead, s of every f + s tickets go to the second pass, each as late as possible. So
//     lead + (t + 1) f / s tiles of the first, rounded up, come before tile t.
// A lead of f + chunk_tiles + 1 thus keeps every needed tile in front.
namespace clproof::fft {

TicketOrder::TicketOrder(std::size_t units, const Tiling& first, const Tiling& second, std::size_t slack)
    : units_(units), first_(first), second_(second) {
  // The first pass's tiles for one tile of the second, which may reach into a unit at either end.
  const std::size_t units_ahead = ceil_div(second.tile_lines - 1, second.unit_lines);
  const std::size_t span = ceil_div((units_ahead + 1) * first.unit_lines, first.tile_lines) + 1;
  chunk_tiles_ = std::max<std::size_t>(4, ceil_div(span, kMostChunksNeeded - 2));
  chunks_ = ceil_div(ceil_div(units * first.unit_lines, first.tile_lines), chunk_tiles_);

  const std::size_t firsts = first.unit_lines * second.tile_lines;
  const std::size_t seconds = second.unit_lines * first.tile_lines;
  seconds_ = seconds / std::gcd(firsts, seconds);
  period_ = seconds_ + firsts / std::gcd(firsts, seconds);
  lead_ = ceil_div(first.unit_lines, first.tile_lines) + chunk_tiles_ + 1 + slack;
  tickets_ = lead_ +
             ceil_div(checked_mul(ceil_div(units * second.unit_lines, second.tile_lines), period_), seconds_);
}

// After the lead, the passes take turns as evenly as the proportion of their tiles allows.
TicketOrder::Task TicketOrder::task(Kernel& kernel, const Index& ticket) const {
  const Index later = select(ticket < lead_, 0, ticket - lead_, kernel);
  const Index seconds_before = later * seconds_ / period_;
  const Index seconds_after = (later + 1) * seconds_ / period_;
  return {lead_ <= ticket && seconds_before < seconds_after, ticket - seconds_before, seconds_before};
}

TicketOrder::Chunks TicketOrder::needed_by(Kernel& kernel, const Index& second_tile) const {
  const Index first_unit = second_tile * second_.tile_lines / second_.unit_lines;
  const Index reached = (second_tile * second_.tile_lines + (second_.tile_lines - 1)) / second_.unit_lines;
  const Index last_unit = select(reached < units_, reached, units_ - 1, kernel);
  const std::size_t chunk_lines = chunk_tiles_ * first_.tile_lines;
  return {first_unit * first_.unit_lines / chunk_lines,
          (last_unit * first_.unit_lines + (first_.unit_lines - 1)) / chunk_lines};
}

}  // namespace clproof::fft
