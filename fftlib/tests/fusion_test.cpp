#include <fmt/format.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "cases/random.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "tests/api_fixture.hpp"

namespace clproof::fft {
namespace {

// A CPU driver gives each group a thread until it ends, and its memory is coherent. So volatile flags will
// do. What is dropped becomes NaNs.
constexpr std::string_view kPoisoningDrop = R"(void clproof_drop(global void* at) {
  for (uint i = 0; i < 32; ++i) ((global uint*)at)[i] = 0xffffffffu;
})";

constexpr std::string_view kVolatileFlags =
    R"(void clproof_set_flag(volatile global ulong* flag, uint item, ulong serial) {
  if (item == 0) *flag = serial;
}

void clproof_await_flags(volatile global ulong* flags, uint first, uint end, uint stride, ulong serial) {
  for (uint tries = 0; tries < (1u << 30) && first < end; ++tries) first += flags[first] == serial ? stride : 0;
})";

class FusedKernels : public Api {
 protected:
  Values result_of(const Problem& problem, const std::string& decision, std::size_t cache_bytes) const {
    const Plan plan = build_plan(device_.context.get(), device_.id, {.cache = nullptr}, [&](Target target) {
      if (!target.profile.has_ptx) {
        target = {.max_group_size = 64, .profile = portable_profile()};
        target.profile.fusion = h100_profile().fusion;
        target.profile.fusion.drop_function = kPoisoningDrop;
        target.profile.chains = h100_profile().chains;
        target.profile.flag_functions = kVolatileFlags;
      }
      target.local_bytes = Target{}.local_bytes;
      target.profile.fusion.cache_bytes = cache_bytes;
      return make_recipe(problem, target, {.cache = nullptr, .decision = decision});
    });
    EXPECT_EQ(plan.source().find("clproof_await_flags(") != std::string::npos,
              decision.find("yes") != std::string::npos || decision.starts_with("chained"));
    EXPECT_EQ(plan.source().find("clproof_drop(&") != std::string::npos,
              decision.find("yes") != std::string::npos &&
                  (problem.lengths[0] == 512 || problem.lengths[0] == 1920));
    if (decision.starts_with("chained")) {
      EXPECT_EQ(plan.steps().size(), 1);
    }

    Random random(1, "fused");
    Values values(buffer_bytes(problem, Side::kInput) / sizeof(values[0]));
    for (auto& value : values) value = {random.signed_unit<float>(), random.signed_unit<float>()};
    const ocl::Buffer buffer = ocl::create_buffer(device_.context.get(), values.size() * sizeof(values[0]));
    // The second execution finds the flags of the first.
    for (int execution = 0; execution < 2; ++execution) {
      ocl::write_buffer(device_.queue.get(), buffer.get(), std::as_bytes(std::span(values)));
      plan.submit(device_.queue.get(), {.input = buffer.get()});
    }
    return contents(buffer);
  }
};

