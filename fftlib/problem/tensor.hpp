#pragma once

#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "clproof/fft/types.hpp"

namespace clproof::fft {

struct Axis {
  Axis() = default;
  Axis(std::size_t count, std::integral auto elements)
      : extent(count), stride(static_cast<std::ptrdiff_t>(elements)) {}

  // How far apart neighbours are, whichever way the axis goes.
  std::size_t step() const { return static_cast<std::size_t>(std::abs(stride)); }

  // The stride of an axis that would continue this one.
  std::ptrdiff_t next_stride() const { return static_cast<std::ptrdiff_t>(extent) * stride; }

  bool is_window() const { return length != 0; }
  std::size_t points() const { return is_window() ? length : extent; }

  bool operator==(const Axis&) const = default;

  std::size_t extent = 1;
  std::ptrdiff_t stride = 0;  // in elements

  // Of a window: element i is point (start + i) % length of a line.
  std::size_t length = 0;
  std::size_t start = 0;
};

// An array in a buffer, or in two for planar data.
struct Tensor {
  Format format = Format::kInterleaved;
  Precision precision = Precision::kSingle;
  std::vector<Axis> axes;
  std::size_t offset = 0;  // of the element whose coordinates are all 0
  Encoding encoding = Encoding::kNative;

  std::size_t elements() const;
  std::size_t element_bytes() const { return fft::element_bytes(format, precision, encoding); }

  // Of all elements without the gaps, and of both parts of planar ones.
  std::size_t data_bytes() const;

  // The part of its buffer that it reaches. Both throw std::overflow_error for one that reaches beyond any.
  std::size_t first_byte() const;
  std::size_t end_byte() const;

  // The same extents in the precision's type, without gaps, and with the first axis as the fastest.
  Tensor packed() const;

  bool operator==(const Tensor&) const = default;
};

}  // namespace clproof::fft
