#include <algorithm>
#include <set>

#include "plan/problem_planner.hpp"
#include "tests/drawn_problem.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::size_t kPlenty = std::size_t{1} << 44;
constexpr Target kSmall{.max_allocation_bytes = kPlenty, .global_bytes = 8 * kPlenty};

Target changed(Target target, const std::function<void(Target&)>& change) {
  change(target);
  return target;
}

Target tuned_gpu() {
  ocl::DeviceFacts facts{.type = CL_DEVICE_TYPE_GPU,
                         .double_config = 1,
                         .compute_units = 132,
                         .max_work_group_size = 1024,
                         .max_work_item_sizes = {1024},
                         .local_memory_bytes = 49152,
                         .global_memory_bytes = 8 * kPlenty,
                         .max_allocation_bytes = kPlenty};
  return make_target(facts, {.cache = nullptr}, 90);
}

std::vector<Target> targets() {
  const Target cpu = changed(kSmall, [](Target& t) { t.schedule = Schedule::kCpu; });
  return {
      kSmall,
      changed(kSmall, [](Target& t) { t.max_group_size = 256, t.local_bytes = 65536, t.compute_units = 60; }),
      tuned_gpu(), cpu, changed(cpu, [](Target& t) { t.vector_bytes = 64, t.private_bytes = 512 << 10; })};
}

void expect_within_limits(const Recipe& recipe, const Target& target) {
  for (const Step& step : recipe.steps()) {
    EXPECT_LE(step.group_size, target.max_group_size) << recipe.describe();
    EXPECT_LE(step.local_bytes, target.local_bytes) << recipe.describe();
    EXPECT_GE(step.groups, 1);
  }
  EXPECT_TRUE(target.has_ptx || recipe.source().find("asm") == std::string::npos);
}

TEST(Planner, AnyProblemFitsAnyTarget) {
  Random random(1, "any");
  for (const Target& target : targets()) {
    for (int i = 0; i < 80; ++i) {
      const Problem problem = draw_problem(random, 24);
      SCOPED_TRACE(to_text(problem));
      const Recipe recipe = make_recipe(problem, target);
      expect_within_limits(recipe, target);
      if (problem.placement == Placement::kOutOfPlace) {
        EXPECT_THAT(recipe.source(), HasSubstr("output_buffer"));
      }
    }
  }
}

TEST(Planner, EveryLengthHasARouteOnASmallDevice) {
  std::set<std::string> solvers;
  for (std::size_t length = 1; length <= 2200; ++length) {
    const std::string route =
        outline(kSmall, {.lengths = {length}, .batch = 64, .precision = Precision::kDouble});
    solvers.insert(route.substr(0, route.find('(')));
  }
  EXPECT_THAT(solvers, ::testing::ElementsAre("bluestein", "direct", "long_bluestein", "rader", "split"));
}

TEST(Planner, CopesWithTheLeastThatOpenCLAllows) {
  const Target least = changed(kSmall, [](Target& t) { t.max_group_size = 1, t.local_bytes = 1024; });
  for (const char* text : {"f64,4096", "f64,1009", "r2c,510x77", "f64,169"}) {
    expect_within_limits(make_recipe(parse_problem(text), least), least);
  }
}

std::size_t draw_smooth(Random& random, std::size_t bits) {
  std::size_t length = 1;
  const std::size_t kinds = random.between(1, 6);
  const std::size_t first = random.below(6);
  for (const std::size_t least = draw_size(random, bits); length < least;) {
    length *= std::array<std::size_t, 6>{2, 3, 5, 7, 11, 13}.at((first + random.below(kinds)) % 6);
  }
  return length;
}

