#include "planner/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "planner/variation.hpp"
#include "solvers/catalog.hpp"
#include "tests/drawn_problem.hpp"
#include "tests/invented_devices.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::size_t kPlenty = std::size_t{1} << 44;
const Target kSmall{.max_allocation_bytes = kPlenty, .global_bytes = 8 * kPlenty};

Target changed(Target target, const std::function<void(Target&)>& change) {
  change(target);
  return target;
}

Target tuned_gpu() {
  return invented_devices().front().target;
}

std::vector<Target> targets() {
  const Target cpu = changed(kSmall, [](Target& t) { t.schedule = Schedule::kCpu; });
  return {
      kSmall,
      changed(kSmall, [](Target& t) { t.max_group_size = 256, t.local_bytes = 65536, t.compute_units = 60; }),
      tuned_gpu(), cpu,
      changed(cpu, [](Target& t) { t.vector_bytes = 64, t.profile = large_stack_profile(); })};
}

void expect_within_limits(const Recipe& recipe, const Target& target) {
  for (const Step& step : recipe.steps()) {
    EXPECT_LE(step.group_size, target.max_group_size) << recipe.describe();
    EXPECT_LE(step.local_bytes, target.local_bytes) << recipe.describe();
    EXPECT_GE(step.groups, 1);
  }
  EXPECT_TRUE(target.profile.has_ptx || recipe.source().find("asm") == std::string::npos);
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

Target gpu_of(cl_uint vendor_id, const char* name, std::size_t units, std::size_t local_kib) {
  return make_target({.name = name,
                      .vendor_id = vendor_id,
                      .type = CL_DEVICE_TYPE_GPU,
                      .double_config = 1,
                      .compute_units = units,
                      .max_work_group_size = 256,
                      .max_work_item_sizes = {256},
                      .local_memory_bytes = local_kib << 10,
                      .global_memory_bytes = 8 * kPlenty,
                      .max_allocation_bytes = kPlenty},
                     {.no_scratch = false, .cache = nullptr});
}

TEST(Planner, TheGpusOfOtherVendorsGetStartingProfiles) {
  const std::vector<std::tuple<Target, const char*, std::size_t>> gpus{
      {gpu_of(0x1002, "gfx1030", 36, 64), "AMD RDNA (unmeasured)", 36},
      {gpu_of(0x1002, "gfx90a:sramecc+:xnack-", 110, 64), "AMD GCN and CDNA (unmeasured)", 110},
      {gpu_of(0x8086, "Intel(R) Iris(R) Xe Graphics", 96, 64), "Intel Xe (unmeasured)", 6},
      {gpu_of(0xa8670000, "Mali-G610 r0p0", 4, 32), "Arm Mali (unmeasured)", 4},
      {gpu_of(0x5143, "QUALCOMM Adreno(TM)", 4, 32), "portable", 4}};
  Random random(1, "families");
  for (const auto& [target, name, cores] : gpus) {
    EXPECT_EQ(target.profile.name, name);
    EXPECT_EQ(target.compute_units, cores);
    EXPECT_FALSE(target.tuned);
    for (int i = 0; i < 40; ++i) {
      const Problem problem = draw_problem(random, 24);
      SCOPED_TRACE(to_text(problem));
      expect_within_limits(make_recipe(problem, target), target);
    }
  }
}

TEST(Planner, EveryLengthHasASolverOnASmallDevice) {
  std::set<std::string> solvers;
  for (std::size_t length = 1; length <= 2200; ++length) {
    const Problem problem{.lengths = {length}, .batch = 64, .precision = Precision::kDouble};
    solvers.insert(decide(operation_of(problem), kSmall).parts.at(0).solver);
  }
  EXPECT_THAT(solvers,
              ::testing::ElementsAre("bluestein", "direct", "long_bluestein", "nested", "rader", "split"));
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

// Several passes through scratch would be quicker for some of these.
TEST(Planner, TakesOneKernelForRealLinesWhereScratchIsShort) {
  const Target frugal = changed(tuned_gpu(), [](Target& t) { t.no_scratch = true; });
  for (const char* kind : {"r2c", "c2r", "dct2"}) {
    for (const char* size : {"f32,32768", "f32,15625", "f32,19683", "f64,16384", "f64,6561"}) {
      for (const char* batch : {"12", "40", "2000"}) {
        const std::string text = fmt::format("{},{},batch={}", kind, size, batch);
        EXPECT_EQ(make_recipe(parse_any_problem(text), frugal).scratch_bytes(), 0) << text;
      }
    }
  }
  const Target full = changed(tuned_gpu(), [](Target& t) { t.max_allocation_bytes = std::size_t{1} << 30; });
  EXPECT_EQ(make_recipe(parse_problem("r2c,15625,batch=17150"), full).scratch_bytes(), 0);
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

// Nothing builds its kernels.
Target chaining_gpu() {
  return changed(tuned_gpu(), [](Target& t) {
    t.profile.chains = {.most_groups = 2048, .even_bytes = 5 << 20, .slowdown = 1};
  });
}

TEST(Planner, SpendsOneLaunchOnASmallTransform) {
  for (const char* text : {"128", "1024", "4096", "f64,1000", "r2c,2048", "64x64", "512,batch=100"})
    EXPECT_EQ(make_recipe(parse_problem(text), tuned_gpu()).steps().size(), 1) << text;
  for (const char* text : {"65536", "10007", "r2c,100000", "256x256"})
    EXPECT_EQ(make_recipe(parse_problem(text), chaining_gpu()).steps().size(), 1) << text;
}

TEST(Planner, ChainsNoKernelThatHasFlagsOfItsOwn) {
  const auto steps = [](const char* decision) {
    return make_recipe(parse_problem("64x64x64"), chaining_gpu(), {.cache = nullptr, .decision = decision})
        .steps()
        .size();
  };
  EXPECT_EQ(steps("chained(axes(fused=no,fused=no))"), 1);
  EXPECT_EQ(steps("chained(axes(fused=yes))"), 2);
}

TEST(Planner, ReadsAheadOnlyWhereLargeTilesHaveDenseInput) {
  const auto reads_ahead = [](const char* text) {
    return make_recipe(parse_any_problem(text), tuned_gpu()).source().find("clproof_read_ahead") !=
           std::string::npos;
  };
  EXPECT_TRUE(reads_ahead("15000,batch=999"));
  EXPECT_FALSE(reads_ahead("1500,batch=9999"));
  EXPECT_FALSE(reads_ahead("15000,batch=999,in_strides=2"));
}

TEST(Planner, TakesALineOfUpToTwiceItsLocalMemoryInOneKernel) {
  const Target portable = invented_devices().at(1).target;
  EXPECT_EQ(make_recipe(parse_problem("8192,batch=999"), portable).steps().size(), 1);
  EXPECT_EQ(make_recipe(parse_problem("16384,batch=999"), portable).steps().size(), 2);
}

TEST(Planner, TakesScratchForALargeArrayOnlyWhereThereIsPlenty) {
  const Problem volume = parse_problem("256x256x256,batch=4");
  const std::size_t bytes = buffer_bytes(volume, Side::kInput);
  EXPECT_EQ(make_recipe(volume, tuned_gpu()).scratch_bytes(), bytes);
  const Target full = changed(tuned_gpu(), [&](Target& t) { t.global_bytes = 8 * bytes; });
  EXPECT_LT(make_recipe(volume, full).scratch_bytes(), bytes / 1000);
}

TEST(Variations, GiveNoKernelsTwice) {
  const Operation operation = operation_of(parse_any_problem("512x512,batch=256"));
  const Target target = tuned_gpu();
  Variations variations(operation, target);
  std::set<std::string> sources{make_recipe(operation, target).source()};
  for (int i = 0; i < 12; ++i) {
    const std::string decision = variations.next(decide(operation, target)).value_or("");
    EXPECT_TRUE(
        sources.insert(make_recipe(operation, target, {.cache = nullptr, .decision = decision}).source())
            .second)
        << decision;
  }
}

TEST(Planner, FusesOnlyLargeProblemsOnAKnownDevice) {
  const Problem large = parse_problem("512x512,batch=256");
  EXPECT_THAT(make_recipe(large, tuned_gpu()).source(), HasSubstr("clproof_await"));
  EXPECT_THAT(make_recipe(large, kSmall).source(), Not(HasSubstr("clproof_await")));
  EXPECT_THAT(make_recipe(parse_problem("512x512,batch=4"), tuned_gpu()).source(),
              Not(HasSubstr("clproof_await")));
}

// The window leaves one row in each plane, so the two rows of a pair lie in different planes.
TEST(Planner, FusesNoPassesWhoseLinesCrossUnits) {
  const AnyProblem problem = parse_any_problem("r2c,f32,shape=16x8x15,out_of_place,in_extents=16x1x15");
  for (const InventedDevice& device : invented_devices()) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Recipe recipe = make_recipe(
          problem, device.target, {.cache = nullptr, .decision = "axes(real_pairs)", .random_seed = seed});
      const auto reads_input = [](const Step& step) {
        return step.parameters.find("input_buffer") != std::string::npos;
      };
      const auto first = std::ranges::find_if(recipe.steps(), reads_input);
      ASSERT_NE(first, recipe.steps().end()) << recipe.decision();
      EXPECT_THAT(first->description, Not(HasSubstr("from the cache"))) << recipe.decision();
    }
  }
}

TEST(Planner, CountsInSixtyFourBitsOnlyWhereItMust) {
  const Target narrow = changed(kSmall, [](Target& t) { t.has_int64 = false; });
  EXPECT_NO_THROW(make_recipe(parse_problem("1024,batch=1048576"), narrow));
  EXPECT_THAT([&] { make_recipe(parse_problem("1024,batch=8388608"), narrow); },
              IsRefused(ErrorKind::kUnsupported, "64-bit"));
}

// Every solver takes part, and plans that would lose keep to the device's limits too.
TEST(Planner, ChanceReachesEverySolverAndItsDecisionsReplay) {
  Random random(1, "chance");
  std::set<std::string> unused;
  for (const Solver& solver : all_solvers()) unused.emplace(solver.name);
  const std::function<void(const Decision&)> note = [&](const Decision& decision) {
    unused.erase(decision.solver);
    for (const Decision& part : decision.parts) note(part);
  };
  const auto check = [&](const AnyProblem& problem, const Target& target, std::uint64_t seed) {
    SCOPED_TRACE(to_text(problem));
    const Recipe recipe = make_recipe(problem, target, {.cache = nullptr, .random_seed = seed});
    expect_within_limits(recipe, target);
    note(parse_decision(recipe.decision()));
    const Recipe again = make_recipe(problem, target, {.cache = nullptr, .decision = recipe.decision()});
    EXPECT_EQ(again.decision(), recipe.decision());
    EXPECT_TRUE(again.source() == recipe.source()) << recipe.decision();
  };
  for (const Target& target : targets()) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) check(draw_any_problem(random, 15), target, seed);
  }
  const Target frugal = changed(kSmall, [](Target& t) { t.no_scratch = true; });
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    check(parse_any_problem("300x200,transposed"), frugal, seed);
    check(parse_any_problem("100000"), frugal, seed);
    check(parse_any_problem("256x256"), chaining_gpu(), seed);
    for (const char* text : {"r2c,8x8", "4x4x4", "64x256", "74", "dct2,16", "dct4,16", "dst1,9",
                             "transpose_complex,48x80", "transpose,40x40", "permute,20x5x7,order=0x2x1",
                             "convolve,shape=64", "convolve,shape=45", "convolve_complex,shape=64"})
      check(parse_any_problem(text), kSmall, seed);
  }
  EXPECT_THAT(unused, ::testing::IsEmpty());
}

