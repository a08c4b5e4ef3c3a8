#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "codegen/twiddles.hpp"
#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"
#include "solvers/catalog.hpp"

// Rader's algorithm for a prime p with a primitive root g: in the order of g's powers, the points other than
// 0 go through a cyclic convolution of length p - 1. It works in slots 1 to p - 1, while slot 0 keeps point
// 0.
namespace clproof::fft {
namespace {

// Each butterfly comes twice, and once behind twiddles. Larger ones then spill their registers.
constexpr std::size_t kLargestFactor = 31;

std::vector<std::uint32_t> root_powers(std::size_t prime, bool inverse) {
  const std::size_t root = power_mod(primitive_root(prime), inverse ? prime - 2 : 1, prime);
  std::vector<std::uint32_t> powers{1};
  while (powers.size() < prime - 1)
    powers.push_back(static_cast<std::uint32_t>(powers.back() * root % prime));
  return powers;
}

Point permuted(Kernel& kernel, const Point& point, std::size_t prime, bool inverse) {
  const Table powers = index_table(fmt::format("powers modulo {}, inverse {}", prime, inverse), prime - 1,
                                   [=] { return root_powers(prime, inverse); });
  return {point.line, kernel.look_up(powers, point.index, prime - 1)};
}

Point after_first(const Point& point) {
  return {point.line, point.index + 1};
}

Load filter_of(std::size_t prime, Precision precision, Direction direction) {
  const Table table =
      complex_table(fmt::format("Rader's filter of {}, direction {}", prime, static_cast<int>(direction)),
                    precision, prime - 1, [=] {
                      std::vector<HostComplex> filter;
                      for (const std::uint32_t power : root_powers(prime, true))
                        filter.push_back(unit_root(power, prime, direction));
                      return filter_spectrum(filter, precision);
                    });
  return [table](Kernel& kernel, const Point& point) { return kernel.table(table).read(point.index); };
}

// Point 0 is added to every result, through the spectrum's first value, and result 0 is the sum of all
// points. The middle sweep passes that sum from its computing to its writing as one more value.
SpectrumMap filtering_with_first_point(const Load& filter) {
  return [=](Kernel& kernel, const Point& job, std::size_t jobs, const LineReader& line,
             std::vector<Complex>& values) {
    const Complex first = kernel.values_if(equal(job.index, 0), [&] {
      return std::vector{line.get(kernel, {job.line, -1})};
    })[0];
    const Complex sum = first + values[0];
    filtering(filter)(kernel, job, jobs, line, values);
    values[0] = values[0] + first;
    values.push_back(sum);
  };
}

std::vector<Sweep> rader_sweeps(const Target& target, const Factoring& factoring, const Lines& lines) {
  const std::size_t prime = lines.length;
  std::vector<Sweep> sweeps = convolution_sweeps(
      factoring, filtering_with_first_point(filter_of(prime, lines.precision, lines.direction)));
  Sweep& middle = sweeps[sweeps.size() / 2];
  middle.write = [write = middle.write](Kernel& kernel, const Point& job, const std::vector<Complex>& values,
                                        const Store& put) {
    write(kernel, job, values, put);
    kernel.when(equal(job.index, 0), [&] { put(kernel, {job.line, -1}, values.back()); });
  };
  for (std::size_t i = 1; i < sweeps.size(); ++i) {
    sweeps[i] = getting_through(sweeps[i], [](const Load& get) { return reindexed(get, after_first); });
    sweeps[i - 1] =
        putting_through(sweeps[i - 1], [](const Store& put) { return reindexed(put, after_first); });
    sweeps[i - 1].puts.first = 1;
  }
  sweeps.front() = getting_through(sweeps.front(), [prime](const Load& get) -> Load {
    return [=](Kernel& kernel, const Point& point) {
      return get(kernel, permuted(kernel, point, prime, false));
    };
  });
  sweeps.back() = putting_through(sweeps.back(), [prime](const Store& put) -> Store {
    return [=](Kernel& kernel, const Point& point, const Complex& value) {
      put(kernel, permuted(kernel, point, prime, true), value);
    };
  });
  if (target.schedule == Schedule::kCpu) {
    sweeps.front().cost += target.profile.cpu.scatter_instructions;
    sweeps.back().cost += target.profile.cpu.scatter_instructions;
  }
  return sweeps;
}

std::optional<Solution> solve(const ComplexTask& task, Choice& choice) {
  const Lines& lines = task.lines;
  const std::size_t n = lines.length;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", lines.precision, n - 1);
  if (!factoring || factoring->radices.size() < 2) return std::nullopt;
  const LineProgram program{
      fmt::format("rader_{}", n),
      fmt::format("Rader's convolution, radices {}", fmt::join(factoring->radices, " ")),
      n,
      n,
      n,
      rader_sweeps(choice.target(), *factoring, lines),
      true};
  // The rows of a tile of columns may come in any order, so they need no copy.
  const bool is_of_columns = std::min(lines.input_interleave, lines.output_interleave) > 1;
  return one_kernel_for(
      choice, task,
      is_of_columns && choice.target().schedule == Schedule::kGpu ? carrying_first_point(program) : program);
}

}  // namespace

Candidates list_rader(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (lines.length > longest_line(target, lines.precision) ||
      has_small_factors(target, lines.precision, lines.length) ||
      largest_prime_factor(lines.length) != lines.length ||
      largest_prime_factor(lines.length - 1) > kLargestFactor)
    return {};
  return {{std::bind_front(solve, task)}};
}

}  // namespace clproof::fft
