#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "clproof/fft/any_problem.hpp"

// Where a problem's data lies. Every default stride and distance is derived here from the documented rules,
// and none is asked of the library, so a wrong default in the library makes a case fail.
namespace clproof {

// X, Y, Z and the batch. Those of an array are its dimensions in the order of dense_order(), and at least
// four.
using Axes = std::vector<std::size_t>;
constexpr std::size_t kBatchAxis = 3;

// Where the axes lie in a buffer, in elements. Their dense order has no gaps, and the first as the fastest.
struct Grid {
  Axes counts{1, 1, 1, 1};
  Axes strides{0, 0, 0, 0};  // negative ones wrap around, and so do the sums for an address
  std::size_t offset = 0;
  Axes dimensions;  // of an array: the dimension that each axis is

  std::size_t item_elements() const { return counts[0] * counts[1] * counts[2]; }
  std::size_t size() const;
  std::size_t extent() const;  // the highest address, plus 1

  Axes position_of(std::size_t dense_index) const;
  std::size_t address_of(std::size_t dense_index) const;

  // "batch 3, element (17, 2)", or of an array "element [3, 2, 17]".
  std::string locate(std::size_t dense_index) const;

  // Calls visit(dense index, address) for each element.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t first = 0, total = size(); first < total; first += counts[0]) {
      const std::size_t start = address_of(first);
      for (std::size_t x = 0; x < counts[0]; ++x) visit(first + x, start + x * strides[0]);
    }
  }

  bool operator==(const Grid&) const = default;
};

// Without strides the grid is packed. With a distance of 0, one batch item follows the other.
Grid strided_grid(const std::vector<std::size_t>& lengths, std::size_t batch,
                  const std::vector<std::size_t>& strides = {}, std::size_t distance = 0,
                  std::size_t offset = 0);

// The input or the output of a problem. The host keeps its values in dense order, with the two parts of a
// complex value side by side. A transposed Fourier transform shows only in the strides.
struct Side : Grid {
  fft::Format format = fft::Format::kInterleaved;
  fft::Encoding encoding = fft::Encoding::kNative;

  std::size_t components() const { return format == fft::Format::kReal ? 1 : 2; }
  std::size_t planes() const { return fft::is_planar(format) ? 2 : 1; }
  std::size_t scalars() const { return size() * components(); }

  bool operator==(const Side&) const = default;
};

struct DataLayout {
  Side input;
  Side output;
  fft::Precision precision = fft::Precision::kSingle;
  bool in_place = true;
  bool has_pre = false;
  bool has_post = false;

  // Of an element in one buffer, of which planar data has two.
  std::size_t element_bytes(const Side& side) const {
    return fft::element_bytes(side.format, precision, side.encoding);
  }
  std::size_t dense_bytes(const Side& side) const {
    return side.size() * side.planes() * element_bytes(side);
  }

  // The least size of each of the side's buffers. In place, they hold the other side too.
  std::size_t buffer_bytes(const Side& side) const;

  bool operator==(const DataLayout&) const = default;
};

// The problem must be valid.
DataLayout layout_of(const fft::Problem& problem);
DataLayout layout_of(const fft::DctProblem& problem);
DataLayout layout_of(const fft::BlockDctProblem& problem);
DataLayout layout_of(const fft::TransposeProblem& problem);
DataLayout layout_of(const fft::PermuteProblem& problem);
DataLayout layout_of(const fft::ArrayProblem& problem);

// The dimensions that are transformed, in the problem's order.
std::vector<std::size_t> axes_of(const fft::ArrayProblem& problem);

// Those from the last to the first, so that a real axis is the fastest, and then the others.
std::vector<std::size_t> dense_order(const fft::ArrayProblem& problem);

// A grid of the output's shape. The address of each element is its dense index in the input.
Grid origins_of(const fft::TransposeProblem& problem);
Grid origins_of(const fft::PermuteProblem& problem);

}  // namespace clproof
