// Makhoul, "A fast cosine transform in one and two dimensions" (1980): type II is the real transform of the
// reordered line, turned by a quarter of each root's angle. Type III is the same backwards.

#include <array>

#include "codegen/twiddles.hpp"
#include "solvers/catalog.hpp"
#include "solvers/dct/parts.hpp"
#include "solvers/real/packing.hpp"

namespace clproof::fft {
namespace {

// Point k of the reordered line's spectrum, turned by this, holds half of result k and of minus result N - k.
Complex turn(Kernel& kernel, const Index& k, std::size_t length, Direction direction) {
  return twiddle(kernel, k, 4 * length, direction, length / 2 + 1);
}

// Where 4 divides N, job k has points k and N/2 - k of the half-length transform, and so four results. Job 0
// has the two points that are their own partners, 0 and N/4. All jobs are thus alike, and a GPU does them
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
  const auto gather = [=](Kernel& kernel, const Point& job) {
    std::vector<Real> x;
    for (const Index& place : Quartet(kernel, job.index, length).places)
      x.push_back(load(kernel, {job.line, place}).re);
    return std::vector<Complex>{{x[0], x[1]}, {x[2], x[3]}};
  };
  const auto fill = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& x, const Store& put) {
    const Quartet four(kernel, job.index, length);
    const Complex low = conj(x[0]) * turn(kernel, job.index, length, Direction::kBackward);
    const Complex high = conj(x[1]) * turn(kernel, four.partner, length, Direction::kBackward);
    const auto [near, far] = untangled(kernel, low, high, job.index, length, Direction::kBackward);
    put(kernel, job, four.either(kernel, {x[0].re + x[0].im * kRootOf2, x[0].re - x[0].im * kRootOf2}, near));
    put(kernel, {job.line, four.partner}, four.either(kernel, conj(high) * Real(2), far));
  };
  return {.jobs = length / 4, .gather = gather, .fill = fill};
}

// Makhoul's order undone, from the half-length transform that has its points in pairs.
Output dct3_results(std::size_t length, bool stores_in_order, const Store& store) {
  if (!stores_in_order) {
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

Load in_makhouls_order(std::size_t length, const Load& load) {
  return [=](Kernel& kernel, const Point& point) {
    return load(kernel, evens_then_odds(kernel, point, length));
  };
}

Ends dct2_by_real_transform(std::size_t length, const Ends& ends) {
  const Store pairs = [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Index& k = point.index;
    const Complex turned = value * turn(kernel, k, length, Direction::kForward) * Real(2);
    ends.output.store(kernel, point, real(turned.re));
    kernel.when(Index(0) < k && k * 2 < length, [&] {
      ends.output.store(kernel, {point.line, length - k}, real(-turned.im));
    });
  };
  return {{in_makhouls_order(length, ends.input.load)}, {pairs}};
}

Ends dct3_by_real_transform(std::size_t length, const Ends& ends) {
  const Load spectrum = [=](Kernel& kernel, const Point& point) {
    const Index& k = point.index;
    const Complex pair{ends.input.load(kernel, point).re,
                       -load_if(kernel, Index(0) < k, ends.input.load, {point.line, length - k})};
    return pair * turn(kernel, k, length, Direction::kBackward);
  };
  const Store reordered = [=](Kernel& kernel, const Point& point, const Complex& value) {
    ends.output.store(kernel, evens_then_odds(kernel, point, length), value);
  };
  return {{spectrum}, {reordered}};
}

std::optional<Solution> solve_in_quartets(const CosineTask& task, Choice& choice) {
  const std::size_t length = task.lines.length;
  if (task.kind == DctKind::kDct2) {
    const ComplexTask half{.lines = with_length(task.lines, length / 2), .output_has_jobs = true};
    return through_stages(choice.part(half), [=](const Ends& ends) {
      return Ends{{in_pairs(in_makhouls_order(length, ends.input.load))},
                  dct2_quartets(length, ends.output.store)};
    });
  }
  const bool in_order = pick_stores_in_order(choice, task.lines);
  const ComplexTask half{.lines = with_length(task.lines, length / 2, Direction::kBackward),
                         .input_has_jobs = true,
                         .output_has_jobs = in_order};
  return through_stages(choice.part(half), [=](const Ends& ends) {
    return Ends{dct3_quartets(length, ends.input.load), dct3_results(length, in_order, ends.output.store)};
  });
}

bool is_type_2_or_3(const CosineTask& task) {
  return task.kind == DctKind::kDct2 || task.kind == DctKind::kDct3;
}

}  // namespace

Candidates list_quartets(const Target& target, const CosineTask& task) {
  if (!is_type_2_or_3(task) || target.schedule != Schedule::kGpu || task.lines.length % 4 != 0) return {};
  return {{std::bind_front(solve_in_quartets, task)}};
}

// The model does not see the branches that make this slower than quartets.
Candidates list_makhoul(const Target& /*target*/, const CosineTask& task) {
  if (!is_type_2_or_3(task)) return {};
  const std::size_t length = task.lines.length;
  const bool is_forward = task.kind == DctKind::kDct2;
  const RealTask transform{
      with_length(task.lines, length, is_forward ? Direction::kForward : Direction::kBackward)};
  const auto solve = [=](Choice& choice) {
    return through_stages(
        choice.part(transform),
        std::bind_front(is_forward ? dct2_by_real_transform : dct3_by_real_transform, length));
  };
  return {{.solve = solve, .fallback = 1}};
}

}  // namespace clproof::fft
