// Permutes whole lines: a group stages a bundle of neighbouring lines, then writes it back in the new order.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "clproof/ocl/checked.hpp"
#include "kernels/transpose/group_work.hpp"
#include "kernels/transpose/passes.hpp"

namespace clproof::fft::transposes {
namespace {

constexpr std::size_t kColumnSegmentBytes = 128;
constexpr std::size_t kBanks = 32;
constexpr double kCostOfExcess = 1e9;  // any route within the limit is better
constexpr std::size_t kGroupsPerComputeUnit = 2;

class Bundles {
 public:
  // As many lines in a bundle as pay off and fit `room` elements, and at least one.
  Bundles(const Space& space, const Shuffle& shuffle, std::size_t room) : space_(space), shuffle_(shuffle) {
    const std::size_t bytes = space.element_bytes();
    const std::size_t wanted =
        std::max(space.figures().tile_bytes / bytes / length(), of_rows() ? 1 : kColumnSegmentBytes / bytes);
    lines_each_ = std::clamp<std::size_t>(std::bit_floor(std::min(wanted, room / length())), 1, all_lines());
  }

  static std::size_t length_of(const Space& space, const Shuffle& shuffle) {
    return shuffle.lines == Shuffle::Lines::kRows ? space.matrices.columns : space.matrices.rows;
  }

  std::size_t count() const { return ceil_div(all_lines(), lines_each_); }
  std::size_t size() const { return lines_each_ * length(); }
  double cost() const {
    return space_.cost_of_neighbouring((of_rows() ? size() : lines_each_) * space_.element_bytes());
  }

  Kernel make_kernel(std::size_t groups) const {
    return {space_.target.profile, of_rows() ? "shuffle_rows" : "shuffle_columns", space_.matrices.scalar,
            groups, group_size_for(space_.target, size() * space_.element_bytes())};
  }

  std::string description(const char* staging) const {
    return fmt::format("permutes {} of {}, {} at a time, in {}", of_rows() ? "rows" : "columns", length(),
                       lines_each_, staging);
  }

  // `slot_of` leads from an element's number in the bundle to its place in `staging`.
  void permute(Kernel& kernel, const Index& bundle, const Storage& ends, const Array& staging,
               const std::function<Index(const Index&)>& slot_of) const {
    const auto line_of = [&](const Cell& at) { return bundle * lines_each_ + (of_rows() ? at.y : at.x); };
    const auto exists = [&](const Cell& at) { return line_of(at) < all_lines(); };
    const auto point_at = [&](const Cell& at) {
      const Index line = line_of(at) % lines();
      const std::size_t pitch = space_.matrices.columns;
      return Point{line_of(at) / lines(), of_rows() ? line * pitch + at.x : at.y * pitch + line};
    };
    const std::size_t width = of_rows() ? length() : lines_each_;
    const auto slot_at = [&](Cell at, Shuffle::Map mapped_if) {
      Index& position = of_rows() ? at.x : at.y;
      if (shuffle_.meaning == mapped_if) position = shuffle_.map(line_of(at) % lines(), position);
      return slot_of(at.y * width + at.x);
    };
    copy_together(kernel, {width, size() / width, exists,
                           [&](const Cell& at) { return ends.load(kernel, point_at(at)); },
                           [&](const Cell& at, const Complex& value) {
                             staging.write(slot_at(at, Shuffle::Map::kGivesDestination), value);
                           }});
    kernel.barrier(Fence::kLocalAndGlobal);
    copy_together(kernel,
                  {width, size() / width, exists,
                   [&](const Cell& at) { return staging.read(slot_at(at, Shuffle::Map::kGivesSource)); },
                   [&](const Cell& at, const Complex& value) { ends.store(kernel, point_at(at), value); }});
  }

 private:
  bool of_rows() const { return shuffle_.lines == Shuffle::Lines::kRows; }
  std::size_t length() const { return length_of(space_, shuffle_); }
  std::size_t lines() const { return space_.matrix_size() / length(); }
  std::size_t all_lines() const { return lines() * space_.matrices.batch; }

  Space space_;
  Shuffle shuffle_;
  std::size_t lines_each_ = 1;
};

}  // namespace

std::optional<TransposePass> shuffle_in_local_memory(const Space& space, const Shuffle& shuffle) {
  // One unused slot after every kBanks keeps strides that are powers of two from meeting in one bank.
  const std::size_t room = space.target.local_bytes / space.element_bytes() * kBanks / (kBanks + 1);
  if (Bundles::length_of(space, shuffle) > room) return std::nullopt;
  const Bundles bundles(space, shuffle, room);
  const auto add = [=](Recipe& recipe, const Storage& ends) {
    Kernel kernel = bundles.make_kernel(bundles.count());
    kernel.set_hints({space.target.profile.fetch_bytes / 2});
    const Array staging =
        kernel.local_array(bundles.size() + bundles.size() / kBanks, space.matrices.element);
    bundles.permute(kernel, kernel.group_id(), ends, staging,
                    [](const Index& number) { return number + number / kBanks; });
    recipe.add(kernel.finish(bundles.description("local memory")));
  };
  return TransposePass{.cost = bundles.cost(), .add = add};
}

TransposePass shuffle_in_scratch(const Space& space, const Shuffle& shuffle) {
  const std::size_t room = space.scratch_limit / space.element_bytes();
  const std::size_t units = space.target.compute_units;
  const Bundles bundles(space, shuffle, room / units);
  const std::size_t groups = std::clamp<std::size_t>(
      room / bundles.size(), 1, std::min(bundles.count(), kGroupsPerComputeUnit * units));
  const std::size_t scratch_bytes = groups * bundles.size() * space.element_bytes();
  const auto add = [=](Recipe& recipe, const Storage& ends) {
    const ScratchRegion region(recipe, scratch_bytes);
    Kernel kernel = bundles.make_kernel(groups);
    const Array staging = space.array_in(kernel, region);
    kernel.loop(ceil_div(bundles.count(), groups), [&](const Index& round) {
      bundles.permute(kernel, round * groups + kernel.group_id(), ends, staging,
                      [&](const Index& number) { return kernel.group_id() * bundles.size() + number; });
      kernel.barrier(Fence::kLocalAndGlobal);
    });
    recipe.add(kernel.finish(bundles.description("scratch")));
  };
  const double idleness = std::max(1.0, static_cast<double>(units) / static_cast<double>(groups));
  const double excess = scratch_bytes > space.scratch_limit ? kCostOfExcess : 0;
  return {.cost = (bundles.cost() + 2) * idleness + excess, .add = add};
}

std::optional<TransposePass> transpose_small(const Space& space) {
  const bool fills_device = space.matrices.batch >= space.target.compute_units;
  if (space.matrix_size() * space.element_bytes() > space.figures().small_matrix_bytes && !fills_device)
    return std::nullopt;
  const auto source = [rows = space.matrices.rows, columns = space.matrices.columns](const Index&,
                                                                                     const Index& at) {
    const Index row = at % rows;
    return row * columns + at / rows;
  };
  return shuffle_in_local_memory(space.reshaped(1, space.matrix_size()), {.map = source});
}

}  // namespace clproof::fft::transposes
