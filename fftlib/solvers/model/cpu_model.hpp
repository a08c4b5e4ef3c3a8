#pragma once

#include <vector>

#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// For comparing the factorings of one length.
double cpu_radices_cost(const CpuFigures& cpu, const std::vector<std::size_t>& radices);

std::vector<Tile> list_cpu_tiles(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
