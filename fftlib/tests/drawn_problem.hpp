#pragma once

#include <array>

#include "cases/random.hpp"
#include "clproof/fft/problem.hpp"

namespace clproof::fft {

// About log-uniform, from 1 to below 2^bits.
inline std::size_t draw_size(Random& random, std::size_t bits) {
  const std::size_t base = std::size_t{1} << random.below(bits);
  return base + random.below(base);
}

// A valid problem with any of the features, and up to 2^bits points in each transform.
inline Problem draw_problem(Random& random, std::size_t bits) {
  Problem problem;
  problem.lengths.resize(random.between(1, 3));
  for (std::size_t& length : problem.lengths) length = draw_size(random, bits / problem.lengths.size());
  problem.batch = draw_size(random, 8);
  problem.precision = random.pick(std::array{Precision::kSingle, Precision::kDouble});
  problem.direction = random.pick(std::array{Direction::kForward, Direction::kBackward});
  problem.transposed = problem.lengths.size() == 2 && random.below(3) == 0;
  problem.scale = random.below(2) == 0 ? 1 : -1 / static_cast<double>(draw_size(random, 30));
  constexpr auto kFormats =
      std::to_array<std::array<Format, 2>>({{Format::kInterleaved, Format::kInterleaved},
                                            {Format::kPlanar, Format::kPlanar},
                                            {Format::kPlanar, Format::kInterleaved},
                                            {Format::kReal, Format::kHermitianInterleaved},
                                            {Format::kHermitianInterleaved, Format::kReal},
                                            {Format::kHermitianPlanar, Format::kReal}});
  const std::array<Format, 2> formats = random.pick(kFormats);
  problem.input.format = formats[0];
  problem.output.format = formats[1];
  if (is_planar(formats[0]) != is_planar(formats[1]) || random.below(2) == 0)
    problem.placement = Placement::kOutOfPlace;
  for (const Side side : {Side::kInput, Side::kOutput}) {
    if (random.below(3) != 0) continue;
    // The batch is the fastest axis.
    Layout layout{
        .format = formats.at(side == Side::kInput ? 0 : 1), .distance = 2, .offset = 2 * random.below(9)};
    std::size_t stride = 2 * problem.batch;
    for (const std::size_t extent : extents(problem, side)) {
      layout.strides.push_back(stride);
      stride *= extent + random.below(2);
    }
    (side == Side::kInput ? problem.input : problem.output) = layout;
    if (side == Side::kInput) problem.output.offset = 2;
  }
  if (random.below(4) == 0) problem.pre = {"load", "/* 100%, a=b:c\n\t\xc3\xa9 */", random.below(2) * 1000};
  if (random.below(4) == 0) problem.post = {"store_2", "// x", random.below(2) * 64};
  return problem;
}

}  // namespace clproof::fft
