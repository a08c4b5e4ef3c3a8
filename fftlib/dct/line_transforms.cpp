// Every type is a reordering, a Fourier transform and rotations by roots of unity. None uses the textbook
// recurrences or divisions by cosines, whose error grows with the length.

#include "dct/line_transforms.hpp"

#include <fmt/core.h>

#include <array>
#include <numbers>
#include <vector>

#include "codegen/twiddles.hpp"
#include "plan/real_lines.hpp"
#include "schedule/tile.hpp"

namespace clproof::fft {
namespace {

constexpr long double kRootOf2 = std::numbers::sqrt2_v<long double>;
constexpr std::size_t kLongestOddRootTable = 4096;

Complex real(const Real& value) {
  return {value, 0};
}

// Multiplies the points that `is_chosen` picks.
ValueMap weighting(const std::function<Condition(const Index&)>& is_chosen, long double factor) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    return real(value.re * choose(kernel, is_chosen(point.index), factor, 1));
  };
}

ValueMap alternating_signs() {
  return weighting([](const Index& n) { return equal(n % 2, 1); }, -1);
}

PointMap reversal(std::size_t length) {
  return [length](const Point& point) { return Point{point.line, length - 1 - point.index}; };
}

// Makhoul's order: the even points, then the odd ones backwards.
Point evens_then_odds(Kernel& kernel, const Point& point, std::size_t length) {
  const Index twice = point.index * 2;
  return {point.line, select(twice < length, twice, 2 * length - 1 - twice, kernel)};
}

Real load_if(Kernel& kernel, const Condition& condition, const Load& load, const Point& point) {
  return kernel.values_if(condition, [&] { return std::vector{load(kernel, point)}; })[0].re;
}

// unit_root(step * k + 1, n), for k below `count`.
Complex odd_root(Kernel& kernel, const Index& k, std::size_t step, std::size_t n, std::size_t count) {
  if (count > kLongestOddRootTable)
    return twiddle(kernel, k * step + 1, n, Direction::kForward, step * count);
  const Table table =
      complex_table(fmt::format("{} roots of {} from 1 in steps of {}", count, n, step), kernel.precision(),
                    count, [=](std::size_t i) { return unit_root(step * i + 1, n); });
  return kernel.table(table).read(k);
}

Lines with_length(Lines lines, std::size_t length, Direction direction = Direction::kForward) {
  lines.length = length;
  lines.direction = direction;
  return lines;
}

// A GPU writes memory slowly where neighbouring work-items skip points. So a row that one kernel holds is
// stored in its own order, and each point is fetched from the half-length transform that has it.
bool stores_in_order(const Target& target, const Lines& lines) {
  return target.schedule == Schedule::kGpu && lines.output_run == 1 && lines.length % 2 == 0 &&
         lines.length <= longest_line(target, lines.precision);
}

// The real transform of the line's even extension.
void add_dct1(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t period = 2 * (lines.length - 1);
  const Load extended = [=](Kernel& kernel, const Point& point) {
    return ends.load(
        kernel, {point.line, select(point.index < lines.length, point.index, period - point.index, kernel)});
  };
  add_real_to_hermitian(recipe, target, with_length(lines, period), extended, ends.store);
}

// The real transform of the line's odd extension, which has zeros at 0 and at length + 1.
void add_dst1(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t half = lines.length + 1;
  const auto is_inner = [half](const Index& n) { return Index(0) < n && !equal(n, half); };
  const Load extended = [=](Kernel& kernel, const Point& point) {
    const Condition is_mirrored = Index(half) < point.index;
    const Index n = select(is_mirrored, 2 * half - 1 - point.index, point.index - 1, kernel);
    const Real value = load_if(kernel, is_inner(point.index), ends.load, {point.line, n});
    return real(value * choose(kernel, is_mirrored, -1, 1));
  };
  const Store sines = [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(is_inner(point.index), [&] {
      ends.store(kernel, {point.line, point.index - 1}, real(-value.im));
    });
  };
  add_real_to_hermitian(recipe, target, with_length(lines, 2 * half), extended, sines);
}

// Point k of the reordered line's spectrum, turned by this, holds half of result k and of minus result N - k.
Complex turn(Kernel& kernel, const Index& k, std::size_t length, Direction direction) {
  return twiddle(kernel, k, 4 * length, direction, length / 2 + 1);
}

// Where 4 divides N, job k has points k and N/2 - k of the half-length transform, and so four results. Job 0
// has the two points that are their own partners, 0 and N/4. All jobs are thus alike, and a GPU runs them
// without branches, with all their loads under way at once.
struct Quartet {
  Quartet(Kernel& kernel, const Index& k, std::size_t length)
      : is_first(equal(k, 0)),
        partner(select(is_first, length / 4, length / 2 - k, kernel)),
        places{k, select(is_first, length / 2, length - k, kernel), partner, length - partner} {}

