#include <fmt/format.h>

#include "codegen/twiddles.hpp"
#include "solvers/catalog.hpp"
#include "solvers/dct/parts.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kLongestOddRootTable = 4096;

// unit_root(step * k + 1, n), for k below `count`.
Complex odd_root(Kernel& kernel, const Index& k, std::size_t step, std::size_t n, std::size_t count) {
  if (count > kLongestOddRootTable)
    return twiddle(kernel, k * step + 1, n, Direction::kForward, step * count);
  const Table table =
      complex_table(fmt::format("{} roots of {} from 1 in steps of {}", count, n, step), kernel.precision(),
                    count, [=](std::size_t i) { return unit_root(step * i + 1, n); });
  return kernel.table(table).read(k);
}

// Points 2m and N - 1 - 2m are one complex point, before the transform and after it.
Ends halved(std::size_t length, bool stores_in_order, const Ends& ends) {
  const auto root = [length](Kernel& kernel, const Index& m) {
    return odd_root(kernel, m, 8, 16 * length, length / 2);
  };
  const Load packed = [=](Kernel& kernel, const Point& point) {
    const Complex pair{ends.input.load(kernel, {point.line, point.index * 2}).re,
                       ends.input.load(kernel, {point.line, length - 1 - point.index * 2}).re};
    return pair * root(kernel, point.index);
  };
  const Store unpacked = [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Complex turned = value * root(kernel, point.index) * Real(2);
    ends.output.store(kernel, {point.line, point.index * 2}, real(turned.re));
    ends.output.store(kernel, {point.line, length - 1 - point.index * 2}, real(-turned.im));
  };
  const auto drain = [=](Kernel& kernel, const Point& job, const Load& get) {
    const Condition is_even = equal(job.index % 2, 0);
    const Index half = job.index / 2;
    const Index k = select(is_even, half, length / 2 - 1 - half, kernel);
    const Complex value = get(kernel, {job.line, k});
    const Complex turned = value * root(kernel, k) * Real(2);
    ends.output.store(kernel, job, real(choose(kernel, is_even, turned.re, -turned.im)));
  };
  return {{packed}, stores_in_order ? Output{.jobs = length, .drain = drain} : Output{unpacked}};
}

// Makhoul's order with the odd points negated, through a complex transform of the whole length.
Ends whole(std::size_t length, const Ends& ends) {
  const Load turned = [=](Kernel& kernel, const Point& point) {
    const Real sample = ends.input.load(kernel, evens_then_odds(kernel, point, length)).re;
    const Real value = sample * choose(kernel, point.index * 2 < length, 2, -2);
    return twiddle(kernel, point.index, 2 * length, Direction::kForward, length) * value;
  };
  const Store cosines = [=](Kernel& kernel, const Point& point, const Complex& value) {
    ends.output.store(kernel, point, real((value * odd_root(kernel, point.index, 2, 8 * length, length)).re));
  };
  return {{turned}, {cosines}};
}

}  // namespace

Candidates list_dct4_halved(const Target& /*target*/, const CosineTask& task) {
  const std::size_t length = task.lines.length;
  if (task.kind != DctKind::kDct4 || length % 2 == 1) return {};
  return {{[=](Choice& choice) {
    const bool in_order = pick_stores_in_order(choice, task.lines);
    return through_stages(
        choice.part(ComplexTask{.lines = with_length(task.lines, length / 2), .output_has_jobs = in_order}),
        std::bind_front(halved, length, in_order));
  }}};
}

Candidates list_dct4_whole(const Target& /*target*/, const CosineTask& task) {
  if (task.kind != DctKind::kDct4) return {};
  const std::size_t length = task.lines.length;
  const auto solve = [=](Choice& choice) {
    return through_stages(choice.part(ComplexTask{with_length(task.lines, length)}),
                          std::bind_front(whole, length));
  };
  return {{.solve = solve, .fallback = 1}};
}

}  // namespace clproof::fft
