#include <fmt/format.h>

#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/chirp.hpp"
#include "solvers/complex/sublines.hpp"
#include "solvers/model/fusion.hpp"

// Bluestein's algorithm with the padded line as a matrix in scratch. The spectrum is never put in order, so
// three passes do: down the columns, a whole convolution along each row, and back up the columns.
namespace clproof::fft {
namespace {

struct Matrix {
  Lines lines;
  std::size_t height;
  std::size_t width;

  // A filter too large for the cache is read once if each of its rows serves all lines in turn.
  bool has_large_filter;

  std::size_t interleave() const { return lines.input_interleave; }
  Sublines row_order() const { return {has_large_filter ? lines.count : interleave(), height}; }

  Lines columns(Direction direction) const {
    return {height,
            checked_mul(lines.count, width),
            lines.precision,
            direction,
            interleave() * width,
            interleave() * width};
  }

  Lines rows() const {
    return {width,       checked_mul(lines.count, height), lines.precision, Direction::kForward, interleave(),
            interleave()};
  }
};

struct Parts {
  Part down;
  Solution along;
  Part up;
  std::optional<Fusion> fusion;  // of the first two
};

std::optional<Solution> solve_rows(Choice& choice, const Matrix& matrix) {
  const std::size_t width = matrix.width;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", matrix.lines.precision, width);
  if (!factoring) return std::nullopt;
  const Load filter = [table = chirp_filter(matrix.lines, matrix.height * width, matrix.height), width,
                       rows = matrix.row_order()](Kernel& kernel, const Point& point) {
    return kernel.table(table).read(rows.part(point.line) * width + point.index);
  };
  std::vector<Sweep> sweeps = convolution_sweeps(*factoring, filtering(filter));
  const Target& target = choice.target();
  if (target.schedule == Schedule::kGpu && width >= target.profile.gpu.far_filter_length)
    sweeps[sweeps.size() / 2].cost += target.profile.gpu.far_filter_instructions;
  return one_kernel(choice, matrix.rows(),
                    {fmt::format("convolve_{}", width),
                     fmt::format("Bluestein's convolution, radices {}", fmt::join(factoring->radices, " ")),
                     width, width, width, sweeps});
}

void build(const Matrix& matrix, const Parts& parts, Builder& builder, const Ends& ends) {
  const Lines& lines = matrix.lines;
  const std::size_t padded = matrix.height * matrix.width;
  const ScratchRegion scratch(builder.recipe(), matrix.rows().bytes());
  const Storage storage =
      storage_at(scratch.place(), interleaved_lines(padded, lines.count, matrix.interleave()));
  const Sublines columns{matrix.interleave(), matrix.width};
  const Storage by_column = reindexed(storage, columns.interleaved());
  const Storage by_row = reindexed(storage, matrix.row_order().consecutive(matrix.width));
  const CrossTwiddles twiddles =
      cross_twiddles(builder.target(), matrix.width, matrix.height, Direction::kForward);
  const auto twiddled = [&](Direction direction) -> ValueMap {
    return [=](Kernel& kernel, const Point& point, const Complex& value) {
      return value * directed(twiddles(kernel, columns.part(point.line), point.index), direction);
    };
  };
  builder.fuse_next_two(parts.fusion);
  parts.down->build(builder, {{reindexed(chirped(lines, ends.input.load), columns.interleaved())},
                              {before(twiddled(Direction::kForward), by_column.store)},
                              by_column});
  parts.along.build(builder, {{by_row.load}, {by_row.store}});
  parts.up->build(builder, {{then(by_column.load, twiddled(Direction::kBackward))},
                            {reindexed(chirped(lines, ends.output.store), columns.interleaved())}});
}

std::optional<Solution> solve(const Matrix& matrix, Choice& choice) {
  const std::optional<Solution> along = solve_rows(choice, matrix);
  if (!along || choice.is_beaten_at(along->cost)) return std::nullopt;
  const Part down = choice.part(ComplexTask{matrix.columns(Direction::kForward), Workspace::kScratch});
  if (!down) return std::nullopt;
  const Part up = choice.part(ComplexTask{matrix.columns(Direction::kBackward)});
  if (!up) return std::nullopt;
  Parts parts{down, *along, up};
  if (!matrix.has_large_filter)
    parts.fusion = pick_fusion(choice, *down, *along, matrix.lines.count / matrix.interleave(), true);
  return Solution{down->cost + along->cost + up->cost, std::bind_front(build, matrix, parts)};
}

}  // namespace

Candidates list_long_bluestein(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (!task.allows_several_kernels() || task.avoids_scratch || largest_prime_factor(lines.length) <= 13)
    return {};
  const std::size_t longest = longest_line(target, lines.precision);
  Candidates candidates;
  for (const std::size_t padded : padded_lengths(lines)) {
    const bool has_large_filter =
        padded * complex_bytes(lines.precision) > target.profile.filters.cached_bytes;
    for (std::size_t width = 4; width <= longest && width < padded && padded % width == 0; width *= 2) {
      // Rows do twice the work of columns in one pass, so only long ones are worth trying.
      if (width * 64 < longest && width * width * 4 < padded && padded % (2 * width) == 0) continue;
      candidates.push_back({std::bind_front(solve, Matrix{lines, padded / width, width, has_large_filter}),
                            {{"padded", std::to_string(padded)}, {"width", std::to_string(width)}}});
    }
  }
  return candidates;
}

}  // namespace clproof::fft
