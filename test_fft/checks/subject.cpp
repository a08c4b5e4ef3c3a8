#include "checks/subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kPooledPoints = 4096;
constexpr std::size_t kMostRunsOfSimpleSignals = 16;
constexpr std::size_t kPointsWorthThreads = std::size_t{1} << 18;

template <class T>
void append(std::vector<T>& to, std::vector<T> more) {
  if (to.empty()) {
    to = std::move(more);
  } else {
    to.insert(to.end(), more.begin(), more.end());
  }
}

}  // namespace

template <class Real>
void judge(Findings& findings, std::string_view label, const TransformRule& rule, const Side& side,
           std::span<const Real> actual, std::span<const Wider<Real>> reference) {
  Findings found;
  judge_transform(found, rule, actual, reference, [&](std::size_t index) { return side.locate(index); });
  const auto name = [&](Measurement& measurement) {
    measurement.where = fmt::format("{}: {}", label, measurement.where);
  };
  if (found.worst) name(*found.worst);
  for (Mismatch& mismatch : found.mismatches) name(mismatch.measurement);
  findings.merge(found);
}

template <class Real>
Subject<Real>::Subject(const ocl::OpenDevice& device, fft::Problem problem, const Planner& plan)
    : device_(device),
      problem_(std::move(problem)),
      workspace_(device, problem_),
      transform_(plan(workspace_.buffers())) {}

template <class Real>
std::vector<Real> Subject<Real>::run(std::span<const Real> input, Findings& findings) {
  workspace_.load(input);
  fft::Buffers buffers = workspace_.buffers();
  // The first run gets scratch that has guards and starts as poison. Later ones leave it to the plan.
  std::optional<GuardedBuffer> scratch;
  if (!std::exchange(has_run_, true) && transform_.own && transform_.own->scratch_bytes() > 0) {
    buffers.scratch = scratch.emplace(device_, "scratch", transform_.own->scratch_bytes()).get();
  }
  // Waiting for the event is what reports a run that failed on the device.
  if (const ocl::Event done = transform_.enqueue(device_.queue.get(), buffers, {})) ocl::wait(done);
  ocl::finish(device_.queue.get());
  Findings found;
  if (scratch) scratch->check_guards(found);
  std::vector<Real> output = workspace_.collect(found);
  findings.merge(found);
  return output;
}

template <class Real>
void Subject<Real>::check(Signal signal, Random& random, Findings& findings, std::size_t threads) {
  const std::size_t points = points_of(problem_) * problem_.batch;
  std::size_t runs = ceil_div(kPooledPoints, points);
  if (signal != Signal::kRandom) runs = std::min(runs, kMostRunsOfSimpleSignals);

  std::vector<Real> inputs;
  std::vector<Real> outputs;
  fft::Problem pooled = problem_;
  pooled.batch = 0;
  for (; runs > 0 && (outputs.empty() || findings.faults.empty()); --runs) {
    std::vector<Real> input = make_signal<Real>(signal, problem_, random);
    append(outputs, run(input, findings));
    append(inputs, std::move(input));
    pooled.batch += problem_.batch;
  }
  const auto reference = reference_of<Real>(pooled, inputs, points < kPointsWorthThreads ? 1 : threads);
  judge<Real>(findings, signal_name(signal), rule_for(problem_, device_.facts), output_side(problem_),
              outputs, reference);
}

template void judge(Findings&, std::string_view, const TransformRule&, const Side&, std::span<const float>,
                    std::span<const double>);
template void judge(Findings&, std::string_view, const TransformRule&, const Side&, std::span<const double>,
                    std::span<const long double>);
template class Subject<float>;
template class Subject<double>;

}  // namespace clproof::fft_checks
