#include <algorithm>
#include <cstring>

#include "cases/case_context.hpp"
#include "cli/program.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/reference.hpp"
#include "workload.hpp"

namespace clproof::bench {
namespace {

// Each 32-bit word holds its own position.
Sample sample_of_moves(const DataLayout& layout, const Grid& origins) {
  const std::size_t words = layout.element_bytes(layout.input) / sizeof(std::uint32_t);
  const std::size_t count = layout.input.size() * words;
  Sample sample{std::vector<std::byte>(count * sizeof(std::uint32_t)), count * sizeof(std::uint32_t)};
  for (std::size_t i = 0; i < count; ++i) {
    const auto word = static_cast<std::uint32_t>(i);
    std::memcpy(&sample.input[i * sizeof word], &word, sizeof word);
  }
  sample.judge = [=](std::span<const std::byte> block, Findings& findings) {
    origins.for_each([&](std::size_t to, std::size_t from) {
      for (std::size_t part = 0; part < words; ++part) {
        const auto word = static_cast<std::uint32_t>(from * words + part);
        if (std::memcmp(&block[(to * words + part) * sizeof word], &word, sizeof word) != 0) ++findings.wrong;
      }
    });
    findings.compared += count;
  };
  return sample;
}

template <class Real, class Problem>
Sample sample_of_dct(const Problem& problem, const ocl::DeviceFacts& facts) {
  Random random(1, "fft_bench");
  std::vector<Real> input(layout_of(problem).input.size());
  std::ranges::generate(input, [&] { return random.signed_unit<Real>(); });
  const auto bytes = std::as_bytes(std::span(input));
  return {{bytes.begin(), bytes.end()},
          bytes.size(),
          [rule = rule_for(problem, facts),
           reference = dct_reference<Wider<Real>>(problem, {input.begin(), input.end()})](
              std::span<const std::byte> block, Findings& findings) {
            std::vector<Real> output(reference.size());
            std::memcpy(output.data(), block.data(), block.size());
            judge_transform<Real, Wider<Real>>(findings, rule, output, reference, [](std::size_t index) {
              return "point " + std::to_string(index);
            });
          }};
}

template <class Problem>
Sample make_sample(Problem problem, const ocl::DeviceFacts& facts) {
  problem.batch = sample_batch(problem.batch, layout_of(problem).input.item_elements());
  if constexpr (requires { origins_of(problem); }) {
    return sample_of_moves(layout_of(problem), origins_of(problem));
  } else {
    return with_real_type(problem.precision,
                          [&](auto real) { return sample_of_dct<decltype(real)>(problem, facts); });
  }
}

std::function<void()> plan(const fft::AnyProblem& problem, bool in_place, const Turn& turn) {
  if (const auto* dct = std::get_if<fft::DctProblem>(&problem); dct != nullptr && turn.library == "vkfft") {
    if (auto enqueue = plan_dct_with_vkfft(turn.device, *dct, turn.input.buffer())) return enqueue;
  }
  if (turn.library != "clproof") throw SkipCase("it is not set up for this kind of problem");
  const fft::Plan own = fft::make_plan(turn.device.context.get(), turn.device.id, problem, turn.options);
  const fft::Buffers buffers{.input = turn.input.buffer(),
                             .output = in_place ? nullptr : turn.output.buffer()};
  return [=, queue = turn.device.queue] { own.enqueue(queue.get(), buffers); };
}

// A sample is repeated to fill one buffer, and has no reference for twiddles.
template <class Problem>
bool can_be_timed(const Problem& problem) {
  bool can = layout_of(problem).input.planes() == 1;
  if constexpr (requires { problem.input; }) {
    can = can && problem.input == Problem().input && problem.output == Problem().output;
  }
  if constexpr (requires { problem.twiddle; }) can = can && !problem.twiddle;
  return can;
}

}  // namespace

template <class Problem>
Workload workload_of(Problem problem, std::optional<std::size_t> fill_bytes) {
  if (!can_be_timed(problem))
    throw cli::UsageError(
        "transposes and DCTs are timed only when packed, and without planar data or twiddles");
  const DataLayout layout = layout_of(problem);
  const std::size_t item_bytes = layout.input.item_elements() * layout.element_bytes(layout.input);
  if (fill_bytes) problem.batch = std::max<std::size_t>(1, *fill_bytes / item_bytes);
  return {.input_bytes = problem.batch * item_bytes,
          .output_bytes = layout.in_place ? 0 : problem.batch * item_bytes,
          .make_sample = [problem](const ocl::DeviceFacts& facts) { return make_sample(problem, facts); },
          .plan = [problem, layout](const Turn& turn) { return plan(problem, layout.in_place, turn); }};
}

template Workload workload_of(fft::DctProblem, std::optional<std::size_t>);
template Workload workload_of(fft::BlockDctProblem, std::optional<std::size_t>);
template Workload workload_of(fft::TransposeProblem, std::optional<std::size_t>);
template Workload workload_of(fft::PermuteProblem, std::optional<std::size_t>);

}  // namespace clproof::bench
