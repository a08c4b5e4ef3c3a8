#pragma once

#include <optional>
#include <vector>

#include "cases/case_context.hpp"
#include "clproof/fft/dct.hpp"
#include "transform_checks/strided_buffer.hpp"

namespace clproof::dct_checks {

// A planned DCT with its guarded buffers. Making one throws SkipCase if the device cannot do the problem.
class DeviceTransform {
 public:
  DeviceTransform(CaseContext& context, const fft::BlockDctProblem& problem, const fft::Options& options);
  DeviceTransform(CaseContext& context, const fft::DctProblem& problem, const fft::Options& options);

  const Grid& output_grid() const { return output_grid_; }

  // From dense input to dense output, in the problem's precision. Adds a fault for each write to a place
  // that is not the output's.
  template <class Real>
  std::vector<Real> run(CaseContext& context, const std::vector<Real>& input) const {
    std::vector<Real> output(input.size());
    run_bytes(context, std::as_bytes(std::span(input)), std::as_writable_bytes(std::span(output)));
    return output;
  }

 private:
  template <class Problem>
  DeviceTransform(CaseContext& context, const Problem& problem, const fft::Options& options,
                  const Grid& input, const Grid& output);

  void run_bytes(CaseContext& context, std::span<const std::byte> input, std::span<std::byte> output) const;

  fft::Plan plan_;
  Grid output_grid_;
  StridedBuffer input_;
  std::optional<StridedBuffer> output_;  // none in place
  std::optional<GuardedBuffer> scratch_;
};

}  // namespace clproof::dct_checks
