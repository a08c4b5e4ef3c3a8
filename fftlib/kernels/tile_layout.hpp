#pragma once

#include "kernels/line_kernel.hpp"

// Where a tile keeps its lines. The kernels and the cost model both need to know.
namespace clproof::fft {

// On the GPU schedule, in local memory.
struct TileLayout {
  TileLayout(const GpuFigures& gpu, const Lines& lines, const LineProgram& program, const Tile& tile);

  // Rows with few work-items each are copied in or out whole, since their own accesses would be scattered.
  bool copies_in;
  bool copies_out;

  // Which way consecutive work-items go between the first sweep and the last.
  bool across_lines;

  std::size_t padding_period = 0;  // a slot is skipped after that many; 0: never
  std::size_t pitch;               // from line to line
  std::size_t bytes;
};

// On the CPU schedule, in vectors: two copies of the line, of two parts each.
std::size_t cpu_vectors(const LineProgram& program);

// Whether the lanes of a vector are neighbours in memory, for lines that are so interleaved.
bool has_neighbouring_lanes(std::size_t interleave, std::size_t lanes);

// Tiles start anew after that many lines, so that the lanes of a vector are neighbours in memory.
std::size_t cpu_tile_period(const Lines& lines, std::size_t lanes);
std::size_t cpu_tiles(const Lines& lines, std::size_t lanes);

}  // namespace clproof::fft
