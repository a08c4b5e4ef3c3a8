#pragma once

#include <algorithm>
#include <array>

#include "cases/random.hpp"
#include "clproof/fft/any_problem.hpp"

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
  if (formats[0] == Format::kReal || formats[1] == Format::kReal) problem.direction = {};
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

inline DctProblem draw_dct(Random& random, std::size_t bits) {
  DctProblem problem{.lengths = std::vector<std::size_t>(random.between(1, 3)),
                     .orthonormal = random.below(2) == 0};
  for (std::size_t& length : problem.lengths) {
    length = draw_size(random, bits / problem.lengths.size()) + 1;
    problem.kinds.push_back(static_cast<DctKind>(random.below(8)));
  }
  return problem;
}

inline TransposeProblem draw_transpose(Random& random, std::size_t bits) {
  const std::size_t factor = random.below(2) == 0 ? 1 : draw_size(random, bits / 4);
  TransposeProblem problem{factor * draw_size(random, bits / 2), factor * draw_size(random, bits / 2)};
  problem.format = random.pick(std::array{Format::kReal, Format::kInterleaved, Format::kPlanar});
  if (problem.format != Format::kReal && random.below(3) == 0) problem.twiddle = Direction::kBackward;
  return problem;
}

inline PermuteProblem draw_permutation(Random& random, std::size_t bits) {
  PermuteProblem problem{.format = random.pick(std::array{Format::kReal, Format::kPlanar})};
  for (std::size_t& length : problem.lengths) length = draw_size(random, bits / 3);
  for (std::size_t turn = random.below(6); turn > 0; --turn) std::ranges::next_permutation(problem.order);
  return problem;
}

inline AnyProblem draw_any_problem(Random& random, std::size_t bits) {
  const auto varied = [&](auto problem) -> AnyProblem {
    problem.batch = draw_size(random, 4);
    problem.precision = random.pick(std::array{Precision::kSingle, Precision::kDouble});
    if constexpr (requires { problem.placement; }) {
      problem.input.offset = random.below(3);
      if (random.below(3) == 0) problem.placement = Placement::kOutOfPlace;
    }
    return problem;
  };
  switch (random.below(8)) {
    case 0:
    case 1:
      return varied(draw_dct(random, bits));
    case 2:
      return varied(draw_transpose(random, bits));
    case 3:
      return varied(draw_permutation(random, bits));
    case 4:
      return varied(BlockDctProblem{draw_size(random, bits / 2), draw_size(random, bits / 2)});
    default:
      return draw_problem(random, bits);
  }
}

}  // namespace clproof::fft
