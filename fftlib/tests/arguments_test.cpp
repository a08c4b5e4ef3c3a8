// What Plan::with() and an array's callbacks refuse. The suites' array cases judge what they compute.

#include "clproof/fft/any_problem.hpp"
#include "clproof/ocl/error.hpp"
#include "problem/adjustment.hpp"
#include "tests/api_fixture.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

Adjustment adjusted(const char* text, const Arguments& arguments) {
  return adjust(operation_of(parse_any_problem(text)), arguments);
}

TEST(Adjustment, WhatTheProblemDoesNotAllowIsRefused) {
  struct Row {
    const char* text;
    Arguments arguments;
    const char* words;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"r2c,8", {.direction = Direction::kBackward}, "direction is not adjustable"},
           {"c2r,shape=8", {.direction = Direction::kForward}, "direction is not adjustable"},
           {"8,batch=2", {.batch = 1}, "batch is not adjustable"},
           {"shape=8", {.input_offset = 1}, "offset is not adjustable"},
           {"shape=8", {.scale = 2}, "scale is not adjustable"},
           {"shape=8", {.scalars = {1}}, "take 0 scalars"},
           {"shape=8,any_scale", {.scale = 1e300}, "not finite"},
           {"shape=2x8,axes=1,any_batch", {.batch = 0}, "zero"},
           {"shape=2x8,axes=1,any_batch", {.batch = SIZE_MAX}, "overflow"},
           {"shape=8,any_offsets", {.input_offset = SIZE_MAX}, "overflow"},
           {"shape=2x8,axes=1,any_batch,in_strides=1x2", {.batch = 3}, "overlap"},
           {"shape=2x8,axes=1,any_batch,in_strides=-8x1,in_offset=8", {.batch = 3}, "before the start"},
           {"shape=2x8,axes=1,any_batch,out_strides=9x1", {.batch = 3}, "no longer batch"},
           {"shape=8,any_offsets", {.input_offset = 1, .output_offset = 2}, "same number of bytes"},
           {"r2c,shape=8,any_offsets", {.input_offset = 1}, "whole number"}}) {
    EXPECT_THAT([&] { adjusted(row.text, row.arguments); }, IsRefused(ErrorKind::kInvalidProblem, row.words))
        << row.text;
  }
}

TEST(Adjustment, PackedItemsInPlaceAllowALongerBatch) {
  EXPECT_EQ(adjusted("r2c,shape=2x8,axes=1,any_batch", {.batch = 5}).input.end_byte, 5 * 10 * 4);
  EXPECT_EQ(adjusted("shape=2x4x4,axes=1x2,out_strides=16x1x4,any_batch", {.batch = 5}).input.end_byte,
            5 * 16 * 8);
}

TEST_F(Api, ArgumentsChangeWhatBuffersMustHold) {
  const Plan plan =
      make_plan(device_.context.get(), device_.id,
                parse_any_problem("shape=4x8,axes=1,any_batch,any_offsets"), {.cache = nullptr});
  const ocl::Buffer line = impulse(8, 3);
  for (const Arguments& arguments : {Arguments{}, Arguments{.batch = 1, .input_offset = 1}}) {
    EXPECT_THAT([&] { plan.with(arguments).submit(device_.queue.get(), {.input = line.get()}); },
                IsRefused(ErrorKind::kInvalidBuffer, "has 64 bytes"));
  }
  EXPECT_THAT(
      [&] {
        plan.with({.batch = 1}).submit(device_.queue.get(), {.input = line.get(), .spectrum = line.get()});
      },
      IsRefused(ErrorKind::kInvalidBuffer, "has no product"));
  plan.with({.batch = 1}).submit(device_.queue.get(), {.input = line.get()});
  expect_spectrum_of_impulse(line, 3);
}

TEST_F(Api, TheRulesOfAnArraysCallbacksAreEnforced) {
  const auto plan_with = [&](const std::string& type) {
    const ArrayCallbacks callbacks{
        type + " f(float2 v, uint i, global void* user, float s) { return v.x * s; }", "f", "f", 1};
    return make_plan(device_.context.get(), device_.id, ArrayProblem{.shape = {2}, .callbacks = callbacks},
                     {.kernels = Kernels::kPortable, .cache = nullptr});
  };
  EXPECT_THROW(plan_with("float"), ocl::Error);
  const Plan plan = plan_with("float2");
  const ocl::Buffer data = impulse(2, 0);
  EXPECT_THAT([&] { plan.submit(device_.queue.get(), {.input = data.get()}); },
              IsRefused(ErrorKind::kInvalidProblem, "take 1 scalars"));
  const Plan scaled = plan.with({.scalars = {3}});
  EXPECT_THAT([&] { scaled.submit(device_.queue.get(), {.input = data.get(), .post_data = data.get()}); },
              IsRefused(ErrorKind::kInvalidBuffer, "which the plan writes"));
  scaled.submit(device_.queue.get(), {.input = data.get()});
  EXPECT_EQ(contents(data), (Values{{9, 9}, {9, 9}}));
}

}  // namespace
}  // namespace clproof::fft
