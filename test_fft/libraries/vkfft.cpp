#include "cases/case_context.hpp"
#include "checks/side.hpp"
#include "libraries/library.hpp"
#include "libraries/vkfft_application.hpp"

namespace clproof::fft_checks {

Transform plan_with_vkfft(const PlanRequest& request) {
  const fft::Problem& problem = request.problem;
  const bool normalize = is_normalized_inverse(problem);
  if (!is_plain(problem) || request.options.no_scratch || (problem.scale != 1 && !normalize)) {
    throw SkipCase("the VkFFT adapter takes packed, interleaved transforms in place, with no other feature");
  }
  const auto append = plan_vkfft_application(request.device,
                                             {.lengths = problem.lengths,
                                              .batch = problem.batch,
                                              .is_double = problem.precision == fft::Precision::kDouble,
                                              .inverse = !is_forward(problem),
                                              .normalize = normalize,
                                              .real = is_real(problem)},
                                             request.buffers.input);
  return {[append](cl_command_queue queue, const fft::Buffers& buffers, std::span<const cl_event>) {
    append(queue, buffers.input);
    return ocl::Event();
  }};
}

}  // namespace clproof::fft_checks
