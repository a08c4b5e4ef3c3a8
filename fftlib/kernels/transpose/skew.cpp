// Rotates columns by a few rows. A group streams down one band of one strip through a ring of rows in local
// memory. It needs the first rows of the next band too, so a kernel before it saves those of every band.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "clproof/ocl/checked.hpp"
#include "kernels/transpose/group_work.hpp"
#include "kernels/transpose/passes.hpp"

namespace clproof::fft::transposes {
namespace {

constexpr std::size_t kStripBytes = 256;
constexpr std::size_t kLeastStripBytes = 32;
constexpr std::size_t kGroupsPerComputeUnit = 4;

struct Bands {
  Space space;
  Skew skew;
  std::size_t width;      // of a strip
  std::size_t ring_rows;  // a power of two, at least twice the reach
  std::size_t count;      // in a matrix; the last takes the rows that are left over

  std::size_t strips() const { return ceil_div(space.matrices.columns, width); }
  std::size_t groups() const { return strips() * count * space.matrices.batch; }
  std::size_t usual_height() const { return space.matrices.rows / count; }
  std::size_t last_height() const { return usual_height() + space.matrices.rows % count; }
};

// The part of the data that one group works on. Rows count from the band's first.
class Band {
 public:
  Band(Kernel& kernel, const Bands& bands)
      : bands_(bands),
        left_(kernel.group_id() % bands.strips() * bands.width),
        number_(kernel.group_id() / bands.strips() % bands.count),
        matrix_(kernel.group_id() / bands.strips() / bands.count),
        height_(select(number_ < bands.count - 1, bands.usual_height(), bands.last_height(), kernel)) {}

  const Index& height() const { return height_; }
  Index column(const Index& x) const { return left_ + x; }
  Condition has_column(const Index& x) const { return column(x) < bands_.space.matrices.columns; }

  // Rotating downwards is rotating upwards in a mirror.
  Point point(const Index& row, const Index& x) const {
    const Matrices& matrices = bands_.space.matrices;
    const Index from_top = number_ * bands_.usual_height() + row;
    const Index actual = bands_.skew.upwards ? from_top : matrices.rows - 1 - from_top;
    return {matrix_, actual * matrices.columns + column(x)};
  }

  // Where a saved row of this band, or of one that is `ahead` of it, lies in scratch.
  Index saved(std::size_t ahead, const Index& row, const Index& x) const {
    const Index band = matrix_ * bands_.count + (number_ + ahead) % bands_.count;
    return (band * bands_.skew.reach + row) * bands_.space.matrices.columns + column(x);
  }

