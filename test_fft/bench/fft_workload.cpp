#include <algorithm>
#include <cstring>
#include <thread>

#include "bench/cufft.hpp"
#include "bench/workload.hpp"
#include "cases/case_context.hpp"
#include "checks/fftw.hpp"
#include "checks/given_problem.hpp"
#include "checks/host_memory.hpp"
#include "checks/subject.hpp"
#include "cli/program.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof::bench {
namespace {

using namespace fft_checks;

constexpr std::size_t kSamplePoints = std::size_t{1} << 16;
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
  if (!is_repeatable(problem)) return fft::buffer_bytes(problem, which);
  const Side side = which == fft::Side::kInput ? input_side(problem) : output_side(problem);
  const std::size_t item = is_in_place(problem) && side.format == fft::Format::kReal
                               ? 2 * (1 + side.counts[0] / 2) * side.counts[1] * side.counts[2]
                               : side.item_elements();
  return item * problem.batch * fft::element_bytes(side.format, problem.precision);
}

template <class Real>
Sample make_sample(fft::Problem problem, const ocl::DeviceFacts& facts) {
  if (is_repeatable(problem))
    problem.batch = std::min(problem.batch, ceil_div(kSamplePoints, points_of(problem)) | 1);
  require_host_memory(problem);
  Random random(1, "fft_bench");
  const auto dense = make_signal<Real>(Signal::kRandom, problem, random);
  Sample sample{std::vector<std::byte>(bytes_of(problem, fft::Side::kInput)),
                bytes_of(problem, fft::Side::kOutput)};
  const Side from = input_side(problem);
  const std::size_t width = from.components();
  from.for_each([&](std::size_t index, std::size_t at) {
    std::memcpy(&sample.input[at * width * sizeof(Real)], &dense[index * width], width * sizeof(Real));
  });

  sample.judge = [to = output_side(problem), rule = rule_for(problem, facts),
                  reference = reference_of<Real>(problem, dense, host_threads())](
                     std::span<const std::byte> block, Findings& findings) {
    std::vector<Real> output(to.scalars());
    const std::size_t bytes = to.components() * sizeof(Real);
    to.for_each([&](std::size_t index, std::size_t at) {
      std::memcpy(&output[index * to.components()], &block[at * bytes], bytes);
    });
    judge<Real>(findings, "random input", rule, to, output, reference);
  };
  return sample;
}

std::function<void()> plan_with_fftw(const fft::Problem& problem, Memory& data) {
  return with_real_type(problem.precision, [&](auto real) -> std::function<void()> {
    using Real = decltype(real);
    const FftwPlan<Real> plan({logical_counts(problem), is_forward(problem), is_real(problem), host_threads(),
                               kFftwPlanningSeconds},
                              static_cast<Real*>(data.handle()));
    return [plan] { plan.execute(); };
  });
}

std::function<void()> plan(const fft::Problem& problem, const Turn& turn) {
  if (turn.library == "cufft" || turn.library == "fftw") {
    if (!is_plain(problem) || problem.scale != 1 || turn.options.no_scratch) {
      throw SkipCase("its adapter takes packed transforms in place, with no other feature");
    }
    return turn.library == "cufft" ? plan_with_cufft(problem, turn.input)
                                   : plan_with_fftw(problem, turn.input);
  }
  const fft::Buffers buffers{.input = turn.input.buffer(),
                             .output = is_in_place(problem) ? nullptr : turn.output.buffer()};
  const Transform transform =
      find_library(std::string(turn.library)).plan({turn.device, problem, turn.options, buffers});
  // Without an event, as cuFFT and VkFFT have none.
  if (transform.own) return [=, queue = turn.device.queue] { transform.own->submit(queue.get(), buffers); };
  return [=, queue = turn.device.queue] { transform.enqueue(queue.get(), buffers, {}); };
}

}  // namespace

Workload fft_workload(const std::string& text, std::size_t fill_bytes) {
  fft::Problem problem = given_problem(text);
  if (problem.pre || problem.post || fft::is_planar(problem.input.format) ||
      fft::is_planar(problem.output.format)) {
    throw cli::UsageError("planar data and callbacks are timed by fft_client -p");
  }
  if (text.find("batch=") == std::string::npos && is_repeatable(problem)) {
    problem.batch = std::max<std::size_t>(1, fill_bytes / bytes_of(problem, fft::Side::kInput));
  }
  return {.name = text,
          .input_bytes = bytes_of(problem, fft::Side::kInput),
          .output_bytes = is_in_place(problem) ? 0 : bytes_of(problem, fft::Side::kOutput),
          .make_sample =
              [problem](const ocl::DeviceFacts& facts) {
                return with_real_type(problem.precision,
                                      [&](auto real) { return make_sample<decltype(real)>(problem, facts); });
              },
          .plan = [problem](const Turn& turn) { return plan(problem, turn); }};
}

}  // namespace clproof::bench