TEST(Planner, ChanceFollowsItsSeed) {
  const auto decision = [](std::uint64_t seed) {
    return to_text(
        decide(operation_of(parse_problem("360x64")), kSmall, {.cache = nullptr, .random_seed = seed}));
  };
  EXPECT_EQ(decision(1), decision(1));
  EXPECT_NE(decision(1), decision(2));
}

TEST(Planner, APartialDecisionLeavesTheRestToTheModel) {
  const auto decision = [](const std::string& forced) {
    return decide(operation_of(parse_problem("1024,batch=64")), kSmall,
                  {.cache = nullptr, .decision = forced});
  };
  EXPECT_EQ(outline(decision("")), "axes(direct)");
  EXPECT_EQ(decision("axes"), decision(""));
  EXPECT_THAT(to_text(decision("axes(split(across=16))")),
              ::testing::StartsWith("axes(split(across=16,direct("));
  EXPECT_THAT(to_text(decision("axes( direct(radices = 16x16x4) )")), HasSubstr("radices=16x16x4,tile="));

  const std::vector<std::pair<std::string, std::string>> wrong{
      {"axes(rader)", "'rader' is not among the candidates: direct split"},
      {"axes(split(across=7))", "'split(across=7)' is not among the candidates: split(across="},
      {"axes(direct(radices=32x32))", "'radices=32x32' is not among the candidates: "},
      {"axes(split(direct(tile=999x1)))", "'tile=999x1' is not among"},
      {"axes(direct(fused=yes))", "'direct' has no use for fused=yes"},
      {"axes(direct,direct)", "'axes' has only 1 parts"},
      {"axes(direct", "needs ',' or ')' at character 12"}};
  for (const auto& entry : wrong)
    EXPECT_THAT([&] { decision(entry.first); }, IsRefused(ErrorKind::kInvalidProblem, entry.second));
}

