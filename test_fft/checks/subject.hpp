#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "checks/reference.hpp"
#include "checks/signals.hpp"
#include "checks/workspace.hpp"
#include "libraries/library.hpp"

namespace clproof::fft_checks {

// judge_transform() for dense values of a side, once or many times over. `label` says what they are.
template <class Real>
void judge(Findings& findings, std::string_view label, const TransformRule& rule, const Side& side,
           std::span<const Real> actual, std::span<const Wider<Real>> reference);

// A planned transform under test, with its buffers. Real is float or double.
template <class Real>
class Subject {
 public:
  using Planner = std::function<Transform(const fft::Buffers&)>;

  Subject(const ocl::OpenDevice& device, fft::Problem problem, const Planner& plan);

  const Transform& transform() const { return transform_; }
  Workspace<Real>& workspace() { return workspace_; }

  // From dense input to dense output. Stray writes go to `findings`.
  std::vector<Real> run(std::span<const Real> input, Findings& findings);

  // Compares every output with FFTW's. A tiny problem is run many times, and its errors are pooled.
  void check(Signal signal, Random& random, Findings& findings, std::size_t threads);

 private:
  const ocl::OpenDevice& device_;
  fft::Problem problem_;
  Workspace<Real> workspace_;
  Transform transform_;
  bool has_run_ = false;
};

}  // namespace clproof::fft_checks
