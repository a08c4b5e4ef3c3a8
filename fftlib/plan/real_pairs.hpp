#pragma once

#include "plan/line_planner.hpp"

// The transforms of real_lines.hpp for an odd length at half the cost: two real lines are the parts of one
// complex line. Lines are paired within each `rows` consecutive ones, and share their rounding errors.
namespace clproof::fft {

Lines lines_of_pairs(const Lines& lines, std::size_t rows);

void add_real_pairs_to_hermitian(Recipe& recipe, const Target& target, const Lines& lines, std::size_t rows,
                                 const Load& real, const Store& spectrum);
void add_hermitian_pairs_to_real(Recipe& recipe, const Target& target, const Lines& lines, std::size_t rows,
                                 const Load& spectrum, const Store& real);

}  // namespace clproof::fft