TEST(Planner, VariationsAreNewAndValid) {
  const Operation operation = operation_of(parse_problem("r2c,6000x12"));
  const Target target = tuned_gpu();
  const Decision best = decide(operation, target);
  Variations variations(operation, target);
  std::set<std::string> decisions{to_text(best)};
  for (int i = 0; i < 20; ++i) {
    const std::string decision = variations.next(best).value();
    EXPECT_TRUE(decisions.insert(decision).second) << decision;
    expect_within_limits(make_recipe(operation, target, {.cache = nullptr, .decision = decision}), target);
  }
}

TEST(Planner, HidesTheBoundsOfLoopsThatBranchWhereTheProfileSays) {
  Target target = changed(kSmall, [](Target& t) { t.schedule = Schedule::kCpu; });
  const AnyProblem problem = parse_any_problem("dst2,100,batch=43,orthonormal");
  EXPECT_THAT(make_recipe(problem, target).source(), Not(HasSubstr("volatile")));
  target.profile.hides_loop_bounds = true;
  EXPECT_THAT(make_recipe(problem, target).source(),
              ::testing::ContainsRegex("volatile uint i_[0-9]+_end = 26u; for"));
}

TEST(Planner, TheProfileDecides) {
  const Problem problem = parse_problem("4096");
  const Target cheap_launches = changed(tuned_gpu(), [](Target& t) { t.profile.gpu.launch_bytes = 0; });
  EXPECT_EQ(outline(decide(operation_of(problem), tuned_gpu())), "axes(direct)");
  EXPECT_THAT(outline(decide(operation_of(problem), cheap_launches)), HasSubstr("split"));
}

