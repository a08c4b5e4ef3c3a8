#pragma once

#include <span>
#include <vector>

#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// What a pass asks of the device with one tile. The times are of one line, in points that could be copied
// meanwhile.
struct TileDemand {
  Lines lines;
  Tile tile;
  std::size_t held_registers = 0;  // for a work-item's values
  std::size_t job_registers = 0;   // for those of one job
  std::size_t local_bytes = 0;

  double points = 0;       // the mean of those that it reads and writes
  double access_time = 0;  // of global memory
  double work_time = 0;    // of arithmetic and local memory

  // Of one work-item.
  double path_time = 0;
  double instructions = 0;
};

// The tile must be one of list_demands().
TileDemand demand_of(const Target& target, const Lines& lines, const LineProgram& program, const Tile& tile);

// One for each tile that fits.
std::vector<TileDemand> list_demands(const Target& target, const Lines& lines, const LineProgram& program);

// Of a kernel whose groups each do a tile of one of the passes. Infinite if it does not fit.
double gpu_kernel_cost(const Target& target, std::span<const TileDemand> passes);

// For comparing the factorings of one length. Infinite if no work-group can hold the line.
double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices);

std::vector<Tile> list_gpu_tiles(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
