// The 8x8 block DCT. A group takes consecutive blocks through local memory: a work-item transforms a column,
// then a row, and stores a column again, so that every access to the image goes along its rows.

#include "kernels/block_dct.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kSide = 8;
constexpr std::size_t kPitch = kSide + 1;  // spreads rows and columns alike over the banks of local memory
constexpr std::size_t kBlocksPerGroup = 32;

using Values = std::vector<Real>;

// The weight of sample n in coefficient k.
DoubleDouble basis(std::size_t k, std::size_t n, std::size_t length) {
  return sqrt((k == 0 ? 1 : 2) / DoubleDouble::of_integer(length)) *
         unit_root((2 * n + 1) * k, 4 * length).re;
}

// Even coefficients see the sums of mirrored samples and odd ones their differences, which halves the
// products.
Values forward_dct(const Values& samples) {
  const std::size_t length = samples.size();
  Values coefficients(length);
  for (std::size_t n = 0; 2 * n < length; ++n) {
    const Real mirrored = 2 * n + 1 == length ? Real(0) : samples[length - 1 - n];
    const Values folded{samples[n] + mirrored, samples[n] - mirrored};
    for (std::size_t k = 0; k < length; ++k)
      coefficients[k] = coefficients[k] + folded[k % 2] * basis(k, n, length);
  }
  return coefficients;
}

Values inverse_dct(const Values& coefficients) {
  const std::size_t length = coefficients.size();
  Values samples(length);
  for (std::size_t n = 0; 2 * n < length; ++n) {
    Values halves(2);
    for (std::size_t k = 0; k < length; ++k)
      halves[k % 2] = halves[k % 2] + coefficients[k] * basis(k, n, length);
    samples[n] = halves[0] + halves[1];
    samples[length - 1 - n] = halves[0] - halves[1];
  }
  return samples;
}

// One side of a block: 8 long, or less at the image's edge.
struct Extent {
  std::size_t of_image;
  Index block;

  Index start() const { return block * kSide; }
  Condition holds(const Index& position) const {
    return of_image % kSide == 0 ? Condition{} : start() + position < of_image;
  }

  void with_length(Kernel& kernel, const std::function<void(std::size_t)>& body) const {
    kernel.when(
        holds(kSide - 1), [&] { body(kSide); }, [&] { body(of_image % kSide); });
  }
};

// One column, or one row, of a block.
struct Line {
  Index image;
  Extent across;
  Extent down;
  Index position;  // within the block
  Index corner;    // the block's place in local memory

  Point in_column(std::size_t y) const {
    return {image, (down.start() + y) * across.of_image + across.start() + position};
  }
};

class BlockKernel {
 public:
  BlockKernel(const Target& target, const Images& images, Direction direction)
      : images_(images),
        direction_(direction),
        blocks_across_(ceil_div(images.width, kSide)),
        blocks_down_(ceil_div(images.height, kSide)),
        blocks_(blocks_across_ * blocks_down_ * images.batch),
        is_alone_(target.schedule == Schedule::kCpu || target.max_group_size < kSide),
        blocks_each_(std::min(
            {kBlocksPerGroup, blocks_, is_alone_ ? kBlocksPerGroup : target.max_group_size / kSide,
             std::bit_floor(target.local_bytes / (kSide * kPitch * scalar_bytes(images.precision)))})),
        kernel_(target.profile, "block_dct", scalar_of(images.precision), ceil_div(blocks_, blocks_each_),
                is_alone_ ? 1 : blocks_each_ * kSide),
        held_(kernel_.local_array(blocks_each_ * kSide * kPitch, Element::kReal)) {}

  Step generate(const Load& load, const Store& store) {
    for_each_line(&Line::across, [&](const Line& line) {
      transform(
          line.down, [&](std::size_t y) { return load(kernel_, line.in_column(y)); },
          [&](std::size_t y) { return line.corner + y * kPitch + line.position; });
    });
    kernel_.barrier();
    for_each_line(&Line::down, [&](const Line& line) {
      const auto slot = [&](std::size_t x) { return line.corner + line.position * kPitch + x; };
      transform(
          line.across, [&](std::size_t x) { return held_.read(slot(x)); }, slot);
    });
    kernel_.barrier();
    for_each_line(&Line::across, [&](const Line& line) {
      line.down.with_length(kernel_, [&](std::size_t length) {
        for (std::size_t y = 0; y < length; ++y) {
          const Complex value = held_.read(line.corner + y * kPitch + line.position);
          store(kernel_, line.in_column(y), value);
        }
      });
    });
    return kernel_.finish(fmt::format("transforms {} blocks of 8 x 8 at a time", blocks_each_));
  }

 private:
  // For each position along one side of each of the group's blocks.
  void for_each_line(Extent Line::*side, const std::function<void(const Line&)>& body) {
    const auto visit = [&](const Index& member, const Index& position) {
      const Index block = kernel_.group_id() * blocks_each_ + member;
      const Line line{block / blocks_across_ / blocks_down_,
                      {images_.width, block % blocks_across_},
                      {images_.height, block / blocks_across_ % blocks_down_},
                      position,
                      member * (kSide * kPitch)};
      kernel_.when(block < blocks_ && (line.*side).holds(position), [&] { body(line); });
    };
    if (is_alone_) {
      kernel_.loop(blocks_each_, [&](const Index& member) {
        kernel_.loop(kSide, [&](const Index& position) { visit(member, position); });
      });
    } else {
      const Index member = kernel_.local_id() / kSide;
      visit(member, kernel_.local_id() % kSide);
    }
  }

  // Leaves the result in local memory.
  void transform(const Extent& extent, const std::function<Complex(std::size_t)>& read,
                 const std::function<Index(std::size_t)>& slot) {
    extent.with_length(kernel_, [&](std::size_t length) {
      Values values;
      for (std::size_t i = 0; i < length; ++i) values.push_back(read(i).re);
      values = direction_ == Direction::kForward ? forward_dct(values) : inverse_dct(values);
      for (std::size_t i = 0; i < length; ++i) held_.write(slot(i), {values[i], 0});
    });
  }

  Images images_;
  Direction direction_;
  std::size_t blocks_across_;
  std::size_t blocks_down_;
  std::size_t blocks_;
  bool is_alone_;  // one work-item loops over the lines
  std::size_t blocks_each_;
  Kernel kernel_;
  Array held_;
};

}  // namespace

Step block_dct_step(const Target& target, const Images& images, Direction direction, const Storage& ends) {
  return BlockKernel(target, images, direction).generate(ends.load, ends.store);
}

}  // namespace clproof::fft
