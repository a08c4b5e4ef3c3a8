#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "codegen/stockham.hpp"
#include "kernels/line_kernel.hpp"

// The options of a kernel that holds whole lines, each with its cost.
namespace clproof::fft {

// No line that one kernel holds whole in its own memory is longer.
std::size_t longest_line(const Target& target, Precision precision);

// No line of one kernel is longer, even with Tile::is_in_parts.
std::size_t longest_line_in_parts(const Target& target, Precision precision);

struct RatedFactoring {
  Factoring factoring;
  double cost = 0;  // only for comparing those of one length

  std::string label() const;
};

// Whether a kernel may have a butterfly for each of the length's prime factors.
bool has_small_factors(const Target& target, Precision precision, std::size_t length);

// Those with the fewest sweeps, or one more. None if the line is too long, or has too large a prime factor.
std::vector<RatedFactoring> list_factorings(const Target& target, Precision precision, std::size_t length);

// None if the program does not fit the target.
std::vector<Tile> list_tiles(const Target& target, const Lines& lines, const LineProgram& program);

// Of one of those.
double tile_cost(const Target& target, const LineKernel& work);

// Of a kernel that only moves or rearranges the lines, without its launch.
double copy_cost(const Lines& lines);

double launch_cost(const Target& target);

}  // namespace clproof::fft
