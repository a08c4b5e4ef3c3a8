#pragma once

#include <cstddef>
#include <vector>

#include "plan/lines.hpp"

// The parts of Bluestein's algorithm, which writes nk as (n^2 + k^2 - (k - n)^2) / 2: a transform of any
// length is a chirp, a cyclic convolution of a padded length, and the chirp again.
namespace clproof::fft {

// The shortest padded length that will do, and those that are worth a look.
std::size_t least_padded_length(const Lines& lines);
std::vector<std::size_t> padded_lengths(const Lines& lines);

// Both take any point of the padded line. Beyond those that the line uses, they load zeros and store nothing.
Load chirped(const Lines& lines, const Load& load);
Store chirped(const Lines& lines, const Store& store);

// The filter's spectrum, with its point k at k % rows * (padded / rows) + k / rows.
Table chirp_filter(const Lines& lines, std::size_t padded, std::size_t rows);

}  // namespace clproof::fft
