#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "kernels/transpose/cycles.hpp"
#include "planner/planner.hpp"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const Target kSmallDevice{};
const Target kLargeGpu{.compute_units = 132,
                       .max_group_size = 1024,
                       .local_bytes = 224 << 10,
                       .max_allocation_bytes = std::size_t{1} << 32};
const Target kCpu{.schedule = Schedule::kCpu, .compute_units = 8, .local_bytes = 32 << 10};

void expect_within_limits(const Recipe& recipe, const Target& target, std::size_t data_bytes,
                          std::size_t line_bytes) {
  EXPECT_LE(recipe.scratch_bytes() + recipe.table_bytes(),
            std::max({data_bytes / 100, std::size_t{1} << 20, 4 * line_bytes}))
      << recipe.describe();
  for (const Step& step : recipe.steps()) {
    EXPECT_LE(step.local_bytes, target.local_bytes) << recipe.describe();
    EXPECT_LE(step.group_size, target.max_group_size) << recipe.describe();
  }
}

// Kernels that only save a few rows or chunks are no pass over the data.
auto passes_of(std::size_t rows, std::size_t columns, const Target& target = kLargeGpu) {
  const Recipe recipe = make_recipe(TransposeProblem{rows, columns}, target);
  return std::ranges::count_if(recipe.steps(),
                               [](const Step& step) { return !step.name.ends_with("_save"); });
}

TEST(TransposePlanning, SeededProblemsKeepToTheDeviceAndTheMemoryLimit) {
  std::mt19937 random(4);
  const auto up_to = [&](std::size_t most) {
    return 1 + random() % std::max<std::size_t>(most >> random() % 8, 1);
  };
  for (std::size_t i = 0; i < 150; ++i) {
    Target target = std::array{kSmallDevice, kLargeGpu, kCpu}.at(i % 3);
    target.max_allocation_bytes = target.global_bytes = std::size_t{1} << 34;
    const Precision precision = random() % 2 == 0 ? Precision::kSingle : Precision::kDouble;
    const std::size_t bytes = element_bytes(Format::kInterleaved, precision);
    const std::size_t factor = i % 2 == 0 ? 1 : up_to(300);
    TransposeProblem problem{factor * up_to(9000 / factor), 0, up_to(4), precision, Format::kInterleaved};
    problem.columns = factor * up_to(50'000'000 / problem.rows / factor);
    if (i % 5 == 0) problem.twiddle = Direction::kForward;
    if (i % 7 == 0) problem.placement = Placement::kOutOfPlace;
    expect_within_limits(make_recipe(problem, target), target,
                         problem.rows * problem.columns * problem.batch * bytes,
                         std::max(problem.rows, problem.columns) * bytes);

    PermuteProblem volume{
        {up_to(700), up_to(700), up_to(700)}, {0, 1, 2}, 1, precision, Format::kInterleaved};
    for (std::size_t turn = random() % 6; turn > 0; --turn) std::ranges::next_permutation(volume.order);
    const auto [x, y, z] = volume.lengths;
    expect_within_limits(make_recipe(volume, target), target, x * y * z * bytes, std::max({x, y, z}) * bytes);
  }
}

TEST(TransposePlanning, LargeMatricesTakeFewPasses) {
  EXPECT_EQ(passes_of(8192, 8192), 1);
  EXPECT_EQ(passes_of(729, 2187), 2);
  EXPECT_EQ(passes_of(30000, 3000), 2);
  EXPECT_EQ(passes_of(10000000, 3 * 7), 2);
  EXPECT_EQ(passes_of(10000019, 7), 2);
  EXPECT_EQ(passes_of(31, 4329607), 2);
  EXPECT_EQ(passes_of(10007, 26003), 2);
  EXPECT_EQ(passes_of(20011, 26003), 3);
  EXPECT_EQ(passes_of(2 * 10007, 2 * 13001), 4);
}

TEST(TransposePlanning, SlabsFillLocalMemoryAndYieldToCheaperRoutes) {
  EXPECT_EQ(passes_of(307, 437191), 2);
  EXPECT_EQ(passes_of(700, 191457), 2);
  EXPECT_EQ(passes_of(2003, 17 * 3947), 3) << "its slabs would move in runs of 17";
}

