#include "plan/real_pairs.hpp"

#include <array>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

// A point of a complex line in the two real lines that it stands for. Of odd rows, the last has no second.
struct Pair {
  Pair(const Point& point, std::size_t rows) {
    first = {point.line * 2, point.index};
    if (rows % 2 == 1) {
      const Index row = point.line % ceil_div(rows, 2) * 2;
      first.line = point.line / ceil_div(rows, 2) * rows + row;
      has_second = row + 1 < rows;
    }
    second = {first.line + 1, point.index};
  }

  std::array<Complex, 2> load(Kernel& kernel, const Load& stage) const {
    return {stage(kernel, first),
            kernel.values_if(has_second, [&] { return std::vector{stage(kernel, second)}; })[0]};
  }

  void store(Kernel& kernel, const Store& stage, const std::array<Complex, 2>& values) const {
    stage(kernel, first, values[0]);
    kernel.when(has_second, [&] { stage(kernel, second, values[1]); });
  }

  Point first;
  Point second;
  Condition has_second;
};

}  // namespace

Lines lines_of_pairs(const Lines& lines, std::size_t rows) {
  return {lines.length, lines.count / rows * ceil_div(rows, 2), lines.precision, lines.direction};
}

void add_real_pairs_to_hermitian(Recipe& recipe, const Target& target, const Lines& lines, std::size_t rows,
                                 const Load& real, const Store& spectrum) {
  const Load load = [=](Kernel& kernel, const Point& point) {
    const auto [a, b] = Pair(point, rows).load(kernel, real);
    return Complex{a.re, b.re};
  };
  const auto separate = [=, length = lines.length](Kernel& kernel, const Point& job, const Load& get) {
    const Complex low = get(kernel, job);
    const Complex high =
        conj(get(kernel, {job.line, select(equal(job.index, 0), 0, length - job.index, kernel)}));
    Pair(job, rows).store(kernel, spectrum, {(low + high) * Real(0.5), times_i(high - low) * Real(0.5)});
  };
  add_fft(recipe, target, lines_of_pairs(lines, rows), {load},
          {.jobs = lines.length / 2 + 1, .drain = separate});
}

void add_hermitian_pairs_to_real(Recipe& recipe, const Target& target, const Lines& lines, std::size_t rows,
                                 const Load& spectrum, const Store& real) {
  const auto combine = [=, length = lines.length](Kernel& kernel, const Point& job, const Store& put) {
    const std::array<Complex, 2> both = Pair(job, rows).load(kernel, spectrum);
    kernel.when(
        equal(job.index, 0),
        [&] {
          put(kernel, job, {both[0].re, both[1].re});
        },
        [&] {
          put(kernel, job, both[0] + times_i(both[1]));
          put(kernel, {job.line, length - job.index}, conj(both[0] - times_i(both[1])));
        });
  };
  const Store store = [=](Kernel& kernel, const Point& point, const Complex& value) {
    Pair(point, rows).store(kernel, real, {Complex{value.re, 0}, Complex{value.im, 0}});
  };
  add_fft(recipe, target, lines_of_pairs(lines, rows), {.jobs = lines.length / 2 + 1, .fill = combine},
          {store});
}

}  // namespace clproof::fft
