#include <set>

#include "solvers/catalog.hpp"
#include "solvers/complex/sublines.hpp"
#include "solvers/model/fusion.hpp"
#include "solvers/real/packing.hpp"

// The step of complex/split.cpp for a real line of N = M * R points (Bergland, "A fast Fourier transform
// algorithm for real-valued series", 1968). Its R interleaved parts are real, so their spectra need only the
// 1 + M/2 columns k. The transform down column k gives the points k + M q of the whole spectrum, and those
// beyond N/2 are the conjugates of the points N - k - M q, which belong to the missing columns. So nothing is
// left to untangle, and an odd length takes half the work too.
namespace clproof::fft {
namespace {

struct RealSplit {
  Lines lines;
  std::size_t across;  // R

  bool is_forward() const { return lines.direction == Direction::kForward; }
  std::size_t along() const { return lines.length / across; }
  std::size_t columns() const { return 1 + along() / 2; }

  // Where it takes little more, rows in scratch are whole pieces of the cache. The columns beyond are idle.
  std::size_t pitch() const {
    const std::size_t padded = round_up(columns(), kDroppedBytes / complex_bytes(lines.precision));
    return padded <= columns() + columns() / 16 ? padded : columns();
  }

  RealTask of_parts() const {
    return {{along(), lines.count * across, lines.precision, lines.direction, is_forward() ? across : 1,
             is_forward() ? 1 : across},
            across};
  }

  ComplexTask of_columns() const {
    return {{across, lines.count * pitch(), lines.precision, lines.direction, pitch(), pitch()}};
  }
};

// A point of a column in the stored half of the spectrum. Columns 0 and M/2 are their own mirrors, so the
// points of their second halves have no place.
struct HalfSpectrumPoint {
  HalfSpectrumPoint(Kernel& kernel, const RealSplit& split, const Point& point) {
    const std::size_t length = split.lines.length;
    has_column = point.line % split.pitch() < split.columns();
    const Index column = kernel.bounded(point.line % split.pitch(), split.columns() - 1);
    const Index index = column + kernel.bounded(point.index, split.across - 1) * split.along();
    is_stored = index <= length / 2;
    is_own_mirror = mirrors_itself(column, split.along());
    is_real = mirrors_itself(index, length);
    place = {point.line / split.pitch(),
             kernel.bounded(select(is_stored, index, length - index, kernel), length / 2)};
  }

  Condition exists() const { return has_column && (is_stored || !is_own_mirror); }

  Condition has_column;
  Condition is_stored;
  Condition is_own_mirror;
  Condition is_real;
  Point place;
};

Store storing_half(const RealSplit& split, const Store& spectrum) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    const HalfSpectrumPoint half(kernel, split, point);
    kernel.when(half.exists(), [&] {
      spectrum(kernel, half.place, {value.re, choose(kernel, half.is_stored, value.im, -value.im)});
    });
  };
}

// Only the real parts of columns 0 and M/2 count afterwards. So a point counts twice, in place of its mirror.
Load loading_half(const RealSplit& split, const Load& spectrum) {
  return [=](Kernel& kernel, const Point& point) {
    const HalfSpectrumPoint half(kernel, split, point);
    const Complex value =
        kernel.values_if(half.exists(), [&] { return std::vector{spectrum(kernel, half.place)}; })[0];
    const Real factor = choose(kernel, half.is_own_mirror && !half.is_real, 2, 1);
    const Real imaginary =
        choose(kernel, half.is_real, 0, choose(kernel, half.is_stored, value.im, -value.im));
    return Complex{value.re, imaginary} * factor;
  };
}

struct Parts {
  Part real;
  Part complex;
  std::optional<Fusion> fusion;
};

void build(const RealSplit& split, const Parts& parts, Builder& builder, const Ends& ends) {
  const ScratchRegion scratch(builder.recipe(), split.of_columns().lines.bytes());
  const Addressing layout = packed_lines(split.across * split.pitch(), split.lines.count);
  const Storage between = storage_at(scratch.place(), layout);
  const Sublines rows{1, split.across};
  const Sublines columns{1, split.pitch()};
  const Storage by_row = reindexed(between, rows.consecutive(split.pitch()));
  const Storage by_column = reindexed(between, columns.interleaved());
  CrossTwiddles twiddles =
      cross_twiddles(builder.target(), split.pitch(), split.across, split.lines.direction);
  twiddles.n = split.lines.length;
  const ValueMap twiddled = [=](Kernel& kernel, const Point& point, const Complex& value) {
    return value * twiddles(kernel, columns.part(point.line), point.index);
  };
  std::optional<Fusion> fusion = parts.fusion;
  if (fusion && split.is_forward())
    fusion->drop_spent(split.of_columns().lines, scratch.place(), layout, columns.interleaved());
  builder.fuse_next_two(fusion);
  if (split.is_forward()) {
    parts.real->build(builder, {{reindexed(ends.input.load, rows.interleaved())}, {by_row.store}});
    parts.complex->build(builder,
                         {{then(by_column.load, twiddled)}, {storing_half(split, ends.output.store)}});
  } else {
    parts.complex->build(builder,
                         {{loading_half(split, ends.input.load)}, {before(twiddled, by_column.store)}});
    parts.real->build(builder, {{by_row.load}, {reindexed(ends.output.store, rows.interleaved())}});
  }
}

std::optional<Solution> solve(const RealSplit& split, Choice& choice) {
  Parts parts{choice.part(split.of_parts())};
  if (!parts.real || choice.is_beaten_at(parts.real->cost)) return std::nullopt;
  parts.complex = choice.part(split.of_columns());
  if (!parts.complex) return std::nullopt;
  parts.fusion = pick_fusion(choice, {split.is_forward() ? *parts.real : *parts.complex,
                                      split.is_forward() ? *parts.complex : *parts.real, split.lines.count,
                                      split.is_forward() ? Between::kSpentScratch : Between::kElsewhere});
  return Solution{parts.real->cost + parts.complex->cost - saving_of(parts.fusion),
                  std::bind_front(build, split, parts)};
}

}  // namespace

Candidates list_real_split(const Target& target, const RealTask& task) {
  const Lines& lines = task.lines;
  const std::size_t longest = longest_line(target, lines.precision);
  // Shorter lines fit one kernel, even with Bluestein's padding.
  if (target.schedule != Schedule::kGpu || lines.input_interleave > 1 || lines.output_interleave > 1 ||
      lines.length <= longest / 4)
    return {};
  std::set<std::size_t> choices;
  for (const std::size_t length : pass_lengths(lines.length, longest))
    choices.insert({length, lines.length / length});
  Candidates candidates;
  for (const std::size_t across : choices) {
    // A real line of 2 points has as many in its spectrum.
    if (lines.length / across > longest || lines.length / across == 2) continue;
    const RealSplit split{lines, across};
    // It competes with real_odd where that has no other rival, and comes after it where scratch is short.
    const int level = lines.length % 2 == 1 && task.related_lines == 1 ? 1 : 0;
    candidates.push_back({std::bind_front(solve, split),
                          {{"across", std::to_string(across)}},
                          target.is_short_of(split.of_columns().lines.bytes()) ? 2 : level});
  }
  return candidates;
}

}  // namespace clproof::fft
