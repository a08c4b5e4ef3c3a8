// Transforms too large for a reference, judged by weighted sums of all their outputs.
//
// The chirp w(k) = exp(i pi k^2 / N) is dense and flat, and so is its transform. If 2 R^2 divides N, then for
// each j below R, with both sums over the indices that leave j when divided by R,
//
//   sum of w(k) X(k)  =  sqrt(i N) * sum of conj(w(n)) x(n).
//
// Errors add up in these R sums just as the values do, so the usual rule applies to them.

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <future>
#include <numbers>

#include "cases/guarded_buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

using Complex = std::complex<double>;

constexpr std::size_t kSums = 256;                       // R
constexpr std::size_t kChunkPoints = 2 * kSums * kSums;  // divides N

// exp(i pi numerator / length). With lengths below 2^32, no square of an index overflows.
Complex half_turns(std::size_t numerator, std::size_t length) {
  const auto reduced = static_cast<double>(numerator % (2 * length));
  return std::polar(1.0, std::numbers::pi * reduced / static_cast<double>(length));
}

// Without the checks for infinities that make the standard product slow.
Complex times(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

// Adds w(k) times each value, or its conjugate, to the sum of its class. The weights come from a recurrence
// that starts afresh in each chunk, which keeps them good to 1e-10.
void add_chunk(std::vector<Complex>& sums, std::span<const float> values, std::size_t first,
               std::size_t length, bool conjugate) {
  std::vector<Complex> weights;
  std::vector<Complex> steps;
  for (std::size_t k = first; k < first + kSums; ++k) {
    weights.push_back(half_turns(k * k, length));
    steps.push_back(half_turns(2 * k * kSums + kSums * kSums, length));
  }
  const Complex step_of_steps = half_turns(2 * kSums * kSums, length);
  const float sign = conjugate ? -1 : 1;
  for (std::size_t i = 0; i < kChunkPoints; ++i) {
    const std::size_t j = i % kSums;
    sums[j] += times(weights[j], {values[2 * i], sign * values[2 * i + 1]});
    weights[j] = times(weights[j], steps[j]);
    steps[j] = times(steps[j], step_of_steps);
  }
}

// The R sums over a sequence whose chunks come from fetch(values, index of the first point), on all threads.
template <class Fetch>
std::vector<Complex> weighted_sums(const CaseContext& context, std::size_t length, bool conjugate,
                                   Fetch fetch) {
  const auto share = [&](std::size_t thread) {
    std::vector<Complex> sums(kSums);
    std::vector<float> values(2 * kChunkPoints);
    for (std::size_t first = thread * kChunkPoints; first < length; first += context.threads * kChunkPoints) {
      fetch(std::span(values), first);
      add_chunk(sums, values, first, length, conjugate);
      context.progress(static_cast<double>(first) / static_cast<double>(length));
    }
    return sums;
  };
  std::vector<std::future<std::vector<Complex>>> shares;
  for (std::size_t thread = 0; thread < context.threads; ++thread)
    shares.push_back(std::async(std::launch::async, share, thread));
  std::vector<Complex> total(kSums);
  for (auto& part : shares) std::ranges::transform(total, part.get(), total.begin(), std::plus());
  return total;
}

void check_sums(CaseContext& context, const Trial& trial) {
  const ocl::OpenDevice& device = context.device;
  const std::size_t length = trial.problem.lengths[0];
  constexpr std::size_t kPointBytes = 2 * sizeof(float);
  library_of(context);
  options_for(context, trial.choices);
  const GuardedBuffer data(device, "data", length * kPointBytes);
  const Transform transform = plan_trial(context, trial, {data.get()});

  const auto of_input = weighted_sums(context, length, true, [&](std::span<float> values, std::size_t first) {
    Random random = context.random(std::to_string(first));
    for (float& value : values) value = random.signed_unit<float>();
    data.write(std::as_bytes(values), first * kPointBytes);
  });
  if (const ocl::Event done = transform.enqueue(device.queue.get(), {data.get()}, {})) ocl::wait(done);
  const auto of_output =
      weighted_sums(context, length, false, [&](std::span<float> values, std::size_t first) {
        data.read(std::as_writable_bytes(values), first * kPointBytes);
      });
  data.check_guards(context.findings);

  std::vector<float> actual;
  std::vector<double> expected;
  for (std::size_t j = 0; j < kSums; ++j) {
    const Complex sum = std::sqrt(Complex(0, static_cast<double>(length))) * std::conj(of_input[j]);
    expected.insert(expected.end(), {sum.real(), sum.imag()});
    actual.insert(actual.end(),
                  {static_cast<float>(of_output[j].real()), static_cast<float>(of_output[j].imag())});
  }
  judge_transform<float, double>(
      context.findings, rule_for(trial.problem, device.facts), actual, expected,
      [](std::size_t j) { return fmt::format("the sum over bins {} + {} m", j, kSums); });
}

void add_checksum(Registry& registry, const std::string& name, std::size_t chunks, Tiers tiers,
                  bool is_huge) {
  const std::string text = fmt::format("c2c,f32,{}{}", chunks * kChunkPoints, is_huge ? ",no_scratch" : "");
  const auto run = [text](CaseContext& context) {
    context.findings.subject = text;
    check_sums(context, parse_trial(text));
  };
  Case test{.name = "checksum." + name, .run = run, .tier = tiers.portable, .exclusive = is_huge};
  if (is_huge) test.expected_seconds = [] { return 90.0; };
  add_portable_and_tuned(registry, test, tiers.tuned);
}

}  // namespace

void add_checksum_cases(Registry& registry) {
  add_checksum(registry, "small", 1, kPortableQuick, false);
  add_checksum(registry, "past_2_to_the_31", 8 * 2187, kFull, true);  // 2^20 3^7 points, 17.1 GiB
}

}  // namespace clproof::fft_checks