  Complex either(Kernel& kernel, const Complex& of_first, const Complex& of_others) const {
    return choose(kernel, is_first, of_first, of_others);
  }

  Condition is_first;
  Index partner;
  std::array<Index, 4> places;
};

bool works_in_quartets(const Target& target, std::size_t length) {
  return target.schedule == Schedule::kGpu && length % 4 == 0;
}

Output dct2_quartets(std::size_t length, const Store& store) {
  const auto drain = [=](Kernel& kernel, const Point& job, const Load& get) {
    const Quartet four(kernel, job.index, length);
    const Complex low = get(kernel, job);
    const Complex high = get(kernel, {job.line, four.partner});
    const auto [near, far] = untangled(kernel, low, high, job.index, length, Direction::kForward);
    const Complex ends{low.re + low.im, (low.im - low.re) * (1 / kRootOf2)};
    const Complex first =
        four.either(kernel, ends, near * turn(kernel, job.index, length, Direction::kForward));
    const Complex unturned = four.either(kernel, conj(high), far);
    const Complex second = unturned * turn(kernel, four.partner, length, Direction::kForward);
    const std::array results{first.re, -first.im, second.re, -second.im};
    for (std::size_t i = 0; i < results.size(); ++i)
      store(kernel, {job.line, four.places.at(i)}, real(results.at(i) * 2));
  };
  return {.jobs = length / 4, .drain = drain};
}

Input dct3_quartets(std::size_t length, const Load& load) {
  const auto fill = [=](Kernel& kernel, const Point& job, const Store& put) {
    const Quartet four(kernel, job.index, length);
    std::vector<Real> x;
    for (const Index& place : four.places) x.push_back(load(kernel, {job.line, place}).re);
    const Complex low = Complex{x[0], -x[1]} * turn(kernel, job.index, length, Direction::kBackward);
    const Complex high = Complex{x[2], -x[3]} * turn(kernel, four.partner, length, Direction::kBackward);
    const auto [near, far] = untangled(kernel, low, high, job.index, length, Direction::kBackward);
    put(kernel, job, four.either(kernel, {x[0] + x[1] * kRootOf2, x[0] - x[1] * kRootOf2}, near));
    put(kernel, {job.line, four.partner}, four.either(kernel, conj(high) * Real(2), far));
  };
  return {.jobs = length / 4, .fill = fill};
}

void add_dct2(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t length = lines.length;
  const Load reordered = [=](Kernel& kernel, const Point& point) {
    return ends.load(kernel, evens_then_odds(kernel, point, length));
  };
  if (works_in_quartets(target, length)) {
    return add_fft(recipe, target, with_length(lines, length / 2), {in_pairs(reordered)},
                   dct2_quartets(length, ends.store));
  }
  const Store pairs = [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Index& k = point.index;
    const Complex turned = value * turn(kernel, k, length, Direction::kForward) * Real(2);
    ends.store(kernel, point, real(turned.re));
    kernel.when(Index(0) < k && k * 2 < length, [&] {
      ends.store(kernel, {point.line, length - k}, real(-turned.im));
    });
  };
  add_real_to_hermitian(recipe, target, lines, reordered, pairs);
}

// Makhoul's order undone, from the half-length transform that has its points in pairs.
Output dct3_results(const Target& target, const Lines& lines, const Store& store) {
  const std::size_t length = lines.length;
  if (!stores_in_order(target, lines)) {
    return {[=](Kernel& kernel, const Point& point, const Complex& pair) {
      store(kernel, evens_then_odds(kernel, {point.line, point.index * 2}, length), real(pair.re));
      store(kernel, evens_then_odds(kernel, {point.line, point.index * 2 + 1}, length), real(pair.im));
    }};
  }
  const auto drain = [=](Kernel& kernel, const Point& job, const Load& get) {
    const Index quarter = job.index / 4;
    const Index rest = job.index % 4;
    const Complex pair =
        get(kernel, {job.line, select(equal(rest % 2, 0), quarter, length / 2 - 1 - quarter, kernel)});
    store(kernel, job, real(choose(kernel, equal(rest % 3, 0), pair.re, pair.im)));
  };
  return {.jobs = length, .drain = drain};
}

// Type II backwards.
void add_dct3(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t length = lines.length;
  if (works_in_quartets(target, length)) {
    return add_fft(recipe, target, with_length(lines, length / 2, Direction::kBackward),
                   dct3_quartets(length, ends.load), dct3_results(target, lines, ends.store));
  }
  const Load spectrum = [=](Kernel& kernel, const Point& point) {
    const Index& k = point.index;
    const Complex pair{ends.load(kernel, point).re,
                       -load_if(kernel, Index(0) < k, ends.load, {point.line, length - k})};
    return pair * turn(kernel, k, length, Direction::kBackward);
  };
  const Store reordered = [=](Kernel& kernel, const Point& point, const Complex& value) {
    ends.store(kernel, evens_then_odds(kernel, point, length), value);
  };
  add_hermitian_to_real(recipe, target, lines, spectrum, reordered);
}

