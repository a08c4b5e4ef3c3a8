#include "check.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "block_reference.hpp"
#include "device_transform.hpp"
#include "fftw_reference.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::dct_checks {
namespace {

using fft::BlockDctProblem;
using fft::DctKind;
using fft::DctProblem;

// What differs between the two kinds of problem.

std::vector<std::size_t> lengths_for_rule(const BlockDctProblem& /*problem*/) {
  return {8, 8};
}

std::vector<std::size_t> lengths_for_rule(const DctProblem& problem) {
  return rule_lengths(problem);
}

template <class Wider>
std::vector<Wider> reference_of(const BlockDctProblem& problem, std::vector<Wider> input) {
  return block_reference(problem, std::move(input));
}

template <class Wider>
std::vector<Wider> reference_of(const DctProblem& problem, std::vector<Wider> input) {
  return fftw_reference(problem, std::move(input));
}

// The inverse, and the factor that a round trip leaves.
std::pair<BlockDctProblem, double> inverse_of(BlockDctProblem problem) {
  const bool is_forward = problem.direction == fft::Direction::kForward;
  problem.direction = is_forward ? fft::Direction::kBackward : fft::Direction::kForward;
  return {problem, 1};
}

std::pair<DctProblem, double> inverse_of(const DctProblem& problem) {
  using enum DctKind;
  constexpr std::array kInverses{kDct1, kDct3, kDct2, kDct4, kDst1, kDst3, kDst2, kDst4};
  DctProblem inverse = problem;
  for (DctKind& kind : inverse.kinds) kind = kInverses.at(static_cast<std::size_t>(kind));
  std::size_t factor = 1;
  for (std::size_t axis = 0; axis < problem.lengths.size() && !problem.orthonormal; ++axis) {
    const DctKind kind = kind_along(problem, axis);
    factor *= rule_lengths(problem)[axis] * (kind == kDct1 || kind == kDst1 ? 1 : 2);
  }
  return {inverse, static_cast<double>(factor)};
}

// A one in each block, at each of the 64 places in turn.
std::vector<std::size_t> ones_of(const BlockDctProblem& problem, Random& /*random*/) {
  std::vector<std::size_t> ones;
  for (std::size_t image = 0; image < problem.batch; ++image) {
    for (std::size_t top = 0; top < problem.height; top += 8) {
      for (std::size_t left = 0; left < problem.width; left += 8) {
        const std::size_t y = top + ones.size() / 8 % std::min<std::size_t>(8, problem.height - top);
        const std::size_t x = left + ones.size() % std::min<std::size_t>(8, problem.width - left);
        ones.push_back((image * problem.height + y) * problem.width + x);
      }
    }
  }
  return ones;
}

// A one in each batch item: at the first point, at the last, which the types treat specially, then anywhere.
std::vector<std::size_t> ones_of(const DctProblem& problem, Random& random) {
  const std::size_t size = strided_grid(problem.lengths, 1).size();
  std::vector<std::size_t> ones;
  for (std::size_t item = 0; item < problem.batch; ++item) {
    ones.push_back(item * size + (item < 2 && problem.batch > 2 ? item * (size - 1) : random.below(size)));
  }
  return ones;
}

template <class Real, class Wider, class Problem>
void check_as(CaseContext& context, const Problem& problem, unsigned features) {
  const fft::Options options =
      library_options(context, (features & kGpuSchedule) != 0 ? fft::Schedule::kGpu : fft::Schedule::kAuto);
  const DeviceTransform transform(context, problem, options);
  const Grid& grid = transform.output_grid();
  TransformRule rule{.lengths = lengths_for_rule(problem),
                     .is_complex = false,
                     .rounds_toward_zero = rounds_toward_zero<Real>(context.device.facts)};
  const auto judge = [&](const std::string& signal, const std::vector<Real>& actual,
                         const std::vector<Wider>& reference) {
    judge_transform<Real, Wider>(context.findings, rule, actual, reference,
                                 [&](std::size_t index) { return signal + ", " + grid.locate(index); });
    context.progress(0.5);
  };
  Random random = context.random();
  std::vector<Real> input(grid.size());
  for (const std::size_t place : ones_of(problem, random)) input[place] = 1;
  judge("basis vectors", transform.run(context, input),
        reference_of<Wider>(problem, {input.begin(), input.end()}));

  std::ranges::generate(input, [&] { return random.signed_unit<Real>(); });
  const std::vector<Real> output = transform.run(context, input);
  judge("random input", output, reference_of<Wider>(problem, {input.begin(), input.end()}));
  if ((features & kRoundTrip) == 0) return;

  const auto [inverse, factor] = inverse_of(problem);
  std::vector<Wider> expected(input.begin(), input.end());
  for (Wider& value : expected) value *= factor;
  rule.round_trip = true;
  judge("round trip", DeviceTransform(context, inverse, options).run(context, output), expected);
}

template <class Problem>
void check_any(CaseContext& context, const Problem& problem, unsigned features) {
  context.findings.subject = fft::describe(problem);
  if (problem.precision == fft::Precision::kSingle)
    return check_as<float, double>(context, problem, features);
  check_as<double, long double>(context, problem, features);
}

}  // namespace

void check(CaseContext& context, const BlockDctProblem& problem, unsigned features) {
  check_any(context, problem, features);
}

void check(CaseContext& context, const DctProblem& problem, unsigned features) {
  check_any(context, problem, features);
}

std::string name_suffix(unsigned features) {
  std::string suffix = (features & kDouble) != 0 ? "_double" : "_float";
  for (const auto& [feature, word] : {std::pair{kInverse, "_inverse"},
                                      {kOrthonormal, "_orthonormal"},
                                      {kRoundTrip, "_round_trip"},
                                      {kLargeBatch, "_large_batch"}}) {
    if ((features & feature) != 0) suffix += word;
  }
  return suffix;
}

}  // namespace clproof::dct_checks