 private:
  const Bands& bands_;
  Index left_;
  Index number_;
  Index matrix_;
  Index height_;
};

Step save_step(const Bands& bands, const ScratchRegion& region, const Load& load) {
  const Space& space = bands.space;
  Kernel kernel(space.target.profile, "skew_save", space.matrices.scalar, bands.groups(),
                group_size_for(space.target, bands.width * bands.skew.reach * space.element_bytes()));
  const Band band(kernel, bands);
  const Array saved = space.array_in(kernel, region);
  copy_together(
      kernel, {bands.width, bands.skew.reach, [&](const Cell& at) { return band.has_column(at.x); },
               [&](const Cell& at) { return load(kernel, band.point(at.y, at.x)); },
               [&](const Cell& at, const Complex& value) { saved.write(band.saved(0, at.y, at.x), value); }});
  return kernel.finish(fmt::format("saves the first {} rows of {} bands", bands.skew.reach, bands.count));
}

Step skew_step(const Bands& bands, const ScratchRegion& region, const Storage& ends) {
  const Space& space = bands.space;
  const std::size_t reach = bands.skew.reach;
  const std::size_t stride = bands.ring_rows / 2;  // rows that move in one round
  Kernel kernel(space.target.profile, "skew_columns", space.matrices.scalar, bands.groups(),
                group_size_for(space.target, bands.width * bands.ring_rows * space.element_bytes()));
  kernel.set_hints({space.target.profile.fetch_bytes / 2});
  const Band band(kernel, bands);
  const Array saved = space.array_in(kernel, region);
  const Array ring = kernel.local_array(bands.ring_rows * bands.width, space.matrices.element);
  const auto slot = [&](const Index& row, const Index& x) { return row % bands.ring_rows * bands.width + x; };

  // Brings in those of a band's saved rows that are wanted, as the rows from `first` on.
  const auto restore = [&](std::size_t ahead, const Index& first,
                           const std::function<Condition(const Index&)>& is_wanted) {
    copy_together(
        kernel,
        {bands.width, reach, [&](const Cell& at) { return band.has_column(at.x) && is_wanted(first + at.y); },
         [&](const Cell& at) { return saved.read(band.saved(ahead, at.y, at.x)); },
         [&](const Cell& at, const Complex& value) { ring.write(slot(first + at.y, at.x), value); }});
  };
  restore(0, 0, [](const Index&) { return Condition{}; });
  kernel.loop(ceil_div(bands.last_height(), stride), [&](const Index& round) {
    const Index top = round * stride;
    const Index fresh = top + reach;
    copy_together(
        kernel, {bands.width, stride,
                 [&](const Cell& at) { return band.has_column(at.x) && fresh + at.y < band.height(); },
                 [&](const Cell& at) { return ends.load(kernel, band.point(fresh + at.y, at.x)); },
                 [&](const Cell& at, const Complex& value) { ring.write(slot(fresh + at.y, at.x), value); }});
    kernel.when(band.height() < fresh + stride, [&] {
      restore(1, band.height(), [&](const Index& row) { return fresh <= row && row < fresh + stride; });
    });
    kernel.barrier(Fence::kLocalAndGlobal);
    copy_together(kernel,
                  {bands.width, stride,
                   [&](const Cell& at) { return band.has_column(at.x) && top + at.y < band.height(); },
                   [&](const Cell& at) {
                     return ring.read(slot(top + at.y + bands.skew.amount(band.column(at.x)), at.x));
                   },
                   [&](const Cell& at, const Complex& value) {
                     ends.store(kernel, band.point(top + at.y, at.x), value);
                   }});
    kernel.barrier();
  });
  return kernel.finish(fmt::format("rotates columns by up to {} rows, in strips of {}", reach, bands.width));
}

}  // namespace

std::optional<TransposePass> skew_columns(const Space& space, const Skew& skew) {
  const Matrices& matrices = space.matrices;
  const std::size_t bytes = space.element_bytes();
  const std::size_t room = std::min(space.target.local_bytes, space.figures().ring_bytes) / bytes;
  const std::size_t least_rows = std::bit_ceil(2 * skew.reach);
  const std::size_t width =
      std::min({kStripBytes / bytes, std::bit_floor(room / least_rows), matrices.columns});
  const std::size_t saved_bytes = skew.reach * matrices.columns * matrices.batch * bytes;
  if (width < std::min(kLeastStripBytes / bytes, matrices.columns) || saved_bytes > space.scratch_limit) {
    return std::nullopt;
  }
  const std::size_t ring_rows = std::min(std::bit_floor(room / width), std::bit_ceil(2 * matrices.rows));
  Bands bands{space, skew, width, ring_rows, 1};
  const std::size_t units = space.target.compute_units;
  bands.count =
      std::max<std::size_t>(1, std::min({kGroupsPerComputeUnit * units / bands.groups(),
                                         space.scratch_limit / saved_bytes, matrices.rows / ring_rows}));
  const std::size_t scratch_bytes = saved_bytes * bands.count;
  const auto add = [=](Recipe& recipe, const Storage& ends) {
    const ScratchRegion region(recipe, scratch_bytes);
    recipe.add(save_step(bands, region, ends.load));
    recipe.add(skew_step(bands, region, ends));
  };
  const double idleness = std::max(1.0, static_cast<double>(units) / static_cast<double>(bands.groups()));
  const std::size_t segment = width == matrices.columns ? width * ring_rows : width;
  return TransposePass{.cost = space.cost_of_scattered(segment * bytes) * idleness, .add = add};
}

}  // namespace clproof::fft::transposes
