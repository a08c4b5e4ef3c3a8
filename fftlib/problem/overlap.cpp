#include "problem/overlap.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace clproof::fft {
namespace {

constexpr std::int64_t kSearchSteps = 4'000'000;

// Whether moves along the axes, of which the first has the longest stride, can make up for `gap`. Until a
// move has been made, standing still does not count.
bool can_close(std::span<const Axis> axes, std::int64_t gap, bool has_moved, std::int64_t& steps_left) {
  if (axes.empty()) return gap == 0 && has_moved;
  std::int64_t reach = 0;
  for (const Axis& axis : axes.subspan(1))
    reach += static_cast<std::int64_t>((axis.extent - 1) * axis.step());
  const auto stride = static_cast<std::int64_t>(axes[0].step());
  const auto farthest = static_cast<std::int64_t>(axes[0].extent - 1);
  const std::int64_t last = std::min(farthest, (gap + reach) / stride);
  for (std::int64_t move = std::max(has_moved ? -farthest : 0, (gap - reach) / stride); move <= last;
       ++move) {
    if (--steps_left < 0) return true;
    if (can_close(axes.subspan(1), std::abs(gap - move * stride), has_moved || move != 0, steps_left)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool may_overlap(std::vector<Axis> axes) {
  std::erase_if(axes, [](const Axis& axis) { return axis.extent == 1; });
  std::ranges::sort(axes, std::ranges::greater(), &Axis::step);
  if (!axes.empty() && axes.back().stride == 0) return true;
  std::int64_t steps_left = kSearchSteps;
  return can_close(axes, 0, false, steps_left);
}

}  // namespace clproof::fft
