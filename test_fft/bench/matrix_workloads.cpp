// Transposes and DCTs. After its first word, their text is that of a complex FFT.

#include <algorithm>
#include <array>
#include <cstring>

#include "bench/workload.hpp"
#include "block_reference.hpp"
#include "cases/case_context.hpp"
#include "checks/given_problem.hpp"
#include "cli/program.hpp"
#include "clproof/fft/transpose.hpp"
#include "clproof/ocl/checked.hpp"
#include "fftw_reference.hpp"
#include "libraries/vkfft_application.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::bench {
namespace {

constexpr std::size_t kSamplePoints = std::size_t{1} << 16;
constexpr std::array<std::string_view, 8> kDctWords{"dct1", "dct2", "dct3", "dct4",
                                                    "dst1", "dst2", "dst3", "dst4"};

// The sizes and the placement of a workload.
struct Shape {
  fft::Problem problem;
  std::size_t item_elements = 1;
  std::size_t element_bytes = 0;

  std::size_t sample_batch() const {
    return std::min(problem.batch, ceil_div(kSamplePoints, item_elements) | 1);
  }
};

Shape parse_shape(const std::string& text, const std::string& word, fft::Format format,
                  std::size_t fill_bytes) {
  Shape shape{fft_checks::given_problem("c2c" + text.substr(word.size()))};
  fft::Problem& problem = shape.problem;
  const bool has_direction = word == "block_dct";
  if (problem != fft::Problem{problem.lengths, problem.batch, problem.precision,
                              has_direction ? problem.direction : fft::Direction::kForward,
                              problem.placement}) {
    throw cli::UsageError(word + " takes a precision, sizes, batch=N" + (has_direction ? ", backward" : "") +
                          " and out_of_place");
  }
  if ((has_direction || word.starts_with("transpose")) && problem.lengths.size() != 2)
    throw cli::UsageError(word + " takes two sizes");
  for (const std::size_t length : problem.lengths) shape.item_elements *= length;
  shape.element_bytes = fft::element_bytes(format, problem.precision);
  if (text.find("batch=") == std::string::npos) {
    problem.batch = std::max<std::size_t>(1, fill_bytes / (shape.item_elements * shape.element_bytes));
  }
  return shape;
}

template <class Problem>
std::function<void()> plan_own(const Problem& problem, const Turn& turn) {
  if (turn.library != "clproof") throw SkipCase("it is not set up for this kind of problem");
  const fft::Plan plan = fft::make_plan(turn.device.context.get(), turn.device.id, problem, turn.options);
  const fft::Buffers buffers{
      .input = turn.input.buffer(),
      .output = problem.placement == fft::Placement::kInPlace ? nullptr : turn.output.buffer()};
  return [=, queue = turn.device.queue] { plan.enqueue(queue.get(), buffers); };
}

std::function<void()> plan_dct(const fft::DctProblem& problem, const Turn& turn) {
#ifdef CLPROOF_HAS_VKFFT
  if (turn.library == "vkfft" && problem.kinds[0] <= fft::DctKind::kDct4 &&
      problem.placement == fft::Placement::kInPlace) {
    const auto enqueue =
        fft_checks::plan_vkfft_application(turn.device,
                                           {.lengths = problem.lengths,
                                            .batch = problem.batch,
                                            .is_double = problem.precision == fft::Precision::kDouble,
                                            .dct_type = static_cast<int>(problem.kinds[0]) + 1},
                                           turn.input.buffer());
    return
        [enqueue, queue = turn.device.queue, buffer = turn.input.buffer()] { enqueue(queue.get(), buffer); };
  }
#endif
  return plan_own(problem, turn);
}

// Each 32-bit word holds its own position.
Sample transpose_sample(const Shape& shape) {
  const std::size_t columns = shape.problem.lengths[1];
  const std::size_t rows = shape.problem.lengths[0];
  const std::size_t words = shape.element_bytes / sizeof(std::uint32_t);
  const std::size_t batch = shape.sample_batch();
  const std::size_t count = batch * shape.item_elements * words;
  Sample sample{std::vector<std::byte>(count * sizeof(std::uint32_t)), count * sizeof(std::uint32_t)};
  for (std::size_t i = 0; i < count; ++i) {
    const auto word = static_cast<std::uint32_t>(i);
    std::memcpy(&sample.input[i * sizeof word], &word, sizeof word);
  }
  sample.judge = [=](std::span<const std::byte> block, Findings& findings) {
    for (std::size_t line = 0, at = 0; line < batch * columns; ++line) {
      const std::size_t start = line / columns * rows * columns + line % columns;
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t part = 0; part < words; ++part, ++at) {
          const auto word = static_cast<std::uint32_t>((start + row * columns) * words + part);
          if (std::memcmp(&block[at * sizeof word], &word, sizeof word) != 0) ++findings.wrong;
        }
      }
    }
    findings.compared += count;
  };
  return sample;
}

