#pragma once

#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// What the tiles of a kernel read of a stream: a piece of each strand. It is only about right where the lines
// do not divide the stream, but stays within it.
class StreamPieces {
 public:
  StreamPieces(const Stream& stream, std::size_t lines, std::size_t tile_lines);

  std::size_t bytes() const { return line_bytes_ * tile_lines_; }

  // A piece may reach beyond its strand, so the last whole tile has none.
  std::size_t tiles() const { return tiles_; }

  Index first_byte(const Index& tile, const Index& strand) const;

 private:
  Stream stream_;
  std::size_t tile_lines_;
  std::size_t unit_lines_;
  std::size_t strand_bytes_;
  std::size_t line_bytes_;
  std::size_t tiles_;
};

// Asks the cache for the input of a later tile, where the kernel's hints allow it and it pays.
void read_later_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number);

}  // namespace clproof::fft
