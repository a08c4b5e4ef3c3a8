#include <algorithm>
#include <thread>

#include "cases/case_context.hpp"
#include "cli/program.hpp"
#include "libraries.hpp"
#include "transform_checks/fft_traits.hpp"
#include "transform_checks/fftw.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/peers/cufft.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/peers/mkl.hpp"
#include "transform_checks/reference.hpp"
#include "transform_checks/rig.hpp"
#include "transform_checks/signals.hpp"
#include "workload.hpp"

namespace clproof::bench {
namespace {

constexpr double kFftwPlanningSeconds = 10;

std::size_t host_threads() {
  return std::max(1U, std::thread::hardware_concurrency());
}

// Whether each batch item has a stretch of the buffers to itself, so that a sample can be repeated.
bool is_repeatable(const fft::Problem& problem) {
  return problem.input == fft::Layout{problem.input.format} &&
         problem.output == fft::Layout{problem.output.format} && !(problem.transposed && is_real(problem));
}

std::size_t bytes_of(const fft::Problem& problem, fft::Side which) {
  const DataLayout layout = layout_of(problem);
  const Side& side = which == fft::Side::kInput ? layout.input : layout.output;
  if (!is_repeatable(problem)) return layout.buffer_bytes(side);
  const std::size_t item = is_in_place(problem) && side.format == fft::Format::kReal
                               ? 2 * (1 + side.counts[0] / 2) * side.counts[1] * side.counts[2]
                               : side.item_elements();
  return item * problem.batch * fft::element_bytes(side.format, problem.precision);
}

template <class Real>
Sample make_sample(fft::Problem problem, const ocl::DeviceFacts& facts) {
  if (is_repeatable(problem)) problem.batch = sample_batch(problem.batch, points_of(problem));
  const DataLayout layout = layout_of(problem);
  require_host_memory(layout);
  Random random(1, "fft_bench");
  const auto dense = make_signal<Real>(Signal::kRandom, problem, random);
  Sample sample{std::vector<std::byte>(bytes_of(problem, fft::Side::kInput)),
                bytes_of(problem, fft::Side::kOutput)};
  scatter(layout, layout.input, 0, std::as_bytes(std::span(dense)), sample.input);
  sample.judge = [layout, rule = rule_for(problem, facts),
                  reference = reference_of<Real>(problem, dense, host_threads())](
                     std::span<const std::byte> block, Findings& findings) {
    std::vector<Real> output(layout.output.scalars());
    gather(layout, layout.output, 0, block, std::as_writable_bytes(std::span(output)));
    judge<Real>(findings, "random input", rule, layout.output, output, reference);
  };
  return sample;
}

std::function<void()> plan_with_fftw(const fft::Problem& problem, Memory& data) {
  if (!is_plain(problem)) throw SkipCase("its adapter takes packed transforms in place");
  return with_real_type(problem.precision, [&](auto real) -> std::function<void()> {
    using Real = decltype(real);
    const FftwPlan<Real> plan(problem, static_cast<Real*>(data.handle()), host_threads(),
                              kFftwPlanningSeconds);
    return [plan] { plan.execute(); };
  });
}

std::function<void()> plan(const fft::Problem& problem, const Turn& turn) {
  if (timed_library(turn.library).data != Place::kOpencl) {
    if (!is_nested(problem) || problem.scale != 1 || turn.options.no_scratch)
      throw SkipCase("its adapter takes transforms with nested strides, and no other feature");
    if (turn.library == "fftw") return plan_with_fftw(problem, turn.input);
    return turn.library == "mkl" ? plan_with_mkl(problem, turn.input, turn.output)
                                 : plan_with_cufft(problem, turn.input, turn.output);
  }
  const fft::Buffers buffers{.input = turn.input.buffer(),
                             .output = is_in_place(problem) ? nullptr : turn.output.buffer()};
  const Transform transform =
      find_library(std::string(turn.library)).plan({turn.device, problem, turn.options, buffers});
  // submit() makes no event. cuFFT and VkFFT make none either, so the comparison is fair.
  if (transform.own) return [=, queue = turn.device.queue] { transform.own->submit(queue.get(), buffers); };
  return [=, queue = turn.device.queue] { transform.enqueue(queue.get(), buffers, {}); };
}

}  // namespace

Workload workload_of(fft::Problem problem, std::optional<std::size_t> fill_bytes) {
  if (fft::is_planar(problem.input.format) || fft::is_planar(problem.output.format))
    throw cli::UsageError("planar data is not timed here; fft_client -p times it");
  if (fill_bytes && is_repeatable(problem))
    problem.batch = std::max<std::size_t>(1, *fill_bytes / bytes_of(problem, fft::Side::kInput));
  return {.input_bytes = bytes_of(problem, fft::Side::kInput),
          .output_bytes = is_in_place(problem) ? 0 : bytes_of(problem, fft::Side::kOutput),
          .make_sample =
              [problem](const ocl::DeviceFacts& facts) {
                return with_real_type(problem.precision,
                                      [&](auto real) { return make_sample<decltype(real)>(problem, facts); });
              },
          .plan = [problem](const Turn& turn) { return plan(problem, turn); }};
}

}  // namespace clproof::bench
