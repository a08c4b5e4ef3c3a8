#include "solvers/convolution/matrix.hpp"

#include "solvers/catalog.hpp"
#include "solvers/model/fusion.hpp"

namespace clproof::fft {
namespace {

struct Parts {
  Part down;
  Solution along;
  Part up;
  std::optional<Fusion> fusion;  // of the first two
};

void build(const FilterMatrix& matrix, const Parts& parts, Builder& builder, const Ends& ends) {
  const ScratchRegion scratch(builder.recipe(), matrix.rows().bytes());
  const Storage storage =
      storage_at(scratch.place(),
                 interleaved_lines(matrix.height * matrix.width, matrix.lines.count, matrix.interleave()));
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
  parts.down->build(builder, {{reindexed(ends.input.load, columns.interleaved())},
                              {before(twiddled(Direction::kForward), by_column.store)},
                              by_column});
  parts.along.build(builder, {.input = {by_row.load},
                              .output = {by_row.store},
                              .spectrum = reindexed(ends.spectrum, matrix.row_order().interleaved())});
  parts.up->build(builder, {{then(by_column.load, twiddled(Direction::kBackward))},
                            {reindexed(ends.output.store, columns.interleaved())}});
}

}  // namespace

Lines FilterMatrix::columns(Direction direction) const {
  return {height,
          checked_mul(lines.count, width),
          lines.precision,
          direction,
          interleave() * width,
          interleave() * width};
}

Lines FilterMatrix::rows() const {
  return {width,       checked_mul(lines.count, height), lines.precision, Direction::kForward, interleave(),
          interleave()};
}

std::optional<Solution> filter_as_matrix(const FilterMatrix& matrix, const Solution& along, Choice& choice) {
  if (choice.is_beaten_at(along.cost)) return std::nullopt;
  const Part down = choice.part(ComplexTask{matrix.columns(Direction::kForward), Workspace::kScratch});
  if (!down) return std::nullopt;
  const Part up = choice.part(ComplexTask{matrix.columns(Direction::kBackward)});
  if (!up) return std::nullopt;
  Parts parts{down, along, up};
  if (!matrix.has_large_filter)
    parts.fusion =
        pick_fusion(choice, {*down, along, matrix.lines.count / matrix.interleave(), Between::kInPlace});
  return Solution{down->cost + along.cost + up->cost - saving_of(parts.fusion),
                  std::bind_front(build, matrix, parts)};
}

Candidates list_split_filter(const Target& target, const FilterTask& task) {
  const Lines& lines = task.lines;
  if (task.is_real || task.needs_one_kernel || lines.length < kShortestSplit) return {};
  Candidates candidates;
  for (const std::size_t width : pass_lengths(lines.length, longest_line(target, lines.precision))) {
    const FilterMatrix matrix{lines, lines.length / width, width, false};
    const auto solve = [matrix](Choice& choice) -> std::optional<Solution> {
      const Part along = choice.part(FilterTask{.lines = matrix.rows(), .needs_one_kernel = true});
      return along ? filter_as_matrix(matrix, *along, choice) : std::nullopt;
    };
    candidates.push_back({solve, {{"width", std::to_string(width)}}});
  }
  return candidates;
}

}  // namespace clproof::fft
