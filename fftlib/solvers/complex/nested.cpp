#include <fmt/format.h>

#include <set>

#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/inner_pass.hpp"
#include "solvers/complex/sublines.hpp"

// The step of split.cpp inside one kernel. It gives a large prime factor to Rader's or Bluestein's algorithm,
// and spares the rest of the length their two transforms.
namespace clproof::fft {
namespace {

std::optional<Solution> solve(const ComplexTask& task, std::size_t across, Choice& choice) {
  const Lines& lines = task.lines;
  const std::size_t n = lines.length;
  const std::size_t along = n / across;
  const std::optional<InnerPass> first = InnerPass::solve(choice, lines, along, across);
  const std::optional<InnerPass> second = InnerPass::solve(choice, lines, across, along);
  if (!first || !second) return std::nullopt;

  const std::size_t pitch = along | 1;
  const auto scatters = [&](const InnerPass& pass, std::size_t interleave) {
    return pass.permutes && interleave == 1 &&
           pass.count * complex_bytes(lines.precision) < choice.target().profile.gpu.least_row_bytes;
  };
  LineProgram program{.name = fmt::format("fft_{}", n),
                      .inputs = n,
                      .outputs = n,
                      .slots = pitch * across,
                      .gathers_input = scatters(*first, lines.input_interleave),
                      .scatters_output = scatters(*second, lines.output_interleave)};
  first->append_to(program, get_from([=](const Point& inner) { return inner.index * across + inner.line; }),
                   put_into([=](const Point& inner) { return inner.line * pitch + inner.index; }));
  const auto twiddled = [pitch, twiddles = cross_twiddles(choice.target(), along, across, lines.direction)](
                            Kernel& kernel, const Point& inner, const Load& get) {
    const Complex value = get(kernel, {0, inner.index * pitch + inner.line});
    return value * twiddles(kernel, inner.line, inner.index);
  };
  second->append_to(program, twiddled,
                    put_into([=](const Point& inner) { return inner.index * along + inner.line; }),
                    kTwiddleCost);
  return one_kernel_for(choice, task, program);
}

}  // namespace

Candidates list_nested(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (target.schedule != Schedule::kGpu || lines.length > longest_line(target, lines.precision) ||
      has_small_factors(target, lines.precision, lines.length))
    return {};
  const std::size_t prime = largest_prime_factor(lines.length);
  if (prime == lines.length) return {};
  Candidates candidates;
  for (const std::size_t across : std::set{prime, lines.length / prime})
    candidates.push_back({std::bind_front(solve, task, across), {{"across", std::to_string(across)}}});
  return candidates;
}

}  // namespace clproof::fft
