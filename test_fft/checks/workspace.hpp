#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cases/guarded_buffer.hpp"
#include "checks/callbacks.hpp"
#include "checks/side.hpp"
#include "clproof/fft/plan.hpp"

namespace clproof::fft_checks {

// The guarded device buffers of one run of a problem, none larger than it has to be. Real is float or double.
template <class Real>
class Workspace {
 public:
  // Throws SkipCase if the device cannot hold them. The problem's callbacks must be counting_callback()'s.
  Workspace(const ocl::OpenDevice& device, const fft::Problem& problem);

  fft::Buffers buffers() const;

  // Lays a dense input out, with poison in the gaps and in the output.
  void load(std::span<const Real> input);

  // The dense output of a finished run. Adds a fault for each write that was not to an output element, and
  // for callbacks that were not called once for each point.
  std::vector<Real> collect(Findings& findings);

 private:
  Side input_;
  Side output_;
  bool in_place_;
  std::vector<GuardedBuffer> input_planes_;
  std::vector<GuardedBuffer> output_planes_;  // none in place
  std::optional<CallCounts> pre_calls_;
  std::optional<CallCounts> post_calls_;
  std::vector<std::vector<Real>> loaded_;  // the input planes, kept for an out-of-place run
  std::vector<Real> image_;                // of one plane
};

}  // namespace clproof::fft_checks