TEST(Planner, NoScratchModeDoesEverySmoothInPlaceTransform) {
  Random random(1, "no scratch");
  for (Target target : targets()) {
    target.no_scratch = true;
    for (int i = 0; i < 60; ++i) {
      Problem problem{.lengths = std::vector<std::size_t>(random.between(1, 3)),
                      .batch = random.between(1, 3)};
      problem.precision = random.pick(std::array{Precision::kSingle, Precision::kDouble});
      problem.transposed = problem.lengths.size() == 2 && random.below(4) == 0;
      for (std::size_t& length : problem.lengths) length = draw_smooth(random, 28 / problem.lengths.size());
      SCOPED_TRACE(to_text(problem));
      const Recipe recipe = make_recipe(problem, target);
      expect_within_limits(recipe, target);
      EXPECT_LE(recipe.scratch_bytes() + recipe.table_bytes(),
                std::max<std::size_t>(buffer_bytes(problem, Side::kInput) / 100, 1 << 20));
    }
  }
}

TEST(Planner, TakesFewPassesAndLittleScratch) {
  const auto recipe = [](const char* text) { return make_recipe(parse_problem(text), tuned_gpu()); };
  for (const char* text :
       {"16384,batch=4096", "4093,batch=4096", "r2c,192x108,batch=999", "c2r,1000,batch=999"}) {
    EXPECT_EQ(recipe(text).steps().size(), 1) << text;
  }
  EXPECT_EQ(recipe("1000003,batch=8").steps().size(), 3);
  EXPECT_EQ(recipe("1048576,out_of_place").scratch_bytes(), 0);
  EXPECT_EQ(recipe("1073741824").scratch_bytes(), std::size_t{8} << 30);
}

TEST(Planner, RowsThatOverlapInPlaceGoThroughScratch) {
  EXPECT_EQ(make_recipe(parse_problem("c2r,16,batch=9,in_distance=9"), kSmall).scratch_bytes(), 0);
  EXPECT_GT(make_recipe(parse_problem("c2r,16,batch=9,in_distance=8"), kSmall).scratch_bytes(), 0);
}

TEST(Planner, SpendsOneLaunchOnASmallTransform) {
  for (const char* text : {"128", "1024", "4096", "f64,1000", "r2c,2048", "64x64", "512,batch=100"}) {
    EXPECT_EQ(make_recipe(parse_problem(text), tuned_gpu()).steps().size(), 1) << text;
  }
}

TEST(Planner, FusesOnlyLargeProblemsOnAKnownDevice) {
  const Problem large = parse_problem("512x512,batch=256");
  EXPECT_THAT(make_recipe(large, tuned_gpu()).source(), HasSubstr("clproof_await"));
  EXPECT_THAT(make_recipe(large, kSmall).source(), Not(HasSubstr("clproof_await")));
  EXPECT_THAT(make_recipe(parse_problem("512x512"), tuned_gpu()).source(), Not(HasSubstr("clproof_await")));
}

TEST(Planner, CountsInSixtyFourBitsOnlyWhereItMust) {
  const Target narrow = changed(kSmall, [](Target& t) { t.has_int64 = false; });
  EXPECT_NO_THROW(make_recipe(parse_problem("1024,batch=1048576"), narrow));
  EXPECT_THAT([&] { make_recipe(parse_problem("1024,batch=8388608"), narrow); },
              IsRefused(ErrorKind::kUnsupported, "64-bit"));
}

TEST(Planner, SaysWhatTheDeviceLacks) {
  const auto planning = [](const std::string& text, const Target& target) {
    return [=] { make_recipe(parse_problem(text), target); };
  };
  EXPECT_THAT(planning("f64,8", {.has_double = false}), IsRefused(ErrorKind::kUnsupported, "cl_khr_fp64"));
  EXPECT_THAT(planning("8,pre=f:16384:x", {}), IsRefused(ErrorKind::kUnsupported, "local memory"));
  EXPECT_THAT(planning("4503599627370449", {}), IsRefused(ErrorKind::kTooLarge, "the input"));
  EXPECT_THAT(planning("100000007", {}), IsRefused(ErrorKind::kTooLarge, "the scratch buffer"));
  EXPECT_THAT(planning("1000003", {.no_scratch = true}), IsRefused(ErrorKind::kNeedsScratch, "no-scratch"));
}

}  // namespace
}  // namespace clproof::fft
