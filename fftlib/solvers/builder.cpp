#include "solvers/builder.hpp"

#include "kernels/fused_cpu_kernel.hpp"

namespace clproof::fft {

void Builder::add(const LineKernel& work) {
  if (!fusion_) {
    recipe_.add(line_step(target_, work));
  } else if (!first_) {
    first_ = work;
  } else {
    if (target_.schedule == Schedule::kCpu) {
      recipe_.add(fused_cpu_step(target_, fusion_->units, *first_, work));
    } else {
      add_fused(recipe_, target_, *fusion_, *first_, work);
    }
    fusion_.reset();
    first_.reset();
  }
}

void Builder::fuse_next_two(const std::optional<Fusion>& fusion) {
  if (fusion) fusion_ = fusion;
}

}  // namespace clproof::fft
