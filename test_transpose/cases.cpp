#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "callbacks.hpp"
#include "check.hpp"
#include "element_types.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"

namespace clproof::transpose_checks {
namespace {

using fft::Format;
using enum Tier;

enum Feature : unsigned {
  kGaps = 1,  // an offset, room between the matrices, and padded rows where they are allowed
  kOutOfPlace = 2,
  kTwiddles = 4,
  kBackwardTwiddles = 8,
  kPre = 16,
  kPost = 32,
  kLocalCallbacks = 64,
  kNoScratch = 128,
  kGpuSchedule = 256,  // so that barriers are tested on a CPU too
};
constexpr unsigned kFused = kTwiddles | kPre | kPost;

struct Row {
  std::string_view group;
  std::size_t rows;
  std::size_t columns;
  std::size_t batch;
  Type type;
  unsigned features = 0;
  Tier tier = kQuick;
};

// Beyond 1 MiB, sides with no large common factor take slabs or the general route.
constexpr std::array kRows = std::to_array<Row>({
    {"square", 8, 8, 1000, kFloat, kGpuSchedule},
    {"square", 197, 197, 3, kFloat},
    {"square", 256, 256, 3, kFloat2, kGpuSchedule},
    {"square", 130, 130, 2, kDouble2, kGaps},
    {"square", 321, 321, 2, kPlanarFloat, kGaps | kGpuSchedule},
    {"square", 31, 31, 5, kDouble, kGaps, kStandard},
    {"square", 4097, 4097, 1, kDouble, 0, kStandard},
    {"square", 6001, 6001, 1, kFloat, kGaps | kGpuSchedule, kStandard},
    {"square", 8192, 8192, 1, kFloat, 0, kStandard},
    {"small_matrix", 5, 7, 1001, kDouble, kGaps},
    {"small_matrix", 63, 64, 3, kFloat, kGpuSchedule},
    {"small_matrix", 211, 307, 1, kFloat2},
    {"ratio", 512, 1024, 2, kFloat, kGpuSchedule},
    {"ratio", 729, 2187, 2, kFloat2},
    {"ratio", 625, 1875, 3, kPlanarFloat, kGaps},
    {"ratio", 1500, 300, 1, kDouble},
    {"ratio", 100, 1000, 1, kPlanarDouble, kNoScratch},
    {"ratio", 600, 1000, 1, kFloat, 0, kStandard},
    {"ratio", 6000, 200, 2, kFloat2, 0, kStandard},
    {"ratio", 2187, 729, 3, kDouble2, 0, kStandard},
    {"ratio", 1875, 625, 3, kDouble2, 0, kStandard},
    {"ratio", 4096, 8192, 1, kFloat2, kNoScratch, kStandard},
    {"ratio", 2000, 20000, 1, kFloat, 0, kStandard},
    {"coprime", 601, 1009, 2, kFloat},
    {"coprime", 1009, 401, 1, kFloat2, kGaps | kGpuSchedule},
    {"coprime", 4093, 4099, 1, kDouble2, 0, kStandard},
    {"coprime", 8191, 8209, 1, kFloat, kNoScratch, kStandard},
    {"coprime", 10007, 5003, 1, kPlanarFloat, 0, kStandard},
    {"near_square", 1024, 1023, 1, kFloat, 0, kStandard},
    {"near_square", 8191, 8192, 1, kFloat, 0, kStandard},
    {"small_factor", 606, 1002, 1, kFloat},
    {"small_factor", 8198, 6002, 1, kFloat, 0, kStandard},
    {"small_factor", 3003, 5001, 2, kDouble2, kGaps, kStandard},
    {"thin", 1, 1000, 3, kFloat},
    {"thin", 1000, 1, 3, kFloat2, kPre | kPost},
    {"thin", 3, 100003, 2, kFloat2},
    {"thin", 300007, 7, 1, kFloat, kGpuSchedule},
    {"thin", 5, 1000003, 1, kDouble, kNoScratch},
    {"thin", 7, 100000, 2, kFloat, kGaps | kPre | kNoScratch},
    {"thin", 30011, 13, 2, kPlanarFloat, kGaps | kFused | kNoScratch},
    {"thin", 13, 30011, 2, kFloat2, kFused | kNoScratch | kGpuSchedule},
    {"thin", 101, 300007, 1, kFloat, 0, kStandard},
    {"thin", 307, 100001, 1, kFloat, kGpuSchedule, kStandard},
    {"thin", 100001, 151, 2, kFloat2, kFused | kLocalCallbacks | kGpuSchedule, kStandard},
    {"thin", 4000000, 6, 1, kFloat, kNoScratch, kStandard},
    {"long_lines", 15013, 14341, 1, kDouble2, 0, kFull},
    {"huge_matrix", 65537, 65539, 1, kFloat, 0, kFull},
    {"across", 197, 333, 3, kFloat, kOutOfPlace | kGaps | kGpuSchedule},
    {"across", 5000, 3, 2, kPlanarDouble, kOutOfPlace},
    {"across", 3, 4, 999, kFloat2, kOutOfPlace | kGaps, kStandard},
    {"across", 4096, 6000, 1, kFloat2, kOutOfPlace, kStandard},
    {"fused", 243, 729, 2, kFloat2, kTwiddles},
    {"fused", 200, 200, 2, kPlanarDouble, kBackwardTwiddles | kGaps},
    {"fused", 729, 2187, 1, kDouble2, kTwiddles | kNoScratch, kStandard},
    {"fused", 125, 625, 2, kPlanarFloat, kPre | kPost | kGaps},
    {"fused", 601, 701, 1, kFloat, kPre | kPost},
    {"fused", 150, 150, 2, kFloat2, kFused | kLocalCallbacks | kGpuSchedule},
    {"fused", 70, 90, 2, kDouble2, kFused | kOutOfPlace | kGaps},
    {"fused", 625, 1875, 3, kFloat2, kFused, kStandard},
    {"fused", 4099, 4093, 1, kFloat2, kFused | kLocalCallbacks, kStandard},
});

void check_row(CaseContext& context, const Row& row, PlanChoices choices = {}) {
  const auto has = [&row](unsigned feature) { return (row.features & feature) != 0; };
  fft::TransposeProblem problem{row.rows, row.columns, row.batch, row.type.precision, row.type.format};
  if (has(kOutOfPlace)) problem.placement = fft::Placement::kOutOfPlace;
  if (has(kGaps)) {
    const std::size_t pitch = row.columns + (has(kOutOfPlace) || row.rows == row.columns ? 3 : 0);
    problem.input = {pitch, pitch * row.rows + 5, 7};
    if (has(kOutOfPlace)) problem.output = {.pitch = row.rows + 2, .offset = 1};
  }
  if (has(kTwiddles | kBackwardTwiddles) && problem.format != Format::kReal) {
    problem.twiddle = has(kTwiddles) ? fft::Direction::kForward : fft::Direction::kBackward;
  }
  if (has(kPre)) problem.pre = weighting_callback(End::kPre, problem, has(kLocalCallbacks));
  if (has(kPost)) problem.post = weighting_callback(End::kPost, problem, has(kLocalCallbacks));
  if (has(kGpuSchedule)) choices.schedule = fft::Schedule::kGpu;
  if (has(kNoScratch)) choices.no_scratch = true;
  check(context, problem, choices, !has(kNoScratch));
}

// Tuned kernels differ only in the local memory that they take, so the quick tier has a tuned case only for
// long lines.
void add(Registry& registry, const Row& row) {
  Case test{.name = fmt::format("{}.{}x{}_{}", row.group, row.rows, row.columns, row.type.name),
            .run = [row](CaseContext& context) { check_row(context, row); },
            .tier = row.tier,
            .exclusive = row.tier == kFull};
  test.expected_seconds = [row] {
    return 1 + 6e-8 * static_cast<double>(row.rows * row.columns * row.batch);
  };
  add_portable_and_tuned(registry, test, row.group == "coprime" ? kQuick : kStandard);
}

// Every shape up to 64 x 64, with each row count as a case. The types take turns.
void add_all_small_shapes(Registry& registry) {
  constexpr std::size_t kLongest = 64;
  for (std::size_t rows = 1; rows <= kLongest; ++rows) {
    const auto check_all = [rows](CaseContext& context) {
      const std::size_t types = context.device.facts.has_int64() ? kTypes.size() : 3;
      for (std::size_t columns = 1; columns <= kLongest && !context.findings.failed(); ++columns) {
        check_row(context, {"", rows, columns, 3, kTypes.at((rows + columns) % types)});
        context.progress(static_cast<double>(columns) / kLongest);
      }
      if (!context.findings.failed()) context.findings.subject = fmt::format("{} x 1 to 64", rows);
    };
    registry.add({fmt::format("all_shapes.rows_{:02}", rows), check_all, kStandard});
  }
}

void add_permutations(Registry& registry) {
  struct Volume {
    std::array<std::size_t, 3> lengths;
    std::size_t batch;
    Type type;
    Tier tier;
  };
  for (const Volume& volume :
       {Volume{{7, 101, 211}, 2, kFloat, kQuick}, Volume{{48, 35, 20}, 2, kPlanarFloat, kStandard},
        Volume{{101, 103, 107}, 1, kDouble2, kStandard}, Volume{{256, 192, 160}, 1, kFloat2, kStandard}}) {
    std::array<std::size_t, 3> order{0, 1, 2};
    do {
      const fft::PermuteProblem problem{volume.lengths, order, volume.batch, volume.type.precision,
                                        volume.type.format};
      const auto [x, y, z] = volume.lengths;
      // The order 0 2 1 moves whole rows, if they are long enough.
      const bool moves_rows = x == 48 && order == std::array<std::size_t, 3>{0, 2, 1};
      add_portable_and_tuned(registry,
                             {fmt::format("permute.{}x{}x{}_{}_to_{}{}{}", x, y, z, volume.type.name,
                                          order[0], order[1], order[2]),
                              [problem](CaseContext& context) { check(context, problem, {}); },
                              moves_rows ? kQuick : volume.tier},
                             kStandard);
    } while (std::ranges::next_permutation(order).found);
  }
}

// Sides of any order of magnitude, which often share a factor.
Row draw_row(const CaseContext& context) {
  constexpr std::size_t kMostElements = 1'500'000;
  Random random = context.random("problem");
  const auto up_to = [&](std::size_t most) {
    return random.between(1, std::max<std::size_t>(most >> random.below(8), 1));
  };
  const std::size_t factor = random.below(2) == 0 ? 1 : up_to(400);
  Row row{"", factor * up_to(4000 / factor), 0, random.between(1, 3), random.pick(kTypes)};
  row.columns =
      factor * random.between(1, std::max<std::size_t>(kMostElements / row.batch / row.rows / factor, 1));
  if (random.below(2) == 0) std::swap(row.rows, row.columns);
  for (const unsigned feature : {kGaps, kOutOfPlace, kTwiddles, kPre, kPost, kLocalCallbacks, kGpuSchedule}) {
    if (random.below(5) == 0) row.features |= feature;
  }
  return row;
}

void check_random_row(CaseContext& context) {
  check_row(context, draw_row(context));
}

// One problem in five is a permutation.
void check_random_plan(CaseContext& context, const PlanChoices& choices, Tier /*tier*/) {
  Row row = draw_row(context);
  row.features &= ~kGpuSchedule;
  Random random = context.random("permutation");
  if (random.below(5) != 0) return check_row(context, row, choices);

  fft::PermuteProblem problem{.batch = row.batch, .precision = row.type.precision, .format = row.type.format};
  for (std::size_t& length : problem.lengths) length = random.between(2, 100);
  for (std::size_t steps = random.between(1, 5); steps > 0; --steps)
    std::ranges::next_permutation(problem.order);
  check(context, problem, choices);
}

}  // namespace

void add_usual_cases(Registry& registry) {
  for (const Row& row : kRows) add(registry, row);
  add_permutations(registry);
  for (std::size_t slot = 0; slot < 400; ++slot) {
    const Tier later = slot < 100 ? kStandard : kFull;
    add_portable_and_tuned(
        registry, {fmt::format("random_shape.{:03}", slot), check_random_row, slot < 3 ? kQuick : later},
        kStandard);
  }
  add_random_plan_cases(registry, {.quick = 4, .standard = 60, .full = 400}, check_random_plan);
  add_all_small_shapes(registry);
}

}  // namespace clproof::transpose_checks
