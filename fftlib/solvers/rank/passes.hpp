#pragma once

#include <optional>
#include <vector>

#include "codegen/stages.hpp"
#include "device/target.hpp"
#include "kernels/lines.hpp"
#include "problem/operation.hpp"

// How a transform or a convolution falls into passes over its axes, and where the data is between them.
namespace clproof::fft {

// The data in one place.
struct View {
  Role role = Role::kInput;
  Tensor tensor;
  std::optional<Callback> callback;

  bool is_movable = false;

  Place place() const { return {role, tensor.format, 0, tensor.encoding, is_movable}; }
  bool is_real() const { return tensor.format == Format::kReal; }
};

// A convolution goes to the spectrum along all axes but one, filters along that, and comes back.
enum class Work { kTransform, kToSpectrum, kFilter, kFromSpectrum, kCopy };

struct AxisPass {
  std::vector<std::size_t> axes;  // that it transforms: one, or up to three together
  View from;
  View to;
  std::vector<std::size_t> line_axes;  // all the others, in the order that the lines count through them
  Work work = Work::kTransform;
  bool is_first = false;
  bool is_last = false;

  // Their length is the real one, where there is one.
  Lines lines(Direction direction) const;

  Addressing addressing(const View& view) const;
};

struct AxisPasses {
  std::vector<AxisPass> list;
  std::size_t scratch_bytes = 0;  // at the start of the scratch buffer

  // Whether a line's output may overwrite the input of other lines.
  bool crosses_lines = false;
};

// Whether so many of the operation's first axes are the fastest on both sides, so that a kernel could hold
// them all.
bool may_go_together(const Operation& operation, std::size_t together);

// One of the passes is along the first `together` axes.
AxisPasses passes_of(const Operation& operation, const Target& target, std::size_t together);

// The product of the slowest axes that two passes have in common, which they treat independently.
std::size_t shared_units(const AxisPass& first, const AxisPass& second);

}  // namespace clproof::fft
