#include "solvers/solver.hpp"

#include <array>
#include <utility>

#include "schedule/line_kernel.hpp"

namespace clproof::fft {
namespace {

struct Solver {
  std::optional<Solution> (*solve)(Planner&, const Lines&);
  bool makes_one_kernel;
};

constexpr std::array kSolvers{Solver{solve_direct, true},          Solver{solve_rader, true},
                              Solver{solve_bluestein, true},       Solver{solve_split, false},
                              Solver{solve_long_bluestein, false}, Solver{solve_in_place, false}};

}  // namespace

void keep_cheaper(std::optional<Solution>& best, std::optional<Solution> other) {
  if (other && (!best || other->cost < best->cost)) best = std::move(other);
}

const std::optional<Solution>& Planner::search(const Lines& lines, bool one_kernel_only) {
  const Key key{lines.length,    lines.count,      lines.precision,         lines.direction,
                lines.input_run, lines.output_run, lines.has_half_spectrum, one_kernel_only};
  if (const auto known = solutions_.find(key); known != solutions_.end()) return known->second;
  std::optional<Solution> best;
  if (!one_kernel_only) best = best_kernel(lines);
  for (const Solver& solver : kSolvers) {
    if (solver.makes_one_kernel == one_kernel_only) keep_cheaper(best, solver.solve(*this, lines));
  }
  return solutions_[key] = std::move(best);
}

const std::optional<Solution>& Planner::best(const Lines& lines) {
  return search(lines, false);
}

const std::optional<Solution>& Planner::best_kernel(const Lines& lines) {
  return search(lines, true);
}

const std::optional<Factoring>& Planner::factoring(Precision precision, std::size_t length) {
  const auto [entry, is_new] = factorings_.try_emplace({precision, length});
  if (is_new) entry->second = choose_factoring(target_, precision, length);
  return entry->second;
}

std::optional<Solution> Planner::one_kernel(const std::string& route, const Lines& lines,
                                            const LineProgram& program) const {
  const std::optional<Tile> tile = choose_tile(target_, lines, program);
  if (!tile) return std::nullopt;
  return Solution{
      route, tile->cost, true,
      [=, target = target_](Recipe& recipe, const Input& input, const Output& output, const Workspace&) {
        recipe.add(line_step(target, {lines, program, *tile, input, output}));
      }};
}

CrossTwiddles Planner::cross_twiddles(std::size_t lines, std::size_t length, Direction direction) const {
  return {lines * length, lines, length, direction, std::size_t{target_.no_scratch ? 64U : 1024U} << 10};
}

}  // namespace clproof::fft
