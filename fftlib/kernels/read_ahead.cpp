#include "kernels/read_ahead.hpp"

#include <algorithm>

namespace clproof::fft {

StreamPieces::StreamPieces(const Stream& stream, std::size_t lines, std::size_t tile_lines)
    : stream_(stream),
      tile_lines_(tile_lines),
      unit_lines_(lines / stream.units),
      strand_bytes_(stream.bytes / stream.units / stream.strands),
      line_bytes_(strand_bytes_ / unit_lines_),
      tiles_(std::max<std::size_t>(lines / tile_lines, 1) - 1) {}

Index StreamPieces::first_byte(const Index& tile, const Index& strand) const {
  const Index line = tile * tile_lines_;
  const Index start = (line / unit_lines_ * stream_.strands + strand) * strand_bytes_;
  return start + line % unit_lines_ * line_bytes_ + stream_.first_byte;
}

// At most two groups with a third of local memory are resident, and memory is idle while they compute. With
// smaller tiles, reading ahead costs more than it gains.
void read_later_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number) {
  const std::size_t distance = kernel.hints().ahead_bytes;
  if (distance == 0 || !work.stream || work.lines.input_interleave > 1 ||
      3 * work.tile.lines * work.line_bytes() <= target.local_bytes)
    return;
  const StreamPieces pieces(*work.stream, work.lines.count, work.tile.lines);
  if (pieces.bytes() < kReadAheadUnit || pieces.tiles() == 0) return;
  const std::size_t strands = work.stream->strands;
  const Index later = tile_number + ceil_div(distance, pieces.bytes() * strands);
  kernel.when(kernel.local_id() < strands && later < pieces.tiles(), [&] {
    const Place& place = work.stream->place;
    const Element element = place.format == Format::kReal ? Element::kReal : Element::kComplex;
    read_ahead(kernel.buffer(place.role, element, place.byte_offset, place.encoding, place.is_movable),
               pieces.first_byte(kernel.bounded(later, pieces.tiles() - 1),
                                 kernel.bounded(kernel.local_id(), strands - 1)),
               pieces.bytes());
  });
}

}  // namespace clproof::fft
