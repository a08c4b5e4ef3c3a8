#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solvers/catalog.hpp"
#include "solvers/real/packing.hpp"

// Both transforms and the product in one kernel.
namespace clproof::fft {
namespace {

using MakeSweeps = std::function<std::vector<Sweep>(const Factoring&, const Load& spectrum)>;

// The spectrum is known only when the kernel is built, and the shape of the sweeps does not depend on it.
std::optional<Solution> solve(const Lines& lines, const MakeSweeps& sweeps, Choice& choice) {
  const std::size_t n = lines.length;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", lines.precision, n);
  if (!factoring) return std::nullopt;
  const auto program = [=](const Load& spectrum) {
    return LineProgram{fmt::format("filter_{}", n),
                       fmt::format("convolution, radices {}", fmt::join(factoring->radices, " ")),
                       n,
                       n,
                       n,
                       sweeps(*factoring, spectrum)};
  };
  const std::optional<Solution> kernel = one_kernel(choice, lines, program({}));
  if (!kernel) return std::nullopt;
  return Solution{kernel->cost,
                  [=, tile = kernel->kernel->tile](Builder& builder, const Ends& ends) {
                    builder.add({lines, program(ends.spectrum), tile, ends.input, ends.output});
                  },
                  kernel->kernel};
}

// Points k and half - k of the transform of a real line's pairs give the same two of its spectrum, and their
// products give those of the result's pairs; see real/packing.hpp. For k = 0 that is point 0 alone.
Sweep real_product(std::size_t length, const Load& spectrum) {
  constexpr double kInstructions = 5 * kTwiddleCost;
  const std::size_t half = length / 2;
  const auto compute = [=](Kernel& kernel, const Point& job, const LineReader& line) {
    const Index& k = job.index;
    const Condition is_first = equal(k, 0);
    const Load factor = [&](Kernel&, const Point& point) {
      const Complex value = spectrum(kernel, point);
      return Complex{value.re, choose(kernel, is_first, 0, value.im)};
    };
    const Index mirror = kernel.bounded(select(is_first, 0, half - k, kernel), half - 1);
    const Complex near = line.get(kernel, job);
    const Complex far = line.get(kernel, {job.line, mirror});
    auto [low, high] = untangled(kernel, near, far, k, length, Direction::kForward);
    low = low * line.per_line(kernel, job, factor);
    high = high * line.per_line(kernel, {job.line, half - k}, factor);
    const auto [first, second] = untangled(kernel, low, high, k, length, Direction::kBackward);
    return std::vector{first, second};
  };
  const auto write = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& values,
                         const Store& put) {
    put(kernel, job, values[0]);
    kernel.when(Index(0) < job.index && job.index < (half + 1) / 2, [&] {
      put(kernel, {job.line, kernel.bounded(half - job.index, half - 1)}, values[1]);
    });
  };
  return {half / 2 + 1, 2, kInstructions, compute, write};
}

std::vector<Sweep> real_sweeps(std::size_t length, const Factoring& factoring, const Load& spectrum) {
  std::vector<Sweep> sweeps = stockham_sweeps(factoring, Direction::kForward);
  const std::vector<Sweep> backward = stockham_sweeps(factoring, Direction::kBackward);
  sweeps.push_back(real_product(length, spectrum));
  sweeps.insert(sweeps.end(), backward.begin(), backward.end());
  return sweeps;
}

Ends in_pairs_at_both(const Ends& ends) {
  return {.input = {ends.input_pairs ? ends.input_pairs : in_pairs(ends.input.load)},
          .output = {ends.output_pairs ? ends.output_pairs : from_pairs(ends.output.store)},
          .spectrum = ends.spectrum};
}

// The imaginary parts at 0 and length/2 reach only the result's imaginary parts, which are dropped.
Ends with_whole_spectrum(std::size_t length, const Ends& ends) {
  const ValueMap real_part = [](Kernel&, const Point&, const Complex& value) { return Complex{value.re, 0}; };
  const Load whole = [length, half = ends.spectrum](Kernel& kernel, const Point& point) {
    const Condition is_stored = point.index <= length / 2;
    const Index k = select(is_stored, point.index, length - point.index, kernel);
    const Complex value = half(kernel, {point.line, kernel.bounded(k, length / 2)});
    return Complex{value.re, choose(kernel, is_stored, value.im, -value.im)};
  };
  return {.input = then(ends.input, real_part), .output = before(real_part, ends.output), .spectrum = whole};
}

}  // namespace

Candidates list_filter(const Target& /*target*/, const FilterTask& task) {
  if (task.is_real) return {};
  const MakeSweeps sweeps = [](const Factoring& factoring, const Load& spectrum) {
    return convolution_sweeps(factoring, filtering(spectrum));
  };
  return {{std::bind_front(solve, task.lines, sweeps)}};
}

// Real lines of an even length as complex ones of half that length.
Candidates list_real_filter(const Target& /*target*/, const FilterTask& task) {
  const std::size_t length = task.lines.length;
  if (!task.is_real || length % 2 == 1) return {};
  Lines pairs = task.lines;
  pairs.length /= 2;
  return {{[=](Choice& choice) -> std::optional<Solution> {
    const std::optional<Solution> kernel = solve(pairs, std::bind_front(real_sweeps, length), choice);
    if (!kernel) return std::nullopt;
    return through_stages(std::make_shared<const Solution>(*kernel), in_pairs_at_both);
  }}};
}

// Real lines of any length as complex ones, at twice the work.
Candidates list_as_complex(const Target& /*target*/, const FilterTask& task) {
  if (!task.is_real) return {};
  return {{[=](Choice& choice) {
    return through_stages(choice.part(FilterTask{task.lines}),
                          std::bind_front(with_whole_spectrum, task.lines.length));
  }}};
}

}  // namespace clproof::fft
