#pragma once

#include <cstddef>

#include "transform_checks/data_layout.hpp"

// Facts about a Fourier transform, worked out without the library.
namespace clproof {

Side input_side(const fft::Problem& problem);
Side output_side(const fft::Problem& problem);

// The logical lengths, filled up with 1, and the batch.
Axes logical_counts(const fft::Problem& problem);
std::size_t points_of(const fft::Problem& problem);
bool is_real(const fft::Problem& problem);
bool is_forward(const fft::Problem& problem);
bool is_in_place(const fft::Problem& problem);

// With the default layout of its placement, interleaved, and without callbacks.
bool is_packed(const fft::Problem& problem);

// Interleaved, without callbacks and offsets, and with each stride of an item a whole multiple of the one
// before: a part of a larger packed array, or every n-th element of one.
bool is_nested(const fft::Problem& problem);

// Complex floats along all dimensions but the first, and no feature but storage in halves or a convolution.
bool is_plain_batch(const fft::ArrayProblem& problem);

// Packed and in place: what every library can do.
bool is_plain(const fft::Problem& problem);

// Whether it is a backward transform scaled by 1/N.
bool is_normalized_inverse(const fft::Problem& problem);

}  // namespace clproof
