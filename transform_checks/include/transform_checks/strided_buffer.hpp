#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cases/guarded_buffer.hpp"
#include "clproof/fft/matrix_layout.hpp"

namespace clproof {

// Where three axes and a batch lie in a buffer, in elements. In their dense order the first axis is fastest.
struct Grid {
  std::array<std::size_t, 4> counts{1, 1, 1, 1};
  std::array<std::size_t, 4> strides{};
  std::size_t offset = 0;

  std::size_t size() const { return counts[0] * counts[1] * counts[2] * counts[3]; }
  std::size_t address_of(std::size_t dense_index) const;
  std::size_t extent() const { return address_of(size() - 1) + 1; }

  // "batch 3, element (17, 2)".
  std::string locate(std::size_t dense_index) const;
};

// Both work the defaults out anew, so that the library's are under test.
Grid strided_grid(const std::vector<std::size_t>& lengths, std::size_t batch,
                  const std::vector<std::size_t>& strides = {}, std::size_t distance = 0,
                  std::size_t offset = 0);
Grid matrix_grid(std::size_t columns, std::size_t rows, std::size_t batch, const fft::MatrixLayout& layout);

// A guarded buffer that holds a grid and no more, with poison in its gaps.
class StridedBuffer {
 public:
  // Throws SkipCase if the device cannot allocate it.
  StridedBuffer(const ocl::OpenDevice& device, const std::string& label, const Grid& grid,
                std::size_t element_bytes);

  cl_mem get() const { return buffer_.get(); }

  // Both take the elements in their dense order. Reading adds a fault if a gap or a guard was written to.
  void write(std::span<const std::byte> dense) const;
  void read(std::span<std::byte> dense, Findings& findings) const;

  void poison() const { buffer_.poison(); }

  // For the input of an out-of-place run.
  void check_holds(std::span<const std::byte> dense, Findings& findings) const;

 private:
  bool is_dense() const;
  std::vector<std::byte> laid_out(std::span<const std::byte> dense) const;

  std::string label_;
  Grid grid_;
  std::size_t element_bytes_;
  GuardedBuffer buffer_;
};

}  // namespace clproof
