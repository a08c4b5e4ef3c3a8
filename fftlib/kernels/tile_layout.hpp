#pragma once

#include <vector>

#include "kernels/line_kernel.hpp"

// Where a tile keeps its lines. The kernels and the cost model both need to know.
namespace clproof::fft {

// From index `first` on, `slots` are skipped after each `period`.
struct Padding {
  std::size_t slots = 0;
  std::size_t period = 1;
  std::size_t first = 0;

  std::size_t skipped_before(std::size_t index) const;
  Index slot(const Index& index) const;
};

// On the GPU schedule, in local memory.
struct TileLayout {
  TileLayout(const GpuFigures& gpu, const Lines& lines, const LineProgram& program, const Tile& tile);

  // Whether the tile could go through local memory in parts. Each sweep must then know what it will get.
  bool suits_parts(const LineProgram& program) const;

  // Rows with few work-items each are copied in or out whole, since their own accesses would be scattered.
  bool copies_in;
  bool copies_out;

  // Which way consecutive work-items go between the first sweep and the last.
  bool across_lines;

  std::vector<Padding> paddings;  // before the first sweep, and after each
  std::size_t pitch = 0;          // from line to line
  std::size_t bytes;
};

// On the CPU schedule, in vectors: two copies of the line, of two parts each.
std::size_t cpu_vectors(const LineProgram& program);
std::size_t cpu_tile_bytes(const LineProgram& program, std::size_t lanes, Precision precision);

// Whether the lanes of a vector are neighbours in memory, for lines that are so interleaved.
bool has_neighbouring_lanes(std::size_t interleave, std::size_t lanes);

// Tiles start anew after that many lines, so that the lanes of a vector are neighbours in memory.
std::size_t cpu_tile_period(const Lines& lines, std::size_t lanes);
std::size_t cpu_tiles(const Lines& lines, std::size_t lanes);

}  // namespace clproof::fft