// Points 2m and N - 1 - 2m are one complex point, before the transform and after it.
void add_even_dct4(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t length = lines.length;
  const auto root = [length](Kernel& kernel, const Index& m) {
    return odd_root(kernel, m, 8, 16 * length, length / 2);
  };
  const Load packed = [=](Kernel& kernel, const Point& point) {
    const Complex pair{ends.load(kernel, {point.line, point.index * 2}).re,
                       ends.load(kernel, {point.line, length - 1 - point.index * 2}).re};
    return pair * root(kernel, point.index);
  };
  const Store unpacked = [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Complex turned = value * root(kernel, point.index) * Real(2);
    ends.store(kernel, {point.line, point.index * 2}, real(turned.re));
    ends.store(kernel, {point.line, length - 1 - point.index * 2}, real(-turned.im));
  };
  const auto drain = [=](Kernel& kernel, const Point& job, const Load& get) {
    const Condition is_even = equal(job.index % 2, 0);
    const Index half = job.index / 2;
    const Index k = select(is_even, half, length / 2 - 1 - half, kernel);
    const Complex value = get(kernel, {job.line, k});
    const Complex turned = value * root(kernel, k) * Real(2);
    ends.store(kernel, job, real(choose(kernel, is_even, turned.re, -turned.im)));
  };
  add_fft(recipe, target, with_length(lines, length / 2), {packed},
          stores_in_order(target, lines) ? Output{.jobs = length, .drain = drain} : Output{unpacked});
}

// Makhoul's order with the odd points negated, through a complex transform of the whole length.
void add_odd_dct4(Recipe& recipe, const Target& target, const Lines& lines, const Storage& ends) {
  const std::size_t length = lines.length;
  const Load turned = [=](Kernel& kernel, const Point& point) {
    const Real sample = ends.load(kernel, evens_then_odds(kernel, point, length)).re;
    const Real value = sample * choose(kernel, point.index * 2 < length, 2, -2);
    return twiddle(kernel, point.index, 2 * length, Direction::kForward, length) * value;
  };
  const Store cosines = [=](Kernel& kernel, const Point& point, const Complex& value) {
    ends.store(kernel, point, real((value * odd_root(kernel, point.index, 2, 8 * length, length)).re));
  };
  add_fft(recipe, target, with_length(lines, length), {turned}, {cosines});
}

// A sine transform of types II to IV is the cosine transform with one end reversed and every other sign of
// the other end changed.
Storage as_cosine(DctKind kind, std::size_t length, const Storage& ends) {
  if (kind == DctKind::kDst2)
    return {then(ends.load, alternating_signs()), reindexed(ends.store, reversal(length))};
  if (kind != DctKind::kDst3 && kind != DctKind::kDst4) return ends;
  return {reindexed(ends.load, reversal(length)), before(alternating_signs(), ends.store)};
}

Storage with_balanced_ends(DctKind kind, std::size_t length, Storage ends) {
  const bool has_two = kind == DctKind::kDct1;
  const auto is_end = [=](const Index& n) {
    return has_two ? equal(n, 0) || equal(n, length - 1) : equal(n, 0);
  };
  if (has_two || kind == DctKind::kDct3 || kind == DctKind::kDst3) {
    ends.load = then(ends.load, weighting(is_end, kRootOf2));
  }
  if (has_two || kind == DctKind::kDct2 || kind == DctKind::kDst2) {
    ends.store = before(weighting(is_end, 1 / kRootOf2), ends.store);
  }
  return ends;
}

}  // namespace

std::size_t logical_length(DctKind kind, std::size_t length) {
  if (kind == DctKind::kDct1) return 2 * (length - 1);
  return kind == DctKind::kDst1 ? 2 * (length + 1) : 2 * length;
}

void add_dct(Recipe& recipe, const Target& target, DctKind kind, const Lines& lines, const Storage& ends,
             bool balanced) {
  Storage cosine = as_cosine(kind, lines.length, ends);
  if (balanced) cosine = with_balanced_ends(kind, lines.length, cosine);
  switch (kind) {
    case DctKind::kDct1:
      return add_dct1(recipe, target, lines, cosine);
    case DctKind::kDst1:
      return add_dst1(recipe, target, lines, cosine);
    case DctKind::kDct2:
    case DctKind::kDst2:
      return add_dct2(recipe, target, lines, cosine);
    case DctKind::kDct3:
    case DctKind::kDst3:
      return add_dct3(recipe, target, lines, cosine);
    case DctKind::kDct4:
    case DctKind::kDst4:
      return (lines.length % 2 == 0 ? add_even_dct4 : add_odd_dct4)(recipe, target, lines, cosine);
  }
}

}  // namespace clproof::fft
