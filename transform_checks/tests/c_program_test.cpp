#include "reproducer/c_program.hpp"

#include <gmock/gmock.h>

namespace clproof {
namespace {

// A fused kernel would find the flags of the one before it set, and not wait.
TEST(TransformProgram, GivesEachStepASerialNumberOfItsOwn) {
  const fft::Listing::Step step{.arguments = {{fft::Listing::Argument::kSerialNumber}}};
  const Experiment experiment{.layout = layout_of(parse_given_problem("c2c,f32,4")),
                              .listing = {.steps = {step, step}}};
  EXPECT_THAT(transform_program("", {}, experiment),
              ::testing::ContainsRegex("INTEGER - 1, END.*INTEGER - 2, END"));
}

}  // namespace
}  // namespace clproof
