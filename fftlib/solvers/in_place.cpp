#include "transpose/in_place.hpp"

#include <fmt/core.h>

#include <numeric>

#include "math/factors.hpp"
#include "schedule/tile.hpp"
#include "solvers/solver.hpp"
#include "solvers/sublines.hpp"

// A long line without scratch, as a block of A x M x B points with B the fastest. Each axis is transformed
// where it lies, with twiddles in between. That leaves the result's digits reversed, which a transpose of
// the outer two axes mends. Either they are equally long, or M is 1.
namespace clproof::fft {
namespace {

// The transforms along one axis of the block.
struct Digit {
  std::size_t length;
  std::size_t stride;
  Solution solution;
  CrossTwiddles twiddles;
};

void add_digit(Recipe& recipe, const Lines& lines, const Digit& digit, const Load& load,
               const Storage& storage) {
  const Sublines sublines{lines.input_run, lines.length / digit.length};
  const std::size_t stride = digit.stride;
  const PointMap to_line = [=, length = digit.length](const Point& point) {
    const Index part = sublines.part(point.line);
    const Index faster = part % stride;
    return Point{sublines.whole(point.line), faster + (point.index + part / stride * length) * stride};
  };
  const Storage here = reindexed(storage, to_line);
  const ValueMap twiddled = [=, twiddles = digit.twiddles](Kernel& kernel, const Point& point,
                                                           const Complex& value) {
    return stride == 1 ? value : value * twiddles(kernel, sublines.part(point.line) % stride, point.index);
  };
  digit.solution.add_steps(recipe, {reindexed(load, to_line)}, {before(twiddled, here.store)}, {here, true});
}

struct Block {
  Lines lines;
  std::size_t slow;
  std::size_t middle;
  std::size_t fast;
};

void add_reversal(Recipe& recipe, const Target& target, const Block& block, const Storage& storage,
                  const Store& store) {
  const Lines& lines = block.lines;
  const PointMap to_line = [=](const Point& point) {
    if (block.middle == 1) return point;
    const Index row = point.index / block.fast;
    const Index column = point.index % block.fast;
    return Point{point.line / block.middle,
                 (row * block.middle + point.line % block.middle) * block.fast + column};
  };
  const std::size_t allowance =
      no_scratch_allowance(lines.length * lines.count * complex_bytes(lines.precision));
  // Later axes need room for their tables too.
  const std::size_t spare_bytes =
      std::min(allowance / 2, allowance - std::min(allowance, recipe.table_bytes()));
  add_in_place_transpose(
      recipe, target, {block.slow, block.fast, lines.count * block.middle, scalar_of(lines.precision)},
      {.storage = reindexed(storage, to_line), .last = reindexed(store, to_line)}, spare_bytes);
}

double reversal_passes(const Block& block) {
  if (block.slow == block.fast) return 1.2;
  return std::gcd(block.slow, block.fast) >= 16 ? 2.6 : 5;
}

std::optional<Solution> solve_as(Planner& planner, const Block& block) {
  const Lines& lines = block.lines;
  std::vector<Digit> digits;
  std::string routes;
  double cost = reversal_passes(block) *
                static_cast<double>(lines.length * lines.count * complex_bytes(lines.precision));
  std::size_t stride = lines.length;
  for (const std::size_t length : {block.slow, block.middle, block.fast}) {
    if (length == 1) continue;
    stride /= length;
    const std::size_t run = lines.input_run * stride;
    const std::optional<Solution>& solution = planner.best(
        {length, lines.count * (lines.length / length), lines.precision, lines.direction, run, run});
    if (!solution) return std::nullopt;
    digits.push_back({length, stride, *solution, planner.cross_twiddles(stride, length, lines.direction)});
    routes += solution->route + ", ";
    cost += solution->cost;
  }
  return Solution{fmt::format("in_place({}{})", routes, block.slow == block.fast ? "square" : "oblong"), cost,
                  false,
                  [=, target = planner.target()](Recipe& recipe, const Input& input, const Output& output,
                                                 const Workspace& workspace) {
                    const Storage& storage = workspace.storage.value();
                    for (const Digit& digit : digits) {
                      add_digit(recipe, block.lines, digit,
                                &digit == &digits.front() ? input.load : storage.load, storage);
                    }
                    add_reversal(recipe, target, block, storage, output.store);
                  }};
}

}  // namespace

std::optional<Solution> solve_in_place(Planner& planner, const Lines& lines) {
  if (!planner.in_place() || lines.length < 32) return std::nullopt;
  const std::size_t n = lines.length;
  const std::size_t longest = longest_line(planner.target(), lines.precision);
  std::optional<Solution> best;
  for (const std::size_t side : divisors(n)) {
    if (side >= 8 && side <= longest && n / side % side == 0)
      keep_cheaper(best, solve_as(planner, {lines, side, n / side / side, side}));
  }
  for (const std::size_t side : pass_lengths(n, longest)) {
    if (!best || n / side <= longest) keep_cheaper(best, solve_as(planner, {lines, side, 1, n / side}));
  }
  return best;
}

}  // namespace clproof::fft
