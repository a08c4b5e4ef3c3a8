#pragma once

#include <cstddef>
#include <vector>

#include "problem/operation.hpp"

namespace clproof::fft {

// An operation under the caller's Arguments. Its kernels do as many batch items as it was planned for. So a
// longer batch is cut into slices of that many, and the kernels are launched for each.
struct Adjustment {
  struct Side {
    std::size_t first_byte = 0;  // the part of its buffer that it reaches
    std::size_t end_byte = 0;
    std::size_t shift = 0;          // bytes from the planned place to that of the first slice
    std::ptrdiff_t item_bytes = 0;  // from one item to the next
  };

  Side input;  // in place, of both
  Side output;
  std::size_t items = 1;
  std::size_t slice_items = 1;
  double scale = 1;
  std::vector<double> scalars;
};

// Throws an Error for arguments that the operation does not allow.
Adjustment adjust(const Operation& operation, const Arguments& arguments);

}  // namespace clproof::fft
