#pragma once

#include "schedule/tile.hpp"

namespace clproof::fft {

// Everything that a kernel over whole lines is generated from.
struct LineKernel {
  Lines lines;
  LineProgram program;
  Tile tile;
  Input input;
  Output output;
};

std::string describe(const LineKernel& work);

Step line_step(const Target& target, const LineKernel& work);

// The code for one tile of lines. Work-items that the kernel has beyond the tile's only join the barriers.
void emit_gpu_tile(Kernel& kernel, const LineKernel& work, const Index& tile_number);
void emit_cpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number);

// A kernel that calls `job` for `jobs` points of each of `lines` lines. `run` is as in Lines.
Step job_step(const Target& target, Precision precision, std::size_t lines, std::size_t jobs, std::size_t run,
              const std::function<void(Kernel&, const Point&)>& job);

}  // namespace clproof::fft
