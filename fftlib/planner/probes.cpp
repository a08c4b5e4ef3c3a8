#include "planner/probes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "numbers/factors.hpp"
#include "solvers/model/line_model.hpp"

namespace clproof::fft {
namespace {

// Tiles that are much slower than the best show the cost of what makes them so.
constexpr double kSpreadOfTiles = 1;

// Longer lines take long to compile.
constexpr std::size_t kLongestProbe = 4096;

// The engine's own numbers, since the standard's distributions differ between hosts.
class Draws {
 public:
  explicit Draws(std::size_t number) : engine_(number) {}

  std::size_t below(std::size_t end) { return engine_() % end; }

  // About log-uniform.
  std::size_t between(std::size_t least, std::size_t most) {
    const std::size_t base = least << below(std::max<std::size_t>(std::bit_width(most / least), 2) - 1);
    return base + below(base);
  }

  std::size_t smooth(std::size_t least, std::size_t most) {
    const std::size_t start = between(least, most);
    return smooth_numbers(start, 2 * start, std::array<std::size_t, 4>{2, 5, 7, 13}.at(below(4))).front();
  }

 private:
  std::mt19937_64 engine_;
};

Problem filling(const Target& target, std::vector<std::size_t> lengths, std::size_t bytes,
                bool wants_double) {
  Problem problem{.lengths = std::move(lengths),
                  .precision = wants_double && target.has_double ? Precision::kDouble : Precision::kSingle};
  problem.batch = std::max<std::size_t>(bytes / buffer_bytes(problem, Side::kInput), 1);
  return problem;
}

std::optional<Probe> probe_of(const AnyProblem& problem, const Target& target, const char* forced,
                              std::size_t seed, double spread) {
  try {
    const Operation operation = operation_of(problem);
    Perturbed evaluator(seed, spread);
    return Probe{operation, decide(operation, target, evaluator, parse_decision(forced))};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

// In turn: rows, columns, long columns whose tiles must be narrow, and the two kinds of convolution.
std::optional<Probe> kernel_probe(const Target& target, std::size_t bytes, std::size_t number) {
  enum Kind : std::size_t { kRows, kColumns, kLongColumns, kBluestein, kRader, kKinds };
  Draws draws(number);
  const std::size_t kind = number % kKinds;
  const bool wants_double = number / kKinds % 2 == 1;
  const std::size_t longest = std::min(
      kLongestProbe, longest_line(target, wants_double ? Precision::kDouble : Precision::kSingle) / 2);
  std::size_t length = kind == kLongColumns ? draws.smooth(longest / 8, longest)
                                            : draws.smooth(8, kind == kRows ? longest : longest / 4);
  const char* forced = kind == kBluestein ? "axes(bluestein)"
                       : kind == kRader   ? "axes(rader)"
                                          : "axes(direct)";
  if (kind >= kBluestein) {
    length = std::max<std::size_t>(length, 50);
    while (largest_prime_factor(length) != length || largest_prime_factor(length - 1) > 13) ++length;
  }
  Problem problem = filling(target, {length}, bytes, wants_double);
  if (kind == kRows || (kind >= kBluestein && draws.below(2) == 0))
    return probe_of(problem, target, forced, number, kSpreadOfTiles);
  // The columns of matrices, of which half have an odd width.
  const std::size_t width = std::min<std::size_t>(512 + draws.below(2), problem.batch);
  const ArrayProblem columns{
      .shape = {problem.batch / width, length, width}, .axes = {1}, .precision = problem.precision};
  return probe_of(columns, target, forced, number, kSpreadOfTiles);
}

// In turn: matrices in place, and long rows through scratch that the cache may drop, or must write.
std::optional<Probe> fusion_probe(const Target& target, std::size_t bytes, std::size_t number) {
  Draws draws(number);
  const std::size_t width = number % 3 == 2 ? 225 + 18 * draws.below(2) : 64 * (2 + draws.below(5));
  const std::size_t height = number % 3 == 2 ? 175 + 14 * draws.below(2) : 64 * (2 + draws.below(5));
  const bool wants_double = number / 3 % 2 == 1;
  if (number % 3 == 0)
    return probe_of(filling(target, {width, height}, bytes, wants_double), target,
                    "axes(fused=yes,direct,direct)", number, 0);
  return probe_of(filling(target, {width * height}, bytes, wants_double), target,
                  "axes(split(fused=yes,direct,direct))", number, 0);
}

std::optional<Probe> problem_probe(const Target& target, std::size_t bytes, std::size_t number) {
  constexpr std::array<std::size_t, 3> kLongestByRank{1 << 18, 1 << 9, 1 << 6};
  Draws draws(number);
  std::vector<std::size_t> lengths(1 + number % 3);
  for (std::size_t& length : lengths) length = draws.between(8, kLongestByRank.at(lengths.size() - 1));
  return probe_of(filling(target, lengths, bytes, number % 2 == 1), target, "any", number, 0);
}

}  // namespace clproof::fft
