#include "transform_checks/reference.hpp"

#include <gmock/gmock.h>

#include <complex>
#include <numbers>
#include <numeric>

#include "transform_checks/signals.hpp"

namespace clproof {
namespace {

using fft::DctKind;
using fft::DctProblem;
using Complex = std::complex<double>;

// One output from the definition. Hermitian input is completed by its symmetry.
Complex by_definition(const fft::Problem& problem, const std::vector<float>& input, const Axes& bin) {
  const Side side = input_side(problem);
  const Axes lengths = logical_counts(problem);
  Complex sum;
  for (std::size_t n = 0; n < points_of(problem); ++n) {
    Axes at = Side{{lengths}}.position_of(n);
    double turns = 0;
    const bool mirrored = at[0] >= side.counts[0];
    for (std::size_t axis = 0; axis < kBatchAxis; ++axis) {
      turns += static_cast<double>(at[axis] * bin[axis]) / static_cast<double>(lengths[axis]);
      if (mirrored) at[axis] = (lengths[axis] - at[axis]) % lengths[axis];
    }
    const std::size_t index =
        at[0] + side.counts[0] * (at[1] + lengths[1] * (at[2] + lengths[2] * bin[kBatchAxis]));
    const Complex value =
        side.components() == 1 ? Complex(input[index]) : Complex(input[2 * index], input[2 * index + 1]);
    sum += (mirrored ? std::conj(value) : value) *
           std::polar(1.0, (is_forward(problem) ? -2 : 2) * std::numbers::pi * turns);
  }
  return sum * problem.scale;
}

// For a real output this also shows that the input was Hermitian, since the imaginary part must vanish.
TEST(FftReference, AgreesWithTheDefinitionForEverySignal) {
  Random random(1, "reference");
  for (const char* text : {"c2c,7,batch=2", "c2c,4x3x2,backward,scale=0.5", "r2c,5x4,batch=3", "r2c,1x3",
                           "c2r,6x4x3,batch=2", "c2r,5x2", "c2r,2", "c2r,1x4"}) {
    const fft::Problem problem = fft::parse_problem(text);
    const Side side = output_side(problem);
    for (const Signal signal : {Signal::kRandom, Signal::kImpulse, Signal::kTone}) {
      const auto input = make_signal<float>(signal, problem, random);
      const auto output = reference_of<float>(problem, input);
      ASSERT_EQ(output.size(), side.scalars());
      EXPECT_THAT(output, ::testing::Contains(::testing::Ne(0.0))) << text;
      for (std::size_t i = 0; i < side.size(); ++i) {
        const Complex value =
            side.components() == 1 ? Complex(output[i]) : Complex(output[2 * i], output[2 * i + 1]);
        EXPECT_LT(std::abs(value - by_definition(problem, input, side.position_of(i))), 1e-12) << text;
      }
    }
  }
}

TEST(DctReferences, TheOrthonormalOnesAre) {
  constexpr std::size_t kLength = 5;
  std::vector<double> identity(kLength * kLength);
  for (std::size_t i = 0; i < kLength; ++i) identity[i * kLength + i] = 1;
  for (int kind = 0; kind < 8; ++kind) {
    const auto matrix = dct_reference(DctProblem{.lengths = {kLength},
                                                 .kinds = {static_cast<DctKind>(kind)},
                                                 .batch = kLength,
                                                 .orthonormal = true},
                                      identity);
    for (std::size_t i = 0; i < identity.size(); ++i) {
      const double* row = &matrix[i / kLength * kLength];
      EXPECT_NEAR(std::inner_product(row, row + kLength, &matrix[i % kLength * kLength], 0.0), identity[i],
                  1e-15)
          << kind;
    }
  }
}

TEST(DctReferences, OneBlockIsFftwsOrthonormalTransform) {
  Random random(1, "block");
  for (const auto& [width, height] : {std::pair<std::size_t, std::size_t>{8, 8}, {3, 7}}) {
    std::vector<double> block(width * height);
    for (double& pixel : block) pixel = random.signed_unit<double>();
    EXPECT_THAT(dct_reference(fft::BlockDctProblem{width, height}, block),
                ::testing::Pointwise(::testing::DoubleNear(1e-13),
                                     dct_reference(DctProblem{.lengths = {width, height},
                                                              .kinds = {DctKind::kDct2},
                                                              .orthonormal = true},
                                                   block)));
  }
}

}  // namespace
}  // namespace clproof
