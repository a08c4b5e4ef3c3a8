#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "cases.hpp"
#include "features.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::dct_checks {
namespace {

using fft::DctKind;
using enum DctKind;
using enum Tier;

constexpr std::array kKinds{kDct1, kDct2, kDct3, kDct4, kDst1, kDst2, kDst3, kDst4};
constexpr std::array<std::string_view, 8> kKindNames{"dct1", "dct2", "dct3", "dct4",
                                                     "dst1", "dst2", "dst3", "dst4"};
constexpr std::size_t kLargeBatchPoints = std::size_t{12} << 20;

struct Row {
  std::vector<DctKind> kinds;
  std::vector<std::size_t> lengths;
  unsigned features = 0;
};

// Between them: each kind at an even and an odd length or with both scalings, and types I and IV at a length
// where the textbook shortcuts lose three digits.
std::vector<Row> quick_rows() {
  return {
      {{kDct1}, {16385}},
      {{kDct1}, {12}, kOrthonormal | kDouble},
      {{kDct2}, {256}, kGpuSchedule | kRoundTrip},
      {{kDct2}, {45}, kOrthonormal | kGaps},
      {{kDct3}, {35}, kOrthonormal | kOutOfPlace | kGaps},
      {{kDct3}, {34}, kDouble},
      {{kDct4}, {16000}, kOutOfPlace},
      {{kDct4}, {63}, kDouble | kGpuSchedule},
      {{kDst1}, {99}, kGaps | kOrthonormal},
      {{kDst2}, {100}, kOrthonormal | kOutOfPlace},
      {{kDst3}, {48}, kOrthonormal | kGpuSchedule},
      {{kDst4}, {30}, kGaps},
      {{kDct2}, {32, 24}, kOutOfPlace | kGpuSchedule},
      {{kDst2, kDct4, kDct1}, {6, 5, 9}, kGaps | kOrthonormal},
  };
}

// Every kind gets each of these.
std::vector<Row> standard_rows() {
  return {
      {{}, {2}, kOrthonormal},
      {{}, {3}, kDouble | kRoundTrip},
      {{}, {8}, kGaps},
      {{}, {127}, kOutOfPlace | kGaps},
      {{}, {1000}, kRoundTrip},
      {{}, {1009}, kDouble | kOrthonormal},
      {{}, {1024}, kDouble | kOrthonormal | kRoundTrip},
      {{}, {15625}},
      {{}, {16000}, kDouble},
      {{}, {100003}},
      {{}, {1 << 20}, kOutOfPlace},
      {{}, {512, 512}},
      {{}, {45, 70}, kDouble | kGaps | kOutOfPlace},
      {{}, {64, 64, 64}, kOrthonormal},
      {{}, {131072}, kLargeBatch},
      {{}, {512, 512}, kLargeBatch | kOutOfPlace},
      {{}, {64, 64, 64}, kLargeBatch},
  };
}

// Strides that leave gaps between the points, the rows and the planes.
fft::Layout layout_with_gaps(const std::vector<std::size_t>& lengths, std::size_t step) {
  fft::Layout layout{.format = fft::Format::kReal, .distance = step, .offset = step + 1};
  for (const std::size_t length : lengths) {
    layout.strides.push_back(layout.distance);
    layout.distance = layout.distance * length + 1;
  }
  return layout;
}

void check_row(CaseContext& context, const Row& row, const PlanChoices& choices = {}) {
  const std::size_t points = strided_grid(row.lengths, 1).size();
  const std::size_t least = (row.features & kLargeBatch) != 0 ? kLargeBatchPoints : kLeastPointsJudged;
  fft::DctProblem problem{row.lengths, row.kinds, least / points + 3};
  problem.orthonormal = (row.features & kOrthonormal) != 0;
  if ((row.features & kGaps) != 0) {
    problem.input = layout_with_gaps(row.lengths, 2);
    if ((row.features & kOutOfPlace) != 0) problem.output = layout_with_gaps(row.lengths, 3);
  }
  check_with_features(context, problem, row.features, choices);
}

std::string_view name_of(DctKind kind) {
  return kKindNames.at(static_cast<std::size_t>(kind));
}

void add(Registry& registry, const Row& row, Tier tier, Tier tuned_tier) {
  std::string name = fmt::format("{}.", row.kinds.size() == 1 ? name_of(row.kinds[0]) : "dct_mixed");
  for (const std::size_t length : row.lengths)
    name += fmt::format("{}{}", name.ends_with('.') ? "" : "x", length);
  add_portable_and_tuned(
      registry,
      {name + name_suffix(row.features), [row](CaseContext& context) { check_row(context, row); }, tier},
      tuned_tier);
}

Row draw_row(const CaseContext& context) {
  constexpr std::array<std::size_t, 3> kLongest{40000, 400, 50};
  Random random = context.random("problem");
  Row row;
  const std::size_t rank = random.between(1, 3);
  for (std::size_t axis = 0; axis < rank; ++axis) {
    row.kinds.push_back(random.pick(kKinds));
    const std::size_t longest = std::max<std::size_t>(kLongest.at(rank - 1) >> random.below(12 / rank), 2);
    row.lengths.push_back(random.between(row.kinds.back() == kDct1 ? 2 : 1, longest));
  }
  for (const unsigned feature : {kDouble, kOutOfPlace, kGaps, kOrthonormal, kGpuSchedule}) {
    if (random.below(3) == 0) row.features |= feature;
  }
  return row;
}

void check_random_row(CaseContext& context) {
  check_row(context, draw_row(context));
}

void check_random_plan(CaseContext& context, const PlanChoices& choices, Tier /*tier*/) {
  Row row = draw_row(context);
  row.features &= ~kGpuSchedule;
  check_row(context, row, choices);
}

}  // namespace

void add_general_cases(Registry& registry) {
  for (const Row& row : quick_rows())
    add(registry, row, kQuick, row.lengths[0] >= 16000 ? kQuick : kStandard);
  for (const DctKind kind : kKinds) {
    for (Row row : standard_rows()) {
      row.kinds = {kind};
      add(registry, row, kStandard, kStandard);
    }
    for (std::size_t length = kind == kDct1 ? 2 : 1; length <= 128; ++length) {
      const Row row{{kind}, {length}, length % 3 == 1 ? kOrthonormal : 0U};
      registry.add({fmt::format("dct_lengths.{}_{:03}", name_of(kind), length),
                    [row](CaseContext& context) { check_row(context, row); },
                    length <= 5 ? kStandard : kFull});
    }
  }
  for (std::size_t slot = 0; slot < 300; ++slot) {
    add_portable_and_tuned(
        registry, {fmt::format("dct_random.{:03}", slot), check_random_row, slot < 40 ? kStandard : kFull});
  }
  add_random_plan_cases(registry, {.quick = 2, .standard = 20, .full = 200}, check_random_plan);
}

}  // namespace clproof::dct_checks
