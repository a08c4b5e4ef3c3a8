#include <fmt/format.h>

#include "clproof/ocl/checked.hpp"
#include "math/factors.hpp"
#include "schedule/fusion.hpp"
#include "schedule/tile.hpp"
#include "solvers/chirp.hpp"
#include "solvers/solver.hpp"
#include "solvers/sublines.hpp"

// Bluestein's algorithm with the padded line as a matrix in scratch. The spectrum is never put in order, so
// three passes do: down the columns, a whole convolution along each row, and back up the columns.
namespace clproof::fft {
namespace {

struct Matrix {
  Lines lines;
  std::size_t height;
  std::size_t width;

  std::size_t run() const { return lines.input_run; }

  // A filter too large for the cache is read once if each of its rows serves all lines in turn.
  bool has_large_filter() const { return height * width * complex_bytes(lines.precision) > (4U << 20); }
  Sublines row_order() const { return {has_large_filter() ? lines.count : run(), height}; }

  Lines columns(Direction direction) const {
    return {height,       checked_mul(lines.count, width), lines.precision, direction, run() * width,
            run() * width};
  }

  Lines rows() const {
    return {width, checked_mul(lines.count, height), lines.precision, Direction::kForward, run(), run()};
  }
};

struct Passes {
  Solution down;
  Solution along;
  Solution up;
  CrossTwiddles twiddles;
};

std::optional<Solution> solve_rows(Planner& planner, const Matrix& matrix) {
  const std::size_t width = matrix.width;
  const std::optional<Factoring>& factoring = planner.factoring(matrix.lines.precision, width);
  if (!factoring) return std::nullopt;
  const Load filter = [table = chirp_filter(matrix.lines, matrix.height * width, matrix.height), width,
                       rows = matrix.row_order()](Kernel& kernel, const Point& point) {
    return kernel.table(table).read(rows.part(point.line) * width + point.index);
  };
  std::vector<Sweep> sweeps = convolution_sweeps(*factoring, filtering(filter));
  // On a GPU a long row's share of the filter does not stay in the nearest cache.
  if (planner.target().schedule == Schedule::kGpu && width >= 4096) sweeps[sweeps.size() / 2].cost += 100;
  return planner.one_kernel(
      "convolve", matrix.rows(),
      {fmt::format("convolve_{}", width),
       fmt::format("Bluestein's convolution, radices {}", fmt::join(factoring->radices, " ")), width, width,
       width, sweeps});
}

void add_passes(Recipe& recipe, const Target& target, const Matrix& matrix, const Passes& passes,
                const Input& input, const Output& output) {
  const Lines& lines = matrix.lines;
  const std::size_t padded = matrix.height * matrix.width;
  const std::size_t run = matrix.run();
  const ScratchRegion scratch(recipe,
                              checked_mul(checked_mul(padded, lines.count), complex_bytes(lines.precision)));
  const Storage storage =
      storage_at(scratch.place(), {{{padded, run}}, {{run, 1}, {lines.count / run, run * padded}}});
  const Sublines columns{run, matrix.width};
  const Storage by_column = reindexed(storage, columns.interleaved());
  const Storage by_row = reindexed(storage, matrix.row_order().consecutive(matrix.width));
  const auto twiddled = [&](Direction direction) -> ValueMap {
    return [=, twiddles = passes.twiddles](Kernel& kernel, const Point& point, const Complex& value) {
      return value * directed(twiddles(kernel, columns.part(point.line), point.index), direction);
    };
  };
  passes.down.add_steps(recipe, {reindexed(chirped(lines, input.load), columns.interleaved())},
                        {before(twiddled(Direction::kForward), by_column.store)}, {by_column});
  passes.along.add_steps(recipe, {by_row.load}, {by_row.store}, {});
  if (passes.down.is_one_kernel && !matrix.has_large_filter())
    fuse_last_steps(recipe, target, lines.count / run);
  passes.up.add_steps(recipe, {then(by_column.load, twiddled(Direction::kBackward))},
                      {reindexed(chirped(lines, output.store), columns.interleaved())}, {});
}

std::optional<Solution> solve_as(Planner& planner, const Matrix& matrix) {
  const std::optional<Solution> along = solve_rows(planner, matrix);
  if (!along) return std::nullopt;
  const std::optional<Solution>& down = planner.best(matrix.columns(Direction::kForward));
  const std::optional<Solution>& up = planner.best(matrix.columns(Direction::kBackward));
  if (!down || !up) return std::nullopt;
  const Passes passes{*down, *along, *up,
                      planner.cross_twiddles(matrix.width, matrix.height, Direction::kForward)};
  return Solution{fmt::format("long_bluestein({})", down->route), down->cost + along->cost + up->cost, false,
                  [=, &target = planner.target()](Recipe& recipe, const Input& input, const Output& output,
                                                  const Workspace&) {
                    add_passes(recipe, target, matrix, passes, input, output);
                  }};
}

}  // namespace

std::optional<Solution> solve_long_bluestein(Planner& planner, const Lines& lines) {
  if (planner.in_place() || largest_prime_factor(lines.length) <= 13) return std::nullopt;
  const std::size_t longest = longest_line(planner.target(), lines.precision);
  std::optional<Solution> best;
  for (const std::size_t padded : padded_lengths(lines)) {
    for (std::size_t width = 4; width <= longest && width < padded && padded % width == 0; width *= 2) {
      if (width * 64 >= longest || width * width * 4 >= padded || padded % (2 * width) != 0) {
        keep_cheaper(best, solve_as(planner, {lines, padded / width, width}));
      }
    }
  }
  return best;
}

}  // namespace clproof::fft
