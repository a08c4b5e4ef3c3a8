#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/case_context.hpp"
#include "clproof/fft/dct.hpp"
#include "transform_checks/plan_choices.hpp"
#include "transform_checks/rig.hpp"

namespace clproof::dct_checks {

// A planned DCT with its buffers. Making one throws SkipCase if the device cannot do the problem.
class PlannedDct {
 public:
  template <class Problem>
  PlannedDct(CaseContext& context, const Problem& problem, const PlanChoices& choices)
      : transform_(plan(context, problem, problem.precision, choices)),
        rig_(context.device, layout_of(problem), {.in_place_buffer = "input"}) {}

  const fft::Plan& plan() const { return transform_.own.value(); }
  const Grid& output_grid() const { return rig_.layout().output; }

  // From dense input to dense output, in the problem's precision.
  template <class Real>
  std::vector<Real> execute(const std::vector<Real>& input, Findings& findings,
                            Scratch scratch = Scratch::kGuarded) {
    rig_.load(std::as_bytes(std::span(input)));
    rig_.execute(transform_, scratch, findings);
    return rig_.collect<Real>(findings);
  }

 private:
  static Transform plan(CaseContext& context, const fft::AnyProblem& problem, fft::Precision precision,
                        const PlanChoices& choices);

  Transform transform_;
  Rig rig_;
};

// Judges the transforms of basis vectors and of random data by the transform rule. With `round_trip`, the
// inverse is planned too, and must give the random input back; that needs kLeastPointsJudged points or more.
void check(CaseContext& context, const fft::BlockDctProblem& problem, const PlanChoices& choices,
           bool round_trip = false);
void check(CaseContext& context, const fft::DctProblem& problem, const PlanChoices& choices,
           bool round_trip = false);

}  // namespace clproof::dct_checks
