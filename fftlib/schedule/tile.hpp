#pragma once

#include <cstddef>
#include <optional>

#include "codegen/stockham.hpp"
#include "plan/lines.hpp"
#include "plan/target.hpp"

// The cost model. A cost is the number of bytes that the device could copy in the same time.
namespace clproof::fft {

// What one work-group does of a LineProgram.
struct Tile {
  std::size_t lines = 1;    // on the CPU schedule, the lanes of a vector
  std::size_t threads = 1;  // work-items for each line
  double cost = 0;          // of the whole kernel
};

// No line that one kernel holds is longer.
std::size_t longest_line(const Target& target, Precision precision);

// The best radices for a line in one kernel. None if it is too long, or has too large a prime factor.
std::optional<Factoring> choose_factoring(const Target& target, Precision precision, std::size_t length);

// None if the program does not fit the target.
std::optional<Tile> choose_tile(const Target& target, const Lines& lines, const LineProgram& program);

}  // namespace clproof::fft
