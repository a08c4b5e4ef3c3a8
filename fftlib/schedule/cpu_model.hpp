#pragma once

#include "schedule/tile.hpp"

namespace clproof::fft {

// The vectors that a work-item holds: two copies of the line, of two parts each.
std::size_t cpu_vectors(const LineProgram& program);

// Tiles start anew after that many lines, so that the lanes of a vector are neighbours in memory.
std::size_t cpu_tiled_run(const Lines& lines, std::size_t lanes);
std::size_t cpu_tiles(const Lines& lines, std::size_t lanes);

// For comparing the factorings of one length.
double cpu_radices_cost(const std::vector<std::size_t>& radices);

std::optional<Tile> choose_cpu_tile(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
