#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "checks/given_problem.hpp"
#include "checks/reference.hpp"
#include "checks/signals.hpp"
#include "cli/program.hpp"

namespace clproof::fft_checks {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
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
    const fft::Problem problem = given_problem(text);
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

TEST(FftSide, ATransposedResultHasYAsItsFastestAxis) {
  const Side side = output_side(given_problem("r2c,8x3,batch=2,out_of_place,transposed,out_offset=4"));
  EXPECT_EQ(side.counts, (Axes{5, 3, 1, 2}));
  EXPECT_EQ(side.strides, (Axes{3, 1, 0, 15}));
  EXPECT_EQ(side.extent(), 34U);
  EXPECT_EQ(side.locate(22), "batch 1, element (2, 1)");
}

TEST(FftGivenProblem, ReadsBackWithTheSuitesCallbacks) {
  const std::string text = "c2r,f64,6x5,out_of_place,in_planar,pre_local,post";
  EXPECT_EQ(problem_text(given_problem(text)), text);
}

TEST(FftGivenProblem, RefusesWhatCannotBeChecked) {
  for (const auto& [text, reason] : {std::pair{"0", "zero"},
                                     {"16,sideways", "sideways"},
                                     {"16,scale=1e-40", "1e-20 to 1e20"},
                                     {"16,scale=-1e37", "1e-20 to 1e20"},
                                     {"16,batch=2,in_distance=8,out_of_place", "input's elements overlap"},
                                     {"16,pre=f:0:x", "callback of your own"},
                                     {"4294967296x4294967296", "overflow"}}) {
    EXPECT_THAT([given = std::string(text)] { given_problem(given); },
                ThrowsMessage<cli::UsageError>(HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace clproof::fft_checks
