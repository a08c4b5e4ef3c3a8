#pragma once

#include <array>
#include <cstddef>

#include "clproof/fft/problem.hpp"
#include "transform_checks/strided_buffer.hpp"

namespace clproof::fft_checks {

// X, Y, Z and the batch.
using Axes = std::array<std::size_t, 4>;
constexpr std::size_t kBatchAxis = 3;

// The input or the output of a problem. On the host its values are dense, X fastest, with the two parts of a
// complex value side by side. A transposed result shows only in the strides.
struct Side : Grid {
  fft::Format format = fft::Format::kInterleaved;

  std::size_t components() const { return format == fft::Format::kReal ? 1 : 2; }
  std::size_t planes() const { return fft::is_planar(format) ? 2 : 1; }
  std::size_t item_elements() const { return counts[0] * counts[1] * counts[2]; }
  std::size_t scalars() const { return size() * components(); }

  Axes position_of(std::size_t dense_index) const;

  // Calls visit(dense index, index in the buffer) for each element.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t first = 0, total = size(); first < total; first += counts[0]) {
      const Axes at = position_of(first);
      const std::size_t start = offset + at[1] * strides[1] + at[2] * strides[2] + at[3] * strides[3];
      for (std::size_t x = 0; x < counts[0]; ++x) visit(first + x, start + x * strides[0]);
    }
  }
};

Side input_side(const fft::Problem& problem);
Side output_side(const fft::Problem& problem);

// The logical lengths, filled up with 1, and the batch.
Axes logical_counts(const fft::Problem& problem);
std::size_t points_of(const fft::Problem& problem);
bool is_real(const fft::Problem& problem);
bool is_forward(const fft::Problem& problem);
bool is_in_place(const fft::Problem& problem);

// Packed, interleaved and in place, without callbacks: what every library can do.
bool is_plain(const fft::Problem& problem);

// Whether it is a backward transform scaled by 1/N.
bool is_normalized_inverse(const fft::Problem& problem);

}  // namespace clproof::fft_checks
