#include <fmt/format.h>

#include <array>

#include "cases.hpp"
#include "features.hpp"
#include "ieee1180.hpp"
#include "transform_checks/reference.hpp"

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

void check_row(CaseContext& context, const Row& row) {
  fft::BlockDctProblem problem{row.width, row.height, row.batch};
  if ((row.features & kInverse) != 0) problem.direction = fft::Direction::kBackward;
  if ((row.features & kGaps) != 0) {
    problem.input = {row.width + 3, (row.width + 3) * row.height + 5, 1};
    if ((row.features & kOutOfPlace) != 0) problem.output = {.pitch = row.width + 8, .offset = 2};
  }
  check_with_features(context, problem, row.features);
}

constexpr fft::BlockDctProblem kIeeeInverse{
    .width = 8, .height = 8, .batch = ieee1180::kBlocks, .direction = fft::Direction::kBackward};

// The cases of the group share one plan.
PlannedDct& ieee_inverse(CaseContext& context) {
  return context.cache.get<PlannedDct>("ieee1180", [&] { return PlannedDct(context, kIeeeInverse, {}); });
}

void judge_by_rule(CaseContext& context, const std::vector<float>& actual,
                   const std::vector<double>& reference) {
  const Grid grid = layout_of(kIeeeInverse).output;
  judge_transform<float, double>(context.findings, rule_for(kIeeeInverse, context.device.facts), actual,
                                 reference, [&](std::size_t index) { return grid.locate(index); });
}

// An inverse with half-precision constants meets the standard's limits, so the transform rule applies too.
void check_ieee(CaseContext& context, const ieee1180::PixelRange& range) {
  const std::vector<double> coefficients = ieee1180::coefficients(range);
  const auto actual =
      ieee_inverse(context).execute<float>({coefficients.begin(), coefficients.end()}, context.findings);
  const std::vector<double> reference = dct_reference(kIeeeInverse, coefficients);
  ieee1180::judge(context.findings, actual, reference);
  judge_by_rule(context, actual, reference);
}

// Against a reference of zeros, the rule passes only zeros.
void check_ieee_zeros(CaseContext& context) {
  constexpr std::size_t kSize = ieee1180::kBlocks * ieee1180::kPixels;
  judge_by_rule(context, ieee_inverse(context).execute(std::vector<float>(kSize), context.findings),
                std::vector<double>(kSize));
}

}  // namespace

// The block DCT has one kernel, so its cases have no tuned twins.
void add_block_cases(Registry& registry) {
  const auto add = [&](const std::string& group, const Row& row) {
    registry.add({fmt::format("{}.{}x{}{}", group, row.width, row.height, name_suffix(row.features)),
                  [row](CaseContext& context) { check_row(context, row); }, row.tier});
  };
  for (const Row& row : kRows) add("block", row);
  for (std::size_t rest = 1; rest < 8; ++rest) {
    for (const unsigned direction : {0U, unsigned{kInverse}})
      add("block_edges", {64 + rest, 72 - rest, 2, direction | kGaps, Tier::kStandard});
  }
  for (const auto& [low, high] : {std::pair{256, 255}, {5, 5}, {300, 300}}) {
    for (const int sign : {1, -1}) {
      registry.add({.name = fmt::format("ieee1180.range_{}_{}{}", low, high, sign < 0 ? "_negated" : ""),
                    .run = [range = ieee1180::PixelRange{low, high, sign}](
                               CaseContext& context) { check_ieee(context, range); },
                    .pack = "ieee1180"});
    }
  }
  registry.add({.name = "ieee1180.zeros", .run = check_ieee_zeros, .pack = "ieee1180"});
}

}  // namespace clproof::dct_checks
