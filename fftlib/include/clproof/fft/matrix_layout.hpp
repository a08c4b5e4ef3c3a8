#pragma once

#include <cstddef>

namespace clproof::fft {

// Where a batch of row-major matrices or images lies, counted in elements.
struct MatrixLayout {
  std::size_t pitch = 0;     // between rows; 0: one follows the other
  std::size_t distance = 0;  // between batch items; 0: rows times pitch
  std::size_t offset = 0;    // of the first element

  bool operator==(const MatrixLayout&) const = default;
};

}  // namespace clproof::fft
