#include <algorithm>

#include "adapters.hpp"
#include "cases/case_context.hpp"
#include "transform_checks/fft_traits.hpp"
#include "vkfft_application.hpp"

namespace clproof {

Transform plan_with_vkfft(const PlanRequest& request) {
  const fft::Problem& problem = request.problem;
  const bool normalize = is_normalized_inverse(problem);
  if (!is_packed(problem) || request.options.no_scratch || (problem.scale != 1 && !normalize)) {
    throw SkipCase("the VkFFT adapter takes packed, interleaved transforms, with no other feature");
  }
  const auto append = plan_vkfft_application(request.device,
                                             {.lengths = problem.lengths,
                                              .batch = problem.batch,
                                              .is_double = problem.precision == fft::Precision::kDouble,
                                              .inverse = !is_forward(problem),
                                              .normalize = normalize,
                                              .real = is_real(problem)},
                                             request.buffers);
  return {[append](cl_command_queue queue, const fft::Buffers& buffers, std::span<const cl_event>) {
    append(queue, buffers);
    return ocl::Event();
  }};
}

std::function<void()> plan_dct_with_vkfft(const ocl::OpenDevice& device, const fft::DctProblem& problem,
                                          cl_mem data) {
  const fft::DctKind kind = problem.kinds.at(0);
  const bool has_one_kind = std::ranges::min(problem.kinds) == std::ranges::max(problem.kinds);
  if (kind > fft::DctKind::kDct4 || !has_one_kind || problem.orthonormal ||
      problem.placement != fft::Placement::kInPlace) {
    return nullptr;
  }
  const auto append = plan_vkfft_application(device,
                                             {.lengths = problem.lengths,
                                              .batch = problem.batch,
                                              .is_double = problem.precision == fft::Precision::kDouble,
                                              .dct_type = static_cast<int>(kind) + 1},
                                             {.input = data});
  return [append, queue = device.queue, data] { append(queue.get(), {.input = data}); };
}

}  // namespace clproof
