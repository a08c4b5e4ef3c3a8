#include <algorithm>

#include "cases/case_context.hpp"
#include "cli/program.hpp"
#include "clproof/ocl/buffer.hpp"
#include "transform_checks/array_model.hpp"
#include "transform_checks/peers/cufft.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/rig.hpp"
#include "workload.hpp"

namespace clproof::bench {
namespace {

using fft::ArrayProblem;

// cuFFT computes in half, and is then 2^13 times as far off as a float would be.
constexpr double kInexactShareOfHalves = 10000;

// Dimension 0 is a batch, and its items follow each other.
ArrayProblem with_batch(ArrayProblem problem, std::size_t items) {
  problem.shape[0] = items;
  for (fft::ArrayLayout* layout : {&problem.input, &problem.output}) {
    if (!layout->extents.empty()) layout->extents[0] = items;
  }
  return problem;
}

ArrayProblem as_one_item(ArrayProblem problem) {
  problem.axes = axes_of(problem);
  for (std::size_t& axis : problem.axes) ++axis;
  problem.shape.insert(problem.shape.begin(), 1);
  for (fft::ArrayLayout* layout : {&problem.input, &problem.output}) {
    if (!layout->extents.empty()) layout->extents.insert(layout->extents.begin(), 1);
    if (!layout->starts.empty()) layout->starts.insert(layout->starts.begin(), 0);
  }
  return problem;
}

std::size_t bytes_of(const ArrayProblem& problem, Side DataLayout::*which) {
  const DataLayout layout = layout_of(problem);
  const Side& side = layout.*which;
  const auto batch = std::ranges::find(side.dimensions, 0U) - side.dimensions.begin();
  return problem.shape[0] * side.strides.at(batch) * layout.element_bytes(side);
}

void require_timeable(const ArrayProblem& problem) {
  const auto is_packed = [](const fft::ArrayLayout& layout) {
    return layout.strides.empty() && layout.offset == 0 && !fft::is_planar(layout.format);
  };
  if (!is_packed(problem.input) || !is_packed(problem.output) || !problem.spectrum_strides.empty() ||
      problem.callbacks != fft::ArrayCallbacks{})
    throw cli::UsageError("only packed, interleaved arrays without callbacks are timed here");
}

std::vector<double> spectrum_for(const ArrayProblem& problem) {
  Random random(1, "spectrum");
  std::vector<double> spectrum(fft::spectrum_bytes(problem) / fft::scalar_bytes(problem.precision));
  std::ranges::generate(spectrum, [&] { return random.signed_unit<float>(); });
  // A real result needs the symmetry in these planes, or each library treats them in its own way.
  if (problem.input.format != fft::Format::kReal) return spectrum;
  const std::size_t row = 2 * (1 + problem.shape[problem.axes.back()] / 2);
  for (std::size_t first = 0; first + row <= spectrum.size(); first += row) {
    spectrum[first] = spectrum[first + row - 2] = 1;
    spectrum[first + 1] = spectrum[first + row - 1] = 0;
  }
  return spectrum;
}

template <class Real>
Sample make_sample(const ArrayProblem& whole, const ocl::DeviceFacts& facts) {
  const std::size_t items = whole.shape[0];
  const ArrayProblem problem = with_batch(whole, sample_batch(items, Grid{whole.shape}.size() / items));
  const auto model = std::make_shared<const ArrayModel>(problem);
  const DataLayout& layout = model->layout();
  Random random(1, "fft_bench");
  std::vector<Real> input(layout.input.scalars());
  std::ranges::generate(input, [&] { return random.signed_unit<Real>(); });
  Sample sample{std::vector<std::byte>(bytes_of(problem, &DataLayout::input)),
                bytes_of(problem, &DataLayout::output)};
  scatter(layout, layout.input, 0, model->store(input), sample.input);
  if (problem.output.encoding != fft::Encoding::kNative) sample.peers_inexact_share = kInexactShareOfHalves;
  sample.judge = [model, rule = rule_for(problem, facts),
                  right = model->result<Wider<Real>>({input.begin(), input.end()}, spectrum_for(problem))](
                     std::span<const std::byte> block, Findings& findings) {
    const DataLayout& stored = model->layout();
    std::vector<std::byte> output(stored.dense_bytes(stored.output));
    gather(stored, stored.output, 0, block, output);
    judge<Real>(findings, "random input", rule, model->all_outputs(), model->among<Real>(right, output),
                right);
  };
  return sample;
}

std::function<void()> plan(const ArrayProblem& problem, const Turn& turn) {
  const std::vector<double> spectrum = spectrum_for(problem);
  if (turn.library == "cufft") return plan_with_cufft(problem, spectrum, turn.input, turn.output);
  if (turn.library != "clproof" && turn.library != "vkfft") throw SkipCase("its adapter takes no arrays");
  cl_context context = turn.device.context.get();
  const ocl::Buffer factors =
      spectrum.empty() ? ocl::Buffer()
                       : ocl::create_constant_buffer(context, bytes_in(problem.precision, spectrum));
  if (turn.library == "vkfft") {
    cl_mem output = &turn.output == &turn.input ? nullptr : turn.output.buffer();
    auto enqueue = plan_array_with_vkfft(
        turn.device, problem, {.input = turn.input.buffer(), .output = output, .spectrum = factors.get()});
    if (!enqueue)
      throw SkipCase(
          "its adapter takes complex transforms and convolutions of floats, and transforms of halves");
    return enqueue;
  }
  return [factors, plan = fft::make_plan(context, turn.device.id, problem, turn.options),
          queue = turn.device.queue, input = turn.input.buffer(), output = turn.output.buffer()] {
    plan.submit(queue.get(), {.input = input, .output = output, .spectrum = factors.get()});
  };
}

}  // namespace

Workload workload_of(ArrayProblem problem, std::optional<std::size_t> fill_bytes) {
  require_timeable(problem);
  if (std::ranges::count(axes_of(problem), 0U) != 0) {
    problem = as_one_item(problem);
    problem = with_batch(
        problem, std::max<std::size_t>(1, fill_bytes.value_or(0) / bytes_of(problem, &DataLayout::input)));
  }
  const std::size_t input_bytes = bytes_of(problem, &DataLayout::input);
  const std::size_t output_bytes = bytes_of(problem, &DataLayout::output);
  const bool is_in_place = problem.placement == fft::Placement::kInPlace;
  if (is_in_place && input_bytes != output_bytes)
    throw cli::UsageError("in place, both sides of an array must have the same size to be timed here");
  return {.input_bytes = input_bytes,
          .output_bytes = is_in_place ? 0 : output_bytes,
          .make_sample =
              [problem](const ocl::DeviceFacts& facts) {
                return with_real_type(problem.precision,
                                      [&](auto real) { return make_sample<decltype(real)>(problem, facts); });
              },
          .plan = [problem](const Turn& turn) { return plan(problem, turn); }};
}

}  // namespace clproof::bench