TEST(TransposePlanning, ACpuTakesSlabsEvenWithShortRuns) {
  Target target = kCpu;
  EXPECT_EQ(passes_of(307, 17 * 3947, target), 2);
  target.schedule = Schedule::kGpu;
  EXPECT_EQ(passes_of(307, 17 * 3947, target), 3);
}

TEST(TransposePlanning, OnlyLargeRaggedSquaresTakeWideTiles) {
  const auto has_wide_tiles = [](std::size_t side, const Target& target) {
    return make_recipe(TransposeProblem{side, side}, target).describe().find("tiles of 128") !=
           std::string::npos;
  };
  EXPECT_TRUE(has_wide_tiles(6001, kLargeGpu));
  EXPECT_FALSE(has_wide_tiles(8192, kLargeGpu));
  EXPECT_FALSE(has_wide_tiles(2001, kLargeGpu));
  EXPECT_FALSE(has_wide_tiles(6001, kSmallDevice));
}

TEST(TransposePlanning, MovingBitsNeedsNoDoublePrecision) {
  const Target target{.has_double = false};
  TransposeProblem problem{100, 100, 1, Precision::kDouble, Format::kInterleaved};
  EXPECT_THAT(make_recipe(problem, target).source(), ::testing::Not(HasSubstr("double")));
  problem.twiddle = Direction::kForward;
  EXPECT_THAT([&] { make_recipe(problem, target); }, ThrowsMessage<Error>(HasSubstr("double precision")));
}

TEST(TransposePlanning, BadProblemsAreRefusedWithTheirCause) {
  const auto expect_refusal = [](const auto& problem, const char* cause) {
    EXPECT_THAT([&] { make_recipe(problem, kSmallDevice); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  expect_refusal(TransposeProblem{0, 5}, "zero");
  expect_refusal(TransposeProblem{5, 5, 0}, "zero");
  expect_refusal(TransposeProblem{std::size_t{1} << 40, std::size_t{1} << 40}, "overflows");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 4, .input = {.pitch = 3}}, "pitch of 3");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 5, .input = {.pitch = 6}}, "only a square");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 5, .batch = 2, .input = {.distance = 19}}, "overlap");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 4, .output = {.offset = 1}}, "no layout of its own");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 4, .twiddle = Direction::kForward}, "complex");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 4, .format = Format::kHermitianPlanar},
                 "real, interleaved or planar");
  expect_refusal(TransposeProblem{.rows = 4, .columns = 4, .pre = Callback{"f()", "x"}}, "name");
  expect_refusal(PermuteProblem{{2, 3, 4}, {0, 1, 1}}, "once each");
  expect_refusal(PermuteProblem{{2, 0, 4}}, "zero");
}

TEST(Cycles, ChainsFillEveryPlaceOnceFromItsSource) {
  std::vector<std::uint32_t> sources(1000);
  std::iota(sources.begin(), sources.end(), 0);
  std::mt19937 random(2);
  for (std::size_t i = 1; i < 990; ++i) std::swap(sources[i], sources[random() % (i + 1)]);
  const transposes::SourceOf source_of = [&](std::uint32_t place) { return sources[place]; };
  EXPECT_FALSE(transposes::find_cycles(sources.size(), source_of, 10));
  const auto cycles = transposes::find_cycles(sources.size(), source_of, 1000).value();

  for (const std::size_t longest : {1, 7, 64, 1000}) {
    const transposes::Chains chains = transposes::cut_cycles(cycles, source_of, longest);
    EXPECT_EQ(chains.starts.size(), transposes::count_chains(cycles, longest).all);
    EXPECT_EQ(chains.sequels.size(), transposes::count_chains(cycles, longest).open);
    EXPECT_LE(std::ranges::max(chains.lengths), longest);
    std::vector<int> visits(sources.size());
    for (std::size_t chain = 0; chain < chains.starts.size(); ++chain) {
      std::uint32_t place = chains.starts[chain];
      for (std::size_t step = 0; step < chains.lengths[chain]; ++step, place = sources[place])
        ++visits[place];
      EXPECT_EQ(place, chain < chains.sequels.size() ? chains.sequels[chain] : chains.starts[chain]);
    }
    EXPECT_THAT(visits, ::testing::Each(1));
  }
}

}  // namespace
}  // namespace clproof::fft
