#include <algorithm>

#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/sublines.hpp"

// A large 2D or 3D transform in two kernels of about equal work, where a pass for each axis would be three,
// or would reach long columns in narrow pieces. The second axis, of H = M * R points, takes the step of
// split.cpp.
//
// A sheet is the R rows y, y + M ... of a matrix. The first kernel does the 2D transform of each sheet, and
// stores its rows k next to each other. Row k of sheet y is then turned by w^(k * y). The second kernel
// transforms across the M sheets, and along the third axis with them. That leaves row k + R q of the result
// where row k of sheet q was. The way to real data is the same backwards.
namespace clproof::fft {
namespace {

constexpr std::size_t kHeightsTried = 3;

// Columns in narrower pieces waste bandwidth.
constexpr std::size_t kWidePieceBytes = 128;

// A pass for each axis needs no scratch. So this must gain that many copies of the data, and the device must
// have room for so many times its scratch.
constexpr double kPriceOfScratch = 0.05;
constexpr std::size_t kRoomToSpare = 4;

struct Sheets {
  PlaneTask whole;
  std::size_t rows;  // R

  bool is_to_real() const { return whole.is_real && whole.lines.direction == Direction::kBackward; }
  std::size_t height() const { return whole.lines.length / whole.width / whole.depth; }
  std::size_t count() const { return height() / rows; }  // M
  std::size_t sheet_values() const { return whole.spectrum_width() * rows; }
  std::size_t line_sheets() const { return count() * whole.depth; }

  bool needs_scratch() const { return is_to_real() || !is_apart_from_input(whole.workspace); }

  PlaneTask of_sheets() const {
    const Lines& lines = whole.lines;
    return {.lines = {whole.width * rows, lines.count * line_sheets(), lines.precision, lines.direction},
            .width = whole.width,
            .is_real = whole.is_real,
            .needs_one_kernel = true};
  }

  Lines columns() const {
    const Lines& lines = whole.lines;
    return {line_sheets(), lines.count * sheet_values(), lines.precision, lines.direction, sheet_values(),
            sheet_values()};
  }

  Task of_columns() const {
    if (whole.depth == 1) return ComplexTask{.lines = columns(), .needs_one_kernel = true};
    return PlaneTask{.lines = columns(), .width = count(), .needs_one_kernel = true};
  }

  // From the points of a sheet to those of its line, whose rows have that width.
  PointMap spread(std::size_t width) const {
    return [*this, width](const Point& point) {
      const Index matrix = point.line / count();
      const Index row =
          point.line % count() + point.index / width * count() + matrix % whole.depth * height();
      return Point{matrix / whole.depth, row * width + point.index % width};
    };
  }

  ValueMap twiddled() const {
    return [*this](Kernel& kernel, const Point& point, const Complex& value) {
      const Index row = point.line / whole.spectrum_width() % rows;
      return value * twiddle(kernel, row * (point.index % count()), height(), whole.lines.direction);
    };
  }
};

void build(const Sheets& sheets, const Part& within, const Part& across, Builder& builder, const Ends& ends) {
  const PlaneTask& whole = sheets.whole;
  std::optional<ScratchRegion> scratch;
  if (sheets.needs_scratch()) scratch.emplace(builder.recipe(), sheets.columns().bytes());
  const Storage between =
      scratch ? storage_at(scratch->place(),
                           packed_lines(sheets.sheet_values() * sheets.line_sheets(), whole.lines.count))
              : ends.workspace.value();
  const PointMap columns = Sublines{1, sheets.sheet_values()}.interleaved();
  const Storage by_column = reindexed(between, columns);
  const Storage by_sheet =
      reindexed(between, Sublines{1, sheets.line_sheets()}.consecutive(sheets.sheet_values()));
  if (sheets.is_to_real()) {
    across->build(builder,
                  {{reindexed(ends.input.load, columns)}, {before(sheets.twiddled(), by_column.store)}});
    within->build(builder, {.input = {by_sheet.load},
                            .output = {reindexed(ends.output.store, sheets.spread(whole.width))},
                            .stream = Stream{scratch->place(), 0, sheets.columns().bytes()}});
    return;
  }
  Ends of_sheets{.input = {reindexed(ends.input.load, sheets.spread(whole.width))},
                 .output = {by_sheet.store},
                 .stream = ends.stream};
  if (ends.input_pairs) of_sheets.input_pairs = reindexed(ends.input_pairs, sheets.spread(whole.width / 2));
  if (of_sheets.stream) {
    of_sheets.stream->units = whole.lines.count * whole.depth;
    of_sheets.stream->strands = sheets.rows;
  }
  within->build(builder, of_sheets);
  across->build(builder,
                {{then(by_column.load, sheets.twiddled())}, {reindexed(ends.output.store, columns)}});
}

std::optional<Solution> solve(const Sheets& sheets, Choice& choice) {
  const Part within = choice.part(sheets.of_sheets());
  if (!within || choice.is_beaten_at(within->cost + copy_cost(sheets.columns()))) return std::nullopt;
  const Part across = choice.part(sheets.of_columns());
  if (!across) return std::nullopt;
  const double price = sheets.needs_scratch() ? kPriceOfScratch * copy_cost(sheets.columns()) : 0;
  return Solution{within->cost + across->cost + price, std::bind_front(build, sheets, within, across)};
}

}  // namespace

Candidates list_sheets(const Target& target, const PlaneTask& task) {
  const std::size_t longest = longest_line_in_parts(target, task.lines.precision);
  const std::size_t height = Sheets{task, 1}.height();
  // Otherwise a plane fits one kernel, or half of local memory holds enough columns.
  const bool is_needed = task.depth > 1 ? Sheets{task, height}.sheet_values() > longest / 2
                                        : height * kWidePieceBytes > target.local_bytes / 2;
  if (target.schedule != Schedule::kGpu || task.needs_one_kernel || !is_needed) return {};
  Candidates candidates;
  std::vector<std::size_t> heights = divisors(height);
  std::ranges::reverse(heights);
  for (const std::size_t rows : heights) {
    const Sheets sheets{task, rows};
    if (rows == 1 || rows == height || sheets.sheet_values() > longest || sheets.line_sheets() > longest ||
        (sheets.needs_scratch() && target.is_short_of(checked_mul(kRoomToSpare, sheets.columns().bytes()))))
      continue;
    candidates.push_back({std::bind_front(solve, sheets), {{"rows", std::to_string(rows)}}});
    if (candidates.size() == kHeightsTried) break;
  }
  return candidates;
}

}  // namespace clproof::fft