TEST(Planner, BadDctsAreRefusedWithTheirCause) {
  const auto expect_refusal = [](const AnyProblem& problem, const char* cause, const Target& target = {}) {
    EXPECT_THAT([&] { make_recipe(problem, target); }, ::testing::ThrowsMessage<Error>(HasSubstr(cause)));
  };
  const std::vector<DctKind> second{DctKind::kDct2};
  expect_refusal(BlockDctProblem{0, 8}, "zero");
  expect_refusal(BlockDctProblem{.width = 16, .height = 8, .input = {.pitch = 8}}, "pitch of 8");
  expect_refusal(BlockDctProblem{1 << 20, 1 << 20}, "allocates at most");
  expect_refusal(BlockDctProblem{8, 8, 1, Precision::kDouble}, "double precision", {.has_double = false});
  expect_refusal(DctProblem{{}, second}, "1 to 3 lengths");
  expect_refusal(DctProblem{{8}, {}}, "0 kinds");
  expect_refusal(DctProblem{{8}, {static_cast<DctKind>(8)}}, "kind");
  expect_refusal(DctProblem{{8, 1}, {DctKind::kDct1}}, "at least 2 points");
  expect_refusal(DctProblem{.lengths = {8}, .kinds = second, .input = {}}, "kReal");
  expect_refusal(DctProblem{.lengths = {8, 8}, .kinds = second, .input = {Format::kReal, {1, 7}}}, "overlap");
  expect_refusal(DctProblem{{1 << 22}, second}, "no-scratch", {.no_scratch = true});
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
