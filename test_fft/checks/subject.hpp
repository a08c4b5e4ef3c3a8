#pragma once

#include <functional>
#include <span>
#include <vector>

#include "transform_checks/reference.hpp"
#include "transform_checks/rig.hpp"
#include "transform_checks/signals.hpp"

namespace clproof::fft_checks {

constexpr Wording kFftWording{.imaginary_buffer = "imaginary {}", .locating = Locating::kByOffset};

// A planned transform under test, with its buffers. Real is float or double.
template <class Real>
class Subject {
 public:
  using Planner = std::function<Transform(const fft::Buffers&)>;

  Subject(const ocl::OpenDevice& device, fft::Problem problem, const Planner& plan);

  const Transform& transform() const { return transform_; }
  Rig& rig() { return rig_; }

  // From dense input to dense output. Stray writes go to `findings`.
  std::vector<Real> execute(std::span<const Real> input, Findings& findings);

  // Compares every output with FFTW's. A tiny problem is executed many times, and its errors are pooled.
  void check(Signal signal, Random& random, Findings& findings, std::size_t threads);

 private:
  const ocl::OpenDevice& device_;
  fft::Problem problem_;
  Rig rig_;
  Transform transform_;
  bool has_executed_ = false;
};

}  // namespace clproof::fft_checks
