#pragma once

#include "schedule/tile.hpp"

namespace clproof::fft {

// How a tile uses local memory.
struct TileLayout {
  TileLayout(const Lines& lines, const LineProgram& program, const Tile& tile);

  // Rows with few work-items each are copied in or out whole, since their own accesses would be scattered.
  bool copies_in;
  bool copies_out;

  // Which way consecutive work-items go between the first sweep and the last.
  bool across_lines;

  std::size_t padding_period = 0;  // a slot is skipped after that many; 0: never
  std::size_t pitch;               // from line to line
};

// For comparing the factorings of one length. Infinite if no work-group can hold the line.
double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices);

std::optional<Tile> choose_gpu_tile(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