// A small cache makes the second pass follow the first closely, so that its tiles really wait.
TEST_F(FusedKernels, GiveWhatTheirPassesGiveApart) {
  if (!device_.facts.is_cpu() && !read_target(device_.id, {.cache = nullptr}).profile.has_ptx) {
    GTEST_SKIP() << "groups of this device may not be able to wait for each other";
  }
  // Not every tile will do: PoCL miscompiles some kernels with barriers in branches.
  struct Row {
    const char* problem;
    const char* decision;  // {} is `fused` or "no"
    std::size_t cache_bytes;
    const char* fused = "yes";
  };
  for (const Row& row :
       {Row{"16x12,batch=301", "axes(fused={},direct,direct)", 1},
        Row{"r2c,20x9,batch=77", "axes(fused={},real_even(direct),direct)", 1 << 16},
        Row{"240,batch=203", "axes(split(across=16,fused={},direct,direct))", 1},
        Row{"512,batch=203",
            "axes(split(across=16,fused={},direct(radices=8x4,tile=16x4),direct(radices=16,tile=32x1)))",
            1 << 20, "yes,tiles=16x4_32x1"},
        Row{"512,batch=203",
            "axes(split(across=32,fused={},direct(radices=16,tile=64x1),direct(radices=8x4,tile=16x4)))",
            1 << 20, "yes,tiles=64x1_16x4"},
        Row{"c2r,1024,batch=32", "axes(real_split(across=32,fused={}))", 1},
        Row{"r2c,1920,batch=7",
            "axes(real_split(across=32,fused={},real_even(direct(radices=5x6,tile=8x6)),direct(radices=8x4,"
            "tile=16x4)))",
            1 << 20, "yes,tiles=8x6_16x4"},
        Row{"17,batch=99", "axes(long_bluestein(padded=32,width=8,tile=64x1,fused={},direct(tile=64x1)))",
            1 << 12}}) {
    SCOPED_TRACE(row.problem);
    const auto result = [&](const char* is_fused) {
      return result_of(parse_problem(row.problem), fmt::format(fmt::runtime(row.decision), is_fused),
                       row.cache_bytes);
    };
    const Values apart = result("no");
    const Values fused = result(row.fused);
    for (std::size_t i = 0; i < apart.size(); ++i) ASSERT_LT(std::abs(fused[i] - apart[i]), 1e-4) << i;
  }
}

// Only NVIDIA's hardware lets the links have groups of different sizes, so these have 16 work-items each.
TEST_F(FusedKernels, AChainGivesWhatItsLinksGiveApart) {
  if (device_.facts.platform_name != "Portable Computing Language" &&
      !read_target(device_.id, {.cache = nullptr}).profile.has_ptx) {
    GTEST_SKIP() << "groups of this device may not start in their order";
  }
  const Problem problem = parse_problem("64x16,batch=5");
  const std::string passes =
      "axes(split(across=8,fused=no,direct(tile=16x1),direct(tile=16x1)),direct(radices=16,tile=16x1))";
  const Values apart = result_of(problem, passes, 1);
  const Values chained = result_of(problem, "chained(" + passes + ")", 1);
  for (std::size_t i = 0; i < apart.size(); ++i) ASSERT_LT(std::abs(chained[i] - apart[i]), 1e-4) << i;
}

enum class Signals { kSent, kLost };
enum Ending { kCompleted = 10, kFailed };

// No work-item then sets a flag, so the second pass of the fused kernel waits in vain.
std::string losing_signals(std::string functions) {
  constexpr std::string_view kFirstItem = "is_first, %1, 0;";
  return functions.replace(functions.find(kFirstItem), kFirstItem.size(), "is_first, %1, 9999;");
}

[[noreturn]] void execute_and_exit(Signals signals) {
  const ocl::OpenDevice device(ocl::select_device({}).id);
  const Problem problem{.lengths = {512, 512}, .batch = 64};
  const Plan plan = build_plan(device.context.get(), device.id, {.cache = nullptr}, [&](Target target) {
    const std::string functions = losing_signals(std::string(target.profile.flag_functions));
    if (signals == Signals::kLost) target.profile.flag_functions = functions;
    return make_recipe(problem, target);
  });
  const ocl::Buffer buffer = ocl::create_buffer(device.context.get(), buffer_bytes(problem, Side::kInput));
  const ocl::Event done = plan.enqueue(device.queue.get(), {.input = buffer.get()});
  cl_event event = done.get();
  std::_Exit(clWaitForEvents(1, &event) == CL_SUCCESS ? kCompleted : kFailed);
}

TEST(FusionDeathTest, AWaitThatNobodyEndsExpiresAndTheCallerSeesIt) {
  if (read_target(ocl::select_device({}).id, {.cache = nullptr}).profile.fusion.cache_bytes == 0) {
    GTEST_SKIP() << "plans for this device have no kernel that waits";
  }
  // The driver fails the whole context, so each execution gets a new process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(execute_and_exit(Signals::kSent), ::testing::ExitedWithCode(kCompleted), "");
  EXPECT_EXIT(execute_and_exit(Signals::kLost), ::testing::ExitedWithCode(kFailed), "");
}

}  // namespace
}  // namespace clproof::fft
