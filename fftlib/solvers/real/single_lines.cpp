#include "solvers/catalog.hpp"
#include "solvers/real/packing.hpp"

// Real lines as complex ones, each by itself.
namespace clproof::fft {
namespace {

// Point k and its mirror, which is left out, add up to twice the real part of what point k gives.
Load doubled_half(std::size_t length, const Load& spectrum) {
  return [=](Kernel& kernel, const Point& point) {
    const Condition exists = point.index <= length / 2;
    if (exists.never()) return Complex{};
    const Complex value = kernel.values_if(exists, [&] { return std::vector{spectrum(kernel, point)}; })[0];
    const Complex mirror = kernel.values_if(!equal(point.index, 0), [&] { return std::vector{value}; })[0];
    return Complex{value.re + mirror.re, mirror.im * Real(2)};
  };
}

Ends odd_forward(std::size_t length, const Ends& ends) {
  const Load load = [real = ends.input.load](Kernel& kernel, const Point& point) {
    return Complex{real(kernel, point).re, 0};
  };
  const Store lower_half = [=, spectrum = ends.output.store](Kernel& kernel, const Point& point,
                                                             const Complex& value) {
    kernel.when(point.index <= length / 2, [&] { spectrum(kernel, point, value); });
  };
  return {{load}, {lower_half}};
}

Ends odd_backward(std::size_t length, const Ends& ends) {
  const Store store = [real = ends.output.store](Kernel& kernel, const Point& point, const Complex& value) {
    real(kernel, point, {value.re, 0});
  };
  return {{doubled_half(length, ends.input.load)}, {store}};
}

Ends even_forward(std::size_t length, std::size_t rows, const Ends& ends) {
  return {{ends.input_pairs ? ends.input_pairs : in_pairs(ends.input.load)},
          unpacking(length, rows, ends.output.store)};
}

Ends even_backward(std::size_t length, const Ends& ends) {
  return {packing(length, ends.input.load),
          {ends.output_pairs ? ends.output_pairs : from_pairs(ends.output.store)}};
}

}  // namespace

// A complex transform of half the length.
Candidates list_real_even(const Target& /*target*/, const RealTask& task) {
  const std::size_t length = task.lines.length;
  if (length % 2 == 1) return {};
  const bool is_forward = task.lines.direction == Direction::kForward;
  ComplexTask half{.lines = task.lines, .input_has_jobs = !is_forward, .output_has_jobs = is_forward};
  half.lines.length /= 2;
  half.lines.has_parted_input = is_forward && task.lines.input_interleave > 1;
  half.lines.has_parted_output = !is_forward && task.lines.output_interleave > 1;
  return {{[=](Choice& choice) {
    return through_stages(choice.part(half), [=](const Ends& ends) {
      return is_forward ? even_forward(length, 1, ends) : even_backward(length, ends);
    });
  }}};
}

// A complex transform of the whole length that uses half of its spectrum. That is twice the work of pairs.
Candidates list_real_odd(const Target& /*target*/, const RealTask& task) {
  if (task.lines.length % 2 == 0) return {};
  Lines lines = task.lines;
  lines.has_half_spectrum = true;
  const auto solve = [=](Choice& choice) {
    return through_stages(
        choice.part(ComplexTask{lines}),
        std::bind_front(lines.direction == Direction::kForward ? odd_forward : odd_backward, lines.length));
  };
  return {{.solve = solve, .fallback = 1}};
}

// A complex plane of half the width.
Candidates list_real_plane(const Target& /*target*/, const PlaneTask& task) {
  const bool has_even_rows = task.width > 2 && task.width % 2 == 0;
  if (!task.is_real || task.lines.direction != Direction::kForward || task.depth > 1 || !has_even_rows)
    return {};
  PlaneTask half{
      .lines = task.lines, .width = task.width / 2, .output_has_jobs = true, .needs_one_kernel = true};
  half.lines.length /= 2;
  return {{[=](Choice& choice) {
    return through_stages(choice.part(half),
                          std::bind_front(even_forward, task.width, task.lines.length / task.width));
  }}};
}

}  // namespace clproof::fft
