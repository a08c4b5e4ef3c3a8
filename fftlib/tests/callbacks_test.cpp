// Callbacks that are wrong, or that reach beyond their own element.

#include <algorithm>

#include "tests/api_fixture.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;

TEST_F(Api, ACallbackWithTheWrongReturnTypeDoesNotBuild) {
  const auto expect_refusal = [&](const Problem& problem, const char* words) {
    EXPECT_THAT([&] { plan_of(problem); }, ::testing::ThrowsMessage<ocl::Error>(HasSubstr(words)));
  };
  const auto returning = [](const std::string& type, const std::string& value) {
    return Callback{"f", type + " f(global void* a, uint i, global void* u" + value + ") { return 1; }"};
  };
  expect_refusal({.lengths = {4}, .pre = returning("float", "")}, "f_must_return_float2");
  expect_refusal({.lengths = {4}, .post = returning("float2", ", float2 v")}, "f_must_return_void");
  Problem from_real = parse_problem("r2c,4");
  from_real.pre = returning("int", "");
  expect_refusal(from_real, "f_must_return_float");
}

Callback post_that(const std::string& body) {
  return {"f", "void f(global void* out, uint i, global void* u, float2 v) { " + body + " }"};
}

// Both swap the halves of kNeedsScratch points.
Callback shifting_post() {
  return post_that("((global float2*)out)[i ^ 32768] = v;");
}

Callback shifting_pre() {
  return {"g",
          "float2 g(global void* in, uint i, global void* u) { return ((global float2*)in)[i ^ 32768]; }"};
}

class NoScratchMode : public Api {};

TEST_F(NoScratchMode, IsRightWithCallbacksThatMoveElements) {
  for (const Placement placement : {Placement::kInPlace, Placement::kOutOfPlace}) {
    const Plan plan = plan_without_scratch(
        {.lengths = {kNeedsScratch}, .placement = placement, .pre = shifting_pre(), .post = shifting_post()});
    const ocl::Buffer input = impulse(kNeedsScratch, 3 + kNeedsScratch / 2);
    const ocl::Buffer output = placement == Placement::kInPlace ? input : impulse(kNeedsScratch, 0);
    ocl::wait(plan.enqueue(device_.queue.get(), {.input = input.get(), .output = output.get()}));
    Values values = contents(output);
    std::rotate(values.begin(), values.begin() + kNeedsScratch / 2, values.end());
    expect_spectrum_of_impulse(values, 3);
  }
}

TEST_F(NoScratchMode, LeavesAloneAnOutputThatTheCallbackDoesNotWrite) {
  const Plan plan = plan_without_scratch({.lengths = {kNeedsScratch},
                                          .placement = Placement::kOutOfPlace,
                                          .post = post_that("((global float2*)u)[i] = v;")});
  const std::array buffers{impulse(kNeedsScratch, 3), impulse(kNeedsScratch, 0), impulse(kNeedsScratch, 0)};
  ocl::wait(
      plan.enqueue(device_.queue.get(),
                   {.input = buffers[0].get(), .output = buffers[1].get(), .post_data = buffers[2].get()}));
  expect_spectrum_of_impulse(buffers[2], 3);
  EXPECT_TRUE(contents(buffers[1]) == contents(impulse(kNeedsScratch, 0))) << "the output was written";
}

TEST_F(NoScratchMode, RefusesALargeProblemOnlyIfItsCallbackMayMoveElements) {
  constexpr std::size_t kLarge = 4 * kNeedsScratch;
  for (const Problem& problem :
       {Problem{.lengths = {kLarge}, .pre = shifting_pre()},
        Problem{.lengths = {kLarge}, .post = shifting_post()},
        Problem{.lengths = {kLarge}, .placement = Placement::kOutOfPlace, .post = shifting_post()}}) {
    EXPECT_THAT([&] { plan_without_scratch(problem); }, IsRefused(ErrorKind::kNeedsScratch, "a callback"));
  }
  const ocl::Buffer data = impulse(kLarge, 3);
  const Plan plan =
      plan_without_scratch({.lengths = {kLarge}, .post = post_that("((global float2*)out)[i] = v;")});
  ocl::wait(plan.enqueue(device_.queue.get(), {.input = data.get()}));
  expect_spectrum_of_impulse(data, 3);
}

}  // namespace
}  // namespace clproof::fft
