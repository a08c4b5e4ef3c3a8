#include "transform_checks/strided_buffer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "clproof/ocl/checked.hpp"

namespace clproof {
namespace {

// Calls visit(dense index, address, count) for each run of elements that are neighbours in both orders.
template <class Visit>
void for_each_run(const Grid& grid, Visit visit) {
  const std::size_t run = grid.strides[0] == 1 ? grid.counts[0] : 1;
  for (std::size_t first = 0, size = grid.size(); first < size; first += run)
    visit(first, grid.address_of(first), run);
}

}  // namespace

std::size_t Grid::address_of(std::size_t dense_index) const {
  std::size_t address = offset;
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    address += dense_index % counts[axis] * strides[axis];
    dense_index /= counts[axis];
  }
  return address;
}

std::string Grid::locate(std::size_t dense_index) const {
  std::string position = std::to_string(dense_index % counts[0]);
  if (counts[1] * counts[2] > 1) position += fmt::format(", {}", dense_index / counts[0] % counts[1]);
  if (counts[2] > 1) position += fmt::format(", {}", dense_index / counts[0] / counts[1] % counts[2]);
  return fmt::format("batch {}, element ({})", dense_index / (size() / counts[3]), position);
}

Grid strided_grid(const std::vector<std::size_t>& lengths, std::size_t batch,
                  const std::vector<std::size_t>& strides, std::size_t distance, std::size_t offset) {
  Grid grid{.offset = offset};
  std::size_t reach = 1;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    grid.counts.at(axis) = lengths[axis];
    grid.strides.at(axis) = strides.empty() ? reach : strides.at(axis);
    reach = std::max(reach, checked_mul(lengths[axis], grid.strides[axis]));
  }
  grid.counts[3] = batch;
  grid.strides[3] = distance == 0 ? reach : distance;
  return grid;
}

Grid matrix_grid(std::size_t columns, std::size_t rows, std::size_t batch, const fft::MatrixLayout& layout) {
  return strided_grid({columns, rows}, batch, {1, std::max(layout.pitch, columns)}, layout.distance,
                      layout.offset);
}

StridedBuffer::StridedBuffer(const ocl::OpenDevice& device, const std::string& label, const Grid& grid,
                             std::size_t element_bytes)
    : label_(label),
      grid_(grid),
      element_bytes_(element_bytes),
      buffer_(device, label, checked_mul(grid.extent(), element_bytes)) {}

bool StridedBuffer::is_dense() const {
  bool in_order = true;
  for_each_run(grid_,
               [&](std::size_t first, std::size_t address, std::size_t) { in_order &= first == address; });
  return in_order;
}

std::vector<std::byte> StridedBuffer::laid_out(std::span<const std::byte> dense) const {
  std::vector<std::byte> image(buffer_.bytes());
  fill_with_poison(image);
  for_each_run(grid_, [&](std::size_t first, std::size_t address, std::size_t count) {
    std::memcpy(&image[address * element_bytes_], &dense[first * element_bytes_], count * element_bytes_);
  });
  return image;
}

void StridedBuffer::write(std::span<const std::byte> dense) const {
  if (is_dense()) return buffer_.write(dense);
  buffer_.write(laid_out(dense));
}

void StridedBuffer::read(std::span<std::byte> dense, Findings& findings) const {
  buffer_.check_guards(findings);
  if (is_dense()) return buffer_.read(dense);
  const std::vector<std::byte> image = buffer_.read_all<std::byte>();
  for_each_run(grid_, [&](std::size_t first, std::size_t address, std::size_t count) {
    std::memcpy(&dense[first * element_bytes_], &image[address * element_bytes_], count * element_bytes_);
  });
  check_unchanged(findings, "a gap in the " + label_, laid_out(dense), image);
}

void StridedBuffer::check_holds(std::span<const std::byte> dense, Findings& findings) const {
  std::vector<std::byte> now(dense.size());
  read(now, findings);
  check_unchanged(findings, "the " + label_, dense, now);
}

}  // namespace clproof
