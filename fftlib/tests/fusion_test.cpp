#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "clproof/fft/problem.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/selection.hpp"
#include "plan/problem_planner.hpp"
#include "runtime/build_plan.hpp"

// Only a device whose plans fuse passes can run this; others skip it.
namespace clproof::fft {
namespace {

enum class Signals { kSent, kLost };
enum Ending { kCompleted = 10, kFailed };

// The first pass of the fused kernel then adds nothing to its counters, so the second waits in vain.
void lose_signals(Recipe& recipe) {
  constexpr std::string_view kAddsOne = "add.u32 [%0], 1;";
  Step fused = recipe.steps().back();
  for (std::string& preamble : fused.preambles) {
    if (const std::size_t at = preamble.find(kAddsOne); at != std::string::npos) {
      preamble.replace(at, kAddsOne.size(), "add.u32 [%0], 0;");
    }
  }
  recipe.remove_last(1);
  recipe.add(fused);
}

[[noreturn]] void run_and_exit(Signals signals) {
  const ocl::OpenDevice device(ocl::select_device({}).id);
  const Problem problem{.lengths = {512, 512}, .batch = 64};
  const Plan plan =
      build_plan(device.context.get(), device.id, {.cache = nullptr}, [&](const Target& target) {
        Recipe recipe = make_recipe(problem, target);
        if (signals == Signals::kLost) lose_signals(recipe);
        return recipe;
      });
  const ocl::Buffer buffer = ocl::create_buffer(device.context.get(), buffer_bytes(problem, Side::kInput));
  const ocl::Event done = plan.enqueue(device.queue.get(), {.input = buffer.get()});
  cl_event event = done.get();
  std::_Exit(clWaitForEvents(1, &event) == CL_SUCCESS ? kCompleted : kFailed);
}

TEST(FusionDeathTest, AWaitThatNobodyEndsExpiresAndTheCallerSeesIt) {
  if (read_target(ocl::select_device({}).id, {.cache = nullptr}).shared_cache_bytes == 0) {
    GTEST_SKIP() << "plans for this device have no kernel that waits";
  }
  // The driver fails the whole context, so each run gets a new process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_and_exit(Signals::kSent), ::testing::ExitedWithCode(kCompleted), "");
  EXPECT_EXIT(run_and_exit(Signals::kLost), ::testing::ExitedWithCode(kFailed), "");
}

}  // namespace
}  // namespace clproof::fft
