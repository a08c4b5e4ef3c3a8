#include "suite/features.hpp"

#include <algorithm>
#include <bit>

#include "checks/callbacks.hpp"
#include "checks/lengths.hpp"

namespace clproof::fft_checks {
namespace {

enum Shape : std::size_t { kTiny, kPowerOfTwo, kMixed, kPrime, kRough, kLong, k2D, kTransposed, k3D };
enum Kind : std::size_t { kForward, kBackward, kFromReal, kToReal };
enum Spacing : std::size_t { kPacked, kPadded, kSpread, kBatchFastest };

// Bits of a value of kPlanar or kCallbacks.
constexpr std::size_t kOnInput = 1;
constexpr std::size_t kOnOutput = 2;
constexpr std::size_t kOnBoth = kOnInput | kOnOutput;

constexpr std::size_t kLeastLongLength = 17000;  // beyond what most devices do in one kernel

// About log-uniform, from integers alone, so that every platform draws the same.
std::size_t draw_size(std::size_t least, std::size_t most, Random& random) {
  const std::size_t top = std::size_t{1} << random.between(std::bit_width(least), std::bit_width(most));
  return random.between(std::max(least, top / 2), std::min(most, top - 1));
}

std::size_t next_length(std::size_t from, bool (*wanted)(std::size_t)) {
  while (!wanted(from)) ++from;
  return from;
}

// Of any kind, but mostly with small factors, as in practice.
std::size_t draw_axis(std::size_t least, std::size_t most, Random& random) {
  const std::size_t size = draw_size(least, most, random);
  return random.below(4) == 0 ? size : next_length(size, is_smooth);
}

std::vector<std::size_t> draw_lengths(std::size_t shape, std::size_t most_points, Random& random) {
  const std::size_t most_short = std::max<std::size_t>(most_points / 64, 64);
  const auto axis_of_rank = [&](std::size_t rank) {
    return draw_axis(2, std::size_t{1} << std::bit_width(most_points) / rank, random);
  };
  switch (shape) {
    case kTiny:
      return {random.between(2, 13)};
    case kPowerOfTwo:
      return {std::bit_floor(draw_size(16, most_short, random))};
    case kMixed:
      return {next_length(draw_size(18, most_short, random), is_smooth)};
    case kPrime:
      return {next_length(draw_size(17, most_short, random), is_prime)};
    case kRough:
      return {next_length(draw_size(34, most_short, random),
                          [](std::size_t length) { return !is_smooth(length) && !is_prime(length); })};
    case kLong:
      return {draw_axis(kLeastLongLength, std::max(most_points, kLeastLongLength), random)};
    case k3D:
      return {axis_of_rank(3), axis_of_rank(3), axis_of_rank(3)};
    default:
      return {axis_of_rank(2), axis_of_rank(2)};
  }
}

fft::Format format_of(const Choice& choice, std::size_t side) {
  const bool planar = (choice[kPlanar] & side) != 0;
  if (choice[kKind] < kFromReal) return planar ? fft::Format::kPlanar : fft::Format::kInterleaved;
  if ((choice[kKind] == kFromReal) == (side == kOnInput)) return fft::Format::kReal;
  return planar ? fft::Format::kHermitianPlanar : fft::Format::kHermitianInterleaved;
}

// In place, both sides get the same addresses as far as their formats allow. Out of place, they get different
// strides and offsets.
fft::Layout lay_out(const Choice& choice, const fft::Problem& problem, std::size_t side) {
  fft::Layout layout{format_of(choice, side)};
  const bool is_apart = side == kOnOutput && !is_in_place(problem);
  const bool is_padded_real = layout.format == fft::Format::kReal && is_in_place(problem);
  const std::size_t unit = is_padded_real ? 2 : 1;
  layout.offset = choice[kOffset] * (is_apart ? 12 : 7) * unit;
  if (choice[kSpacing] == kPacked) return layout;

  std::vector<std::size_t> counts = problem.lengths;
  if (fft::is_hermitian(layout.format) || is_padded_real) counts[0] = (1 + counts[0] / 2) * unit;
  if (side == kOnOutput && problem.transposed) std::swap(counts[0], counts[1]);
  const std::size_t padding = choice[kSpacing] == kPadded ? (is_apart ? 5 : 3) * unit : 0;
  std::size_t stride = choice[kSpacing] == kSpread ? (is_apart ? 3 : 2) : 1;
  if (choice[kSpacing] == kBatchFastest) stride = problem.batch;
  for (const std::size_t count : counts) {
    layout.strides.push_back(stride);
    stride = stride * count + padding;
  }
  layout.distance = choice[kSpacing] == kBatchFastest ? 1 : stride;
  return layout;
}

}  // namespace

bool is_possible(const Choice& choice) {
  const std::size_t planar = choice[kPlanar];
  if (choice[kKind] == kFromReal && (planar & kOnInput) != 0) return false;
  if (choice[kKind] == kToReal && (planar & kOnOutput) != 0) return false;
  return choice[kPlacement] == 1 || planar == 0 || planar == kOnBoth;
}

Trial draw_trial(const Choice& choice, std::size_t most_points, Random& random) {
  fft::Problem problem{.lengths = draw_lengths(choice[kShape], most_points, random),
                       .precision = static_cast<fft::Precision>(choice[kPrecision]),
                       .direction = choice[kKind] == kBackward
                                        ? fft::GivenDirection(fft::Direction::kBackward)
                                        : fft::GivenDirection(),
                       .placement = static_cast<fft::Placement>(choice[kPlacement]),
                       .scale = choice[kScale] == 0 ? 1 : -0.375,
                       .transposed = choice[kShape] == kTransposed};
  if (choice[kBatch] == 1) problem.batch = random.between(2, 4);
  if (choice[kBatch] == 2) {
    problem.batch = random.between(5, std::clamp<std::size_t>(2 * most_points / points_of(problem), 5, 300));
  }
  problem.input = lay_out(choice, problem, kOnInput);
  problem.output = lay_out(choice, problem, kOnOutput);
  const bool local_memory = choice[kCallbacks] == kOnBoth;
  if ((choice[kCallbacks] & kOnInput) != 0)
    problem.pre = counting_callback(CallbackKind::kPre, problem, local_memory);
  if ((choice[kCallbacks] & kOnOutput) != 0) {
    problem.post = counting_callback(CallbackKind::kPost, problem, local_memory);
  }
  return {problem, {choice[kSchedule] == 0 ? fft::Schedule::kAuto : fft::Schedule::kGpu}};
}

}  // namespace clproof::fft_checks
