#pragma once

#include <cstddef>
#include <vector>

#include "codegen/stages.hpp"
#include "kernels/lines.hpp"

// The parts of Bluestein's algorithm ("A linear filtering approach to the computation of discrete Fourier
// transform", 1970). Since nk = (n^2 + k^2 - (k - n)^2) / 2, with the chirp c[n] = exp(-pi i n^2 / N),
//
//   X[k] = c[k] * (sum over n of x[n] c[n] * conj c[k - n]).
//
// The sum is a convolution, which transforms of any padded length M can do if it may be cyclic.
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
