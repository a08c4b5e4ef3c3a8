#pragma once

#include <vector>

#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// For comparing the factorings of one length. Infinite if no work-group can hold the line.
double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices);

std::vector<Tile> list_gpu_tiles(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
