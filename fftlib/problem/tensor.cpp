#include "problem/tensor.hpp"

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

// How far the axes of one sign lead away from the offset.
std::size_t reach(const Tensor& tensor, bool backwards) {
  std::size_t elements = 0;
  for (const Axis& axis : tensor.axes) {
    if ((axis.stride < 0) == backwards)
      elements = checked_add(elements, checked_mul(axis.extent - 1, axis.step()));
  }
  return elements;
}

}  // namespace

std::size_t Tensor::elements() const {
  std::size_t count = 1;
  for (const Axis& axis : axes) count = checked_mul(count, axis.extent);
  return count;
}

std::size_t Tensor::data_bytes() const {
  return checked_mul(elements(),
                     format == Format::kReal ? scalar_bytes(precision) : complex_bytes(precision));
}

std::size_t Tensor::first_byte() const {
  const std::size_t before = reach(*this, true);
  if (before > offset) throw std::overflow_error("negative strides lead before the start of the buffer");
  return checked_mul(offset - before, element_bytes());
}

std::size_t Tensor::end_byte() const {
  return checked_mul(checked_add(checked_add(offset, 1), reach(*this, false)), element_bytes());
}

Tensor Tensor::packed() const {
  Tensor result{format, precision};
  std::size_t stride = 1;
  for (const Axis& axis : axes) {
    result.axes.emplace_back(axis.extent, stride);
    stride = checked_mul(stride, axis.extent);
  }
  return result;
}

}  // namespace clproof::fft
