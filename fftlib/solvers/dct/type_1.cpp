#include "solvers/catalog.hpp"
#include "solvers/dct/kinds.hpp"
#include "solvers/dct/parts.hpp"

namespace clproof::fft {
namespace {

// The real transform of the line's even extension.
Ends even_extension(std::size_t length, const Ends& ends) {
  const std::size_t period = 2 * (length - 1);
  const Load extended = [=](Kernel& kernel, const Point& point) {
    return ends.input.load(
        kernel, {point.line, select(point.index < length, point.index, period - point.index, kernel)});
  };
  return {{extended}, {ends.output.store}};
}

// The real transform of the line's odd extension, which has zeros at 0 and at length + 1.
Ends odd_extension(std::size_t length, const Ends& ends) {
  const std::size_t half = length + 1;
  const auto is_inner = [half](const Index& n) { return Index(0) < n && !equal(n, half); };
  const Load extended = [=](Kernel& kernel, const Point& point) {
    const Condition is_mirrored = Index(half) < point.index;
    const Index n = select(is_mirrored, 2 * half - 1 - point.index, point.index - 1, kernel);
    const Real value = load_if(kernel, is_inner(point.index), ends.input.load, {point.line, n});
    return real(value * choose(kernel, is_mirrored, -1, 1));
  };
  const Store sines = [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(is_inner(point.index), [&] {
      ends.output.store(kernel, {point.line, point.index - 1}, real(-value.im));
    });
  };
  return {{extended}, {sines}};
}

}  // namespace

Candidates list_extension(const Target& /*target*/, const CosineTask& task) {
  if (task.kind != DctKind::kDct1 && task.kind != DctKind::kDst1) return {};
  const std::size_t length = task.lines.length;
  return {{[=](Choice& choice) {
    return through_stages(
        choice.part(RealTask{with_length(task.lines, logical_length(task.kind, length))}),
        std::bind_front(task.kind == DctKind::kDct1 ? even_extension : odd_extension, length));
  }}};
}

}  // namespace clproof::fft
