#include <fmt/core.h>

#include <array>

#include "block_reference.hpp"
#include "cases.hpp"
#include "check.hpp"
#include "device_transform.hpp"
#include "ieee1180.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::dct_checks {
namespace {

struct Row {
  std::size_t width;
  std::size_t height;
  std::size_t batch;
  unsigned features = 0;
  Tier tier = Tier::kQuick;
};

constexpr std::array kRows = std::to_array<Row>({
    {64, 64, 3, kGpuSchedule},
    {64, 64, 3, kInverse | kOutOfPlace | kGaps},
    {320, 40, 2, kDouble | kOutOfPlace | kRoundTrip},
    {101, 67, 2, kGaps | kGpuSchedule | kRoundTrip},
    {75, 94, 2, kDouble | kInverse | kGaps},
    {5, 3, 300, kOutOfPlace},
    {1, 1, 4096, 0, Tier::kStandard},
    {1920, 1080, 2, kGaps | kRoundTrip, Tier::kStandard},
    {1001, 999, 1, kDouble | kRoundTrip, Tier::kStandard},
    {8192, 8192, 1, 0, Tier::kFull},
});

void run(CaseContext& context, const Row& row) {
  fft::BlockDctProblem problem{row.width, row.height, row.batch};
  apply_features(problem, row.features);
  if ((row.features & kInverse) != 0) problem.direction = fft::Direction::kBackward;
  if ((row.features & kGaps) != 0) {
    problem.input = {row.width + 3, (row.width + 3) * row.height + 5, 1};
    if ((row.features & kOutOfPlace) != 0) problem.output = {.pitch = row.width + 8, .offset = 2};
  }
  check(context, problem, row.features);
}

constexpr fft::BlockDctProblem kIeeeInverse{
    .width = 8, .height = 8, .batch = ieee1180::kBlocks, .direction = fft::Direction::kBackward};

// The runs share one plan.
const DeviceTransform& ieee_inverse(CaseContext& context) {
  return context.cache.get<DeviceTransform>(
      "ieee1180", [&] { return DeviceTransform(context, kIeeeInverse, library_options(context)); });
}

// An inverse with half-precision constants meets the standard's limits, so the transform rule applies too.
void run_ieee(CaseContext& context, const ieee1180::Run& run) {
  const DeviceTransform& inverse = ieee_inverse(context);
  const std::vector<double> coefficients = ieee1180::coefficients(run);
  const std::vector<float> actual = inverse.run<float>(context, {coefficients.begin(), coefficients.end()});
  const std::vector<double> reference = block_reference(kIeeeInverse, coefficients);
  ieee1180::judge(context.findings, actual, reference);
  judge_transform<float, double>(context.findings,
                                 {.lengths = {8, 8},
                                  .is_complex = false,
                                  .rounds_toward_zero = rounds_toward_zero<float>(context.device.facts)},
                                 actual, reference,
                                 [&](std::size_t index) { return inverse.output_grid().locate(index); });
}

// Against a reference of zeros, the rule passes only zeros.
void run_ieee_zeros(CaseContext& context) {
  const DeviceTransform& inverse = ieee_inverse(context);
  const std::size_t size = inverse.output_grid().size();
  judge_transform<float, double>(context.findings, {.lengths = {8, 8}, .is_complex = false},
                                 inverse.run(context, std::vector<float>(size)), std::vector<double>(size),
                                 [&](std::size_t index) { return inverse.output_grid().locate(index); });
}

}  // namespace

// The block DCT has one kernel, so its cases have no tuned twins.
void add_block_cases(Registry& registry) {
  const auto add = [&](const std::string& group, const Row& row) {
    registry.add({fmt::format("{}.{}x{}{}", group, row.width, row.height, name_suffix(row.features)),
                  [row](CaseContext& context) { run(context, row); }, row.tier});
  };
  for (const Row& row : kRows) add("block", row);
  for (std::size_t rest = 1; rest < 8; ++rest) {
    for (const unsigned direction : {0U, unsigned{kInverse}})
      add("block_edges", {64 + rest, 72 - rest, 2, direction | kGaps, Tier::kStandard});
  }
  for (const auto& [low, high] : {std::pair{256, 255}, {5, 5}, {300, 300}}) {
    for (const int sign : {1, -1}) {
      registry.add(
          {.name = fmt::format("ieee1180.range_{}_{}{}", low, high, sign < 0 ? "_negated" : ""),
           .run = [run = ieee1180::Run{low, high, sign}](CaseContext& context) { run_ieee(context, run); },
           .pack = "ieee1180"});
    }
  }
  registry.add({.name = "ieee1180.zeros", .run = run_ieee_zeros, .pack = "ieee1180"});
}

}  // namespace clproof::dct_checks
