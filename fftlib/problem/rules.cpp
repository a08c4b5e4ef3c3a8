#include "problem/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "clproof/ocl/checked.hpp"
#include "problem/dct_names.hpp"
#include "problem/overlap.hpp"

namespace clproof::fft {

void require_valid(bool condition, const std::string& complaint) {
  if (!condition) throw Error(ErrorKind::kInvalidProblem, complaint);
}

std::vector<std::size_t> first_axes(std::size_t count) {
  std::vector<std::size_t> axes(count);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

void check_points(const std::vector<std::size_t>& lengths, std::size_t batch) {
  require_valid(std::ranges::count(lengths, 0U) == 0, "a length is zero");
  require_valid(batch != 0, "the batch is zero");
  std::size_t points = batch;
  for (const std::size_t length : lengths) points = checked_mul(points, length);
  require_valid(points <= kMostElements, "the size overflows the limit of 2^52 points");
}

void check_lengths(const std::vector<std::size_t>& lengths, std::size_t batch) {
  require_valid(!lengths.empty() && lengths.size() <= 3,
                fmt::format("a transform has 1 to 3 lengths, not {}", lengths.size()));
  check_points(lengths, batch);
}

void check_scale(double scale, Precision precision) {
  const double largest = precision == Precision::kSingle ? std::numeric_limits<float>::max()
                                                         : std::numeric_limits<double>::max();
  require_valid(std::abs(scale) <= largest, "the scale is not finite in the transform's precision");
}

void check_fourier_formats(Format from, Format to, Placement placement) {
  require_valid((from == Format::kReal) == is_hermitian(to) && (to == Format::kReal) == is_hermitian(from),
                "the formats must be complex on both sides, or real on one and Hermitian on the other");
  require_valid(placement == Placement::kOutOfPlace || is_planar(from) == is_planar(to),
                "in place, both sides must be planar or neither");
}

std::vector<DctKind> kind_for_each(std::vector<DctKind> kinds, const std::vector<std::size_t>& lengths) {
  require_valid(kinds.size() == 1 || kinds.size() == lengths.size(),
                fmt::format("{} kinds were given for {} lengths", kinds.size(), lengths.size()));
  const DctKind first = kinds[0];
  kinds.resize(lengths.size(), first);
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    require_valid(static_cast<std::size_t>(kinds[axis]) < kDctWords.size(), "a kind is no DctKind");
    require_valid(kinds[axis] != DctKind::kDct1 || lengths[axis] > 1, "DCT-I needs at least 2 points");
  }
  return kinds;
}

void check_callback(const std::optional<Callback>& callback) {
  if (!callback) return;
  const std::string& name = callback->function;
  constexpr std::string_view kAllowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  require_valid(!name.empty() && name.find_first_not_of(kAllowed) == std::string::npos && name[0] > '9',
                "a callback's function is not the name of an OpenCL C function");
  require_valid(!callback->source.empty(), fmt::format("the callback '{}' has no source", name));
  require_valid(callback->local_bytes <= kMostElements, "a callback's local memory overflows");
}

void fill_in(Layout& layout, const std::vector<std::size_t>& counts) {
  if (layout.strides.empty()) {
    layout.strides = {1};
    for (std::size_t axis = 1; axis < counts.size(); ++axis) {
      layout.strides.push_back(checked_mul(layout.strides.back(), counts[axis - 1]));
    }
  }
  require_valid(layout.strides.size() == counts.size(),
                fmt::format("{} strides were given for {} lengths", layout.strides.size(), counts.size()));
  if (layout.distance != 0) return;
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    layout.distance = std::max(layout.distance, checked_mul(counts[axis], layout.strides[axis]));
  }
}

Tensor tensor_of(const Layout& layout, const std::vector<std::size_t>& extents, std::size_t batch,
                 Precision precision) {
  Tensor tensor{layout.format, precision, {}, layout.offset};
  // A longer stride must not turn negative. Where it is used at all, check_input() refuses it.
  const auto add = [&](std::size_t extent, std::size_t stride) {
    tensor.axes.emplace_back(extent, std::min(stride, kMostElements));
  };
  for (std::size_t axis = 0; axis < extents.size(); ++axis) add(extents[axis], layout.strides[axis]);
  add(batch, layout.distance);
  return tensor;
}

void check_input(const Tensor& tensor) {
  require_valid(
      tensor.first_byte() < tensor.end_byte() && tensor.end_byte() <= kMostElements * tensor.element_bytes(),
      "the strides overflow the limit of 2^52 elements");
}

void check_output(const Tensor& tensor) {
  check_input(tensor);
  require_valid(!may_overlap(tensor.axes), "the output's strides and distance make its elements overlap");
}

}  // namespace clproof::fft
