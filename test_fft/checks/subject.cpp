#include "checks/subject.hpp"

#include <algorithm>
#include <utility>

#include "checks/callbacks.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kMostExecutionsOfSimpleSignals = 16;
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
Subject<Real>::Subject(const ocl::OpenDevice& device, fft::Problem problem, const Planner& plan)
    : device_(device),
      problem_(std::move(problem)),
      rig_(device, layout_of(problem_), kFftWording),
      transform_(plan(rig_.buffers())) {}

template <class Real>
std::vector<Real> Subject<Real>::execute(std::span<const Real> input, Findings& findings) {
  const DataLayout& layout = rig_.layout();
  if (layout.has_pre) {
    std::vector<Real> stored(input.begin(), input.end());
    divide_by_weights<Real>(layout.input, stored);
    rig_.load(std::as_bytes(std::span(stored)));
  } else {
    rig_.load(std::as_bytes(input));
  }
  rig_.execute(transform_, std::exchange(has_executed_, true) ? Scratch::kOfPlan : Scratch::kGuarded,
               findings);
  std::vector<Real> output = rig_.collect<Real>(findings);
  if (layout.has_post) divide_by_weights<Real>(layout.output, output);
  return output;
}

template <class Real>
void Subject<Real>::check(Signal signal, Random& random, Findings& findings, std::size_t threads) {
  const std::size_t points = points_of(problem_) * problem_.batch;
  std::size_t executions = ceil_div(kLeastPointsJudged, points);
  if (signal != Signal::kRandom) executions = std::min(executions, kMostExecutionsOfSimpleSignals);

  std::vector<Real> inputs;
  std::vector<Real> outputs;
  fft::Problem pooled = problem_;
  pooled.batch = 0;
  for (; executions > 0 && (outputs.empty() || findings.faults.empty()); --executions) {
    std::vector<Real> input = make_signal<Real>(signal, problem_, random);
    append(outputs, execute(input, findings));
    append(inputs, std::move(input));
    pooled.batch += problem_.batch;
  }
  const auto reference = reference_of<Real>(pooled, inputs, points < kPointsWorthThreads ? 1 : threads);
  judge<Real>(findings, signal_name(signal), rule_for(problem_, device_.facts), output_side(problem_),
              outputs, reference);
}

template class Subject<float>;
template class Subject<double>;

}  // namespace clproof::fft_checks
