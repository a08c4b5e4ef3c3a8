#include <algorithm>
#include <utility>

#include "adapters.hpp"
#include "cases/case_context.hpp"
#include "transform_checks/fft_traits.hpp"
#include "vkfft_application.hpp"

namespace clproof {
namespace {

// VkFFT's first axis has no stride. For a complex transform, an axis that it skips goes before: the batch if
// that has neighbouring items, or else one of a single element.
void set_strides(VkfftRequest& request, const DataLayout& layout) {
  const std::size_t rank = request.lengths.size();
  request.skips_first_axis = layout.input.strides[0] != 1 || layout.output.strides[0] != 1;
  const bool is_batch_first = request.skips_first_axis && layout.input.strides[kBatchAxis] == 1 &&
                              layout.output.strides[kBatchAxis] == 1;
  const auto strides_of = [&](const Side& side) {
    std::vector<std::size_t> strides(side.strides.begin() + (request.skips_first_axis ? 0 : 1),
                                     side.strides.begin() + static_cast<std::ptrdiff_t>(rank));
    strides.push_back(is_batch_first ? side.extent() : side.strides[kBatchAxis]);
    return strides;
  };
  request.input_strides = strides_of(layout.input);
  request.output_strides = strides_of(layout.output);
  if (request.skips_first_axis)
    request.lengths.insert(request.lengths.begin(), is_batch_first ? std::exchange(request.batch, 1) : 1);
}

// In place VkFFT has one set of strides, which count complex values.
bool has_strides_for(const fft::Problem& problem) {
  const DataLayout layout = layout_of(problem);
  if (!is_nested(problem)) return false;
  if (!is_real(problem)) return !layout.in_place || layout.input == layout.output;
  return !layout.in_place && layout.input.strides[0] == 1 && layout.output.strides[0] == 1;
}

}  // namespace

Transform plan_with_vkfft(const PlanRequest& request) {
  const fft::Problem& problem = request.problem;
  const bool normalize = is_normalized_inverse(problem);
  if ((!is_packed(problem) && !has_strides_for(problem)) || request.options.no_scratch ||
      (problem.scale != 1 && !normalize)) {
    throw SkipCase(
        "the VkFFT adapter takes interleaved transforms with nested strides, and no other feature");
  }
  VkfftRequest own{.lengths = problem.lengths,
                   .batch = problem.batch,
                   .is_double = problem.precision == fft::Precision::kDouble,
                   .inverse = !is_forward(problem),
                   .normalize = normalize,
                   .real = is_real(problem)};
  if (!is_packed(problem)) set_strides(own, layout_of(problem));
  const auto append = plan_vkfft_application(request.device, own, request.buffers);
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
