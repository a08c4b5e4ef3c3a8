#include "check.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/reference.hpp"

namespace clproof::dct_checks {
namespace {

using fft::BlockDctProblem;
using fft::DctKind;
using fft::DctProblem;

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
  for (std::size_t axis = 0; axis < problem.lengths.size() && !problem.orthonormal; ++axis)
    factor *= logical_length(problem, axis);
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

template <class Real, class Problem>
class Checker {
 public:
  Checker(CaseContext& context, const Problem& problem, const PlanChoices& choices)
      : context_(context),
        problem_(problem),
        choices_(choices),
        dct_(context, problem, choices),
        random_(context.random()) {}

  void check(bool round_trip) {
    check_signal("basis vectors", Scratch::kGuarded, &Checker::basis_vectors);
    check_signal("random input", Scratch::kGuarded, &Checker::random_values);
    if (round_trip) check_round_trip();
    if (dct_.plan().scratch_bytes() > 0 && !context_.findings.failed())
      check_signal("random input", Scratch::kOfPlan, &Checker::random_values);
    attach_plan_to_failure(context_.findings, dct_.plan());
  }

 private:
  using Values = std::vector<Real>;

  Values basis_vectors() {
    Values values(dct_.output_grid().size());
    for (const std::size_t place : ones_of(problem_, random_)) values[place] = 1;
    return values;
  }

  Values random_values() {
    Values values(dct_.output_grid().size());
    std::ranges::generate(values, [&] { return random_.signed_unit<Real>(); });
    return values;
  }

  // A tiny problem is executed many times, and its errors are pooled.
  void check_signal(const std::string& name, Scratch scratch, Values (Checker::*draw)()) {
    const std::size_t executions = ceil_div(kLeastPointsJudged, dct_.output_grid().size());
    inputs_.clear();
    outputs_.clear();
    for (std::size_t i = 0; i < executions; ++i) {
      const Values input = (this->*draw)();
      const Values output = dct_.execute(input, context_.findings, scratch);
      inputs_.insert(inputs_.end(), input.begin(), input.end());
      outputs_.insert(outputs_.end(), output.begin(), output.end());
    }
    Problem pooled = problem_;
    pooled.batch *= executions;
    judge(name, false, outputs_, dct_reference<Wider<Real>>(pooled, {inputs_.begin(), inputs_.end()}));
  }

  void check_round_trip() {
    const auto [inverse, factor] = inverse_of(problem_);
    std::vector<Wider<Real>> expected(inputs_.begin(), inputs_.end());
    for (Wider<Real>& value : expected) value *= factor;
    judge("round trip", true, PlannedDct(context_, inverse, choices_).execute(outputs_, context_.findings),
          expected);
  }

  void judge(const std::string& signal, bool round_trip, const Values& actual,
             const std::vector<Wider<Real>>& reference) {
    TransformRule rule = rule_for(problem_, context_.device.facts);
    rule.round_trip = round_trip;
    judge_transform<Real, Wider<Real>>(context_.findings, rule, actual, reference, [&](std::size_t index) {
      return signal + ", " + dct_.output_grid().locate(index);
    });
    context_.progress(0.5);
  }

  CaseContext& context_;
  const Problem& problem_;
  const PlanChoices& choices_;
  PlannedDct dct_;
  Random random_;
  Values inputs_;  // of the latest signal
  Values outputs_;
};

template <class Problem>
void check_any(CaseContext& context, const Problem& problem, const PlanChoices& choices, bool round_trip) {
  context.findings.subject = fft::describe(problem);
  require_host_memory(layout_of(problem));
  with_real_type(problem.precision, [&](auto real) {
    Checker<decltype(real), Problem>(context, problem, choices).check(round_trip);
  });
}

}  // namespace

Transform PlannedDct::plan(CaseContext& context, const fft::AnyProblem& problem, fft::Precision precision,
                           const PlanChoices& choices) {
  const fft::Options options = options_for(context, choices);
  return with_allocations_checked(plan_for_case(
      context, {.arithmetic = precision, .may_need_scratch = options.no_scratch}, problem, options));
}

void check(CaseContext& context, const BlockDctProblem& problem, const PlanChoices& choices,
           bool round_trip) {
  check_any(context, problem, choices, round_trip);
}

void check(CaseContext& context, const DctProblem& problem, const PlanChoices& choices, bool round_trip) {
  check_any(context, problem, choices, round_trip);
}

}  // namespace clproof::dct_checks
