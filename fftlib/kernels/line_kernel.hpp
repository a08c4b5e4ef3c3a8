#pragma once

#include <optional>
#include <string>

#include "codegen/line_io.hpp"
#include "codegen/sweep.hpp"
#include "device/target.hpp"
#include "kernels/lines.hpp"

namespace clproof::fft {

// What one work-group does of a LineProgram.
struct Tile {
  std::size_t lines = 1;    // on the CPU schedule, the lanes of a vector
  std::size_t threads = 1;  // work-items for each line
  double cost = 0;          // of the whole kernel

  // Between sweeps, the real parts go through local memory and then the imaginary ones. That takes half of
  // it.
  bool is_in_parts = false;

  std::size_t group_size() const { return lines * threads; }
  std::string label() const { return std::to_string(lines) + "x" + std::to_string(threads); }
};

// Everything that a kernel over whole lines is generated from.
struct LineKernel {
  Lines lines;
  LineProgram program;
  Tile tile;
  Input input;
  Output output;
  std::optional<Stream> stream;

  std::size_t line_bytes() const { return program.slots * complex_bytes(lines.precision); }
};

std::string describe(const LineKernel& work);
std::string describe_fused(const LineKernel& first, const LineKernel& second);

Step line_step(const Target& target, const LineKernel& work);

// The code for one tile of lines. Work-items that the kernel has beyond the tile's only join the barriers.
void emit_gpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number);
void emit_cpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number);

// A kernel that calls `job` for `jobs` points of each of `lines` lines. `interleave` is as in Lines.
Step job_step(const Target& target, Precision precision, std::size_t lines, std::size_t jobs,
              std::size_t interleave, const std::function<void(Kernel&, const Point&)>& job);

}  // namespace clproof::fft