template <class Real, class Wider>
Sample random_sample(std::size_t count, TransformRule rule, const ocl::DeviceFacts& facts,
                     const auto& reference_of) {
  Random random(1, "fft_bench");
  std::vector<Real> input(count);
  std::ranges::generate(input, [&] { return random.signed_unit<Real>(); });
  const auto bytes = std::as_bytes(std::span(input));
  rule.is_complex = false;
  rule.rounds_toward_zero = rounds_toward_zero<Real>(facts);
  return {{bytes.begin(), bytes.end()},
          bytes.size(),
          [rule, reference = reference_of(std::vector<Wider>(input.begin(), input.end()))](
              std::span<const std::byte> block, Findings& findings) {
            std::vector<Real> output(reference.size());
            std::memcpy(output.data(), block.data(), block.size());
            judge_transform<Real, Wider>(findings, rule, output, reference,
                                         [](std::size_t index) { return "point " + std::to_string(index); });
          }};
}

auto dct_sampler(const Shape& shape, const std::vector<std::size_t>& rule_lengths, auto reference_of) {
  return [=](const ocl::DeviceFacts& facts) {
    const std::size_t count = shape.sample_batch() * shape.item_elements;
    return shape.problem.precision == fft::Precision::kSingle
               ? random_sample<float, double>(count, {rule_lengths}, facts, reference_of)
               : random_sample<double, long double>(count, {rule_lengths}, facts, reference_of);
  };
}

void make_transpose(Workload& workload, const Shape& shape, fft::Format format) {
  const fft::Problem& given = shape.problem;
  const fft::TransposeProblem problem{given.lengths[0], given.lengths[1], given.batch,
                                      given.precision,  format,           given.placement};
  workload.make_sample = [shape](const ocl::DeviceFacts&) { return transpose_sample(shape); };
  workload.plan = [problem](const Turn& turn) { return plan_own(problem, turn); };
}

void make_block_dct(Workload& workload, const Shape& shape) {
  const fft::Problem& given = shape.problem;
  fft::BlockDctProblem problem{given.lengths[0], given.lengths[1], given.batch,
                               given.precision,  given.direction,  given.placement};
  workload.plan = [problem](const Turn& turn) { return plan_own(problem, turn); };
  problem.batch = shape.sample_batch();
  workload.make_sample = dct_sampler(shape, {8, 8}, [problem](auto input) {
    return dct_checks::block_reference(problem, std::move(input));
  });
}

void make_dct(Workload& workload, const Shape& shape, fft::DctKind kind) {
  const fft::Problem& given = shape.problem;
  if (kind == fft::DctKind::kDct1 && std::ranges::min(given.lengths) < 2)
    throw cli::UsageError("DCT-I needs at least 2 points");
  fft::DctProblem problem{given.lengths, {kind}, given.batch, given.precision, false, given.placement};
  workload.plan = [problem](const Turn& turn) { return plan_dct(problem, turn); };
  problem.batch = shape.sample_batch();
  workload.make_sample = dct_sampler(shape, dct_checks::rule_lengths(problem), [problem](auto input) {
    return dct_checks::fftw_reference(problem, std::move(input));
  });
}

}  // namespace

std::optional<Workload> matrix_workload(const std::string& text, std::size_t fill_bytes) {
  const std::string word = text.substr(0, text.find_first_of(", "));
  const auto* const kind = std::ranges::find(kDctWords, word);
  const bool is_transpose = word == "transpose" || word == "transpose_complex";
  if (!is_transpose && word != "block_dct" && kind == kDctWords.end()) return std::nullopt;

  const fft::Format format = word == "transpose_complex" ? fft::Format::kInterleaved : fft::Format::kReal;
  const Shape shape = parse_shape(text, word, format, fill_bytes);
  const std::size_t bytes = shape.problem.batch * shape.item_elements * shape.element_bytes;
  Workload workload{text, bytes, shape.problem.placement == fft::Placement::kInPlace ? 0 : bytes};
  if (is_transpose) {
    make_transpose(workload, shape, format);
  } else if (kind == kDctWords.end()) {
    make_block_dct(workload, shape);
  } else {
    make_dct(workload, shape, static_cast<fft::DctKind>(kind - kDctWords.begin()));
  }
  return workload;
}

}  // namespace clproof::bench
