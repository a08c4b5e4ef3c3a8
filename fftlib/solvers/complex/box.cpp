#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "solvers/catalog.hpp"
#include "solvers/complex/inner_pass.hpp"
#include "solvers/real/packing.hpp"

// A whole 2D or 3D transform of any lengths in one kernel, as an inner pass for each axis. Two real rows a
// and b are the parts of one complex row, with the formulas of real/paired_lines.cpp; the pass that comes
// next applies them as it gets its points.
namespace clproof::fft {
namespace {

constexpr double kPairingCost = 10;

struct Box {
  explicit Box(const PlaneTask& task)
      : width(task.width),
        rows(task.lines.length / width),
        extents{task.spectrum_width(), rows / task.depth, task.depth} {}

  std::size_t width;
  std::size_t rows;
  std::array<std::size_t, 3> extents;  // of the complex values

  std::size_t values() const { return extents[0] * rows; }
  std::size_t pairs() const { return ceil_div(rows, 2); }

  // In local memory, rows have an odd pitch.
  std::size_t pitch() const { return extents[0] | 1; }
  std::size_t pair_pitch() const { return width | 1; }

  // From a line along the axis and its point, to the row and the column.
  Point place(std::size_t axis, const Point& inner) const {
    if (axis == 0) return inner;
    const Index other = inner.line / extents[0];
    return {axis == 1 ? other * extents[1] + inner.index : inner.index * extents[1] + other,
            inner.line % extents[0]};
  }

  InnerSlot slots(std::size_t axis, std::size_t row_pitch) const {
    return [*this, axis, row_pitch](const Point& inner) {
      const Point at = place(axis, inner);
      return at.line * row_pitch + at.index;
    };
  }

  // For the columns of the spectrum, from the transformed pairs.
  Complex separated(Kernel& kernel, const Point& inner, const Load& get) const {
    const Point at = place(1, inner);
    const Index start = at.line / 2 * pair_pitch();
    const Complex low = get(kernel, {0, start + at.index});
    const Complex high =
        conj(get(kernel, {0, start + select(equal(at.index, 0), 0, width - at.index, kernel)}));
    const Condition is_first = equal(at.line % 2, 0);
    const Complex first = low + high;
    return choose(kernel, is_first, first, times_i(high - low)) * Real(0.5);
  }

  // For the pairs, from the rows of the spectrum.
  Complex combined(Kernel& kernel, const Point& inner, const Load& get) const {
    const Index x = kernel.bounded(inner.index, width - 1);
    const Condition is_stored = x <= width / 2;
    const Index column = select(is_stored, x, width - x, kernel);
    const Condition is_real = mirrors_itself(x, width);
    const auto value = [&](const Index& row) {
      const Complex stored = get(kernel, {0, row * pitch() + column});
      return Complex{stored.re, choose(kernel, is_real, 0, choose(kernel, is_stored, stored.im, -stored.im))};
    };
    Complex first = value(inner.line * 2);
    const Condition has_second = inner.line * 2 + 1 < rows;
    if (has_second.never()) return first;
    return first +
           times_i(kernel.values_if(has_second, [&] { return std::vector{value(inner.line * 2 + 1)}; })[0]);
  }
};

// One job copies a column of a pair of real rows, or a complex value.
Ends copying_rows(const Box& box, bool is_real, Direction direction, const Ends& ends) {
  const std::size_t width = box.width;
  const auto at = [width](const Point& job, std::size_t pitch, std::size_t offset) {
    const Index row = job.index / width;
    return Point{job.line, row * pitch + job.index % width + offset};
  };
  const auto slot = [=](const Point& job) { return at(job, box.pair_pitch(), 0); };
  const auto real = [=](const Point& job, std::size_t row) { return at(job, 2 * width, row * width); };
  const auto has_second = [=](const Point& job) { return job.index < box.rows / 2 * width; };
  if (!is_real) {
    const Output output = as_jobs(ends.output, box.values());
    const auto drain = [=](Kernel& kernel, const Point& job, const Load& get) {
      output.drain(kernel, job, reindexed(get, slot));
    };
    return {ends.input, {.jobs = output.jobs, .drain = drain}};
  }
  const auto gather = [=, load = ends.input.load](Kernel& kernel, const Point& job) {
    const Complex first = load(kernel, real(job, 0));
    const Complex second =
        kernel.values_if(has_second(job), [&] { return std::vector{load(kernel, real(job, 1))}; })[0];
    return std::vector<Complex>{{first.re, second.re}};
  };
  const auto fill = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& pair,
                        const Store& put) { put(kernel, slot(job), pair[0]); };
  const auto drain = [=, store = ends.output.store](Kernel& kernel, const Point& job, const Load& get) {
    const Complex value = get(kernel, slot(job));
    store(kernel, real(job, 0), {value.re, 0});
    kernel.when(has_second(job), [&] { store(kernel, real(job, 1), {value.im, 0}); });
  };
  if (direction == Direction::kForward)
    return {{.jobs = box.pairs() * width, .gather = gather, .fill = fill}, ends.output};
  return {ends.input, {.jobs = box.pairs() * width, .drain = drain}};
}

// The passes along the slower axes have neighbouring lines, so they go first and last where they can.
std::vector<std::size_t> order_of(const PlaneTask& task) {
  std::vector<std::size_t> order =
      task.is_real ? std::vector<std::size_t>{2, 1, 0} : std::vector<std::size_t>{1, 0, 2};
  if (task.depth == 1) std::erase(order, 2);
  if (task.is_real && task.lines.direction == Direction::kForward) std::ranges::reverse(order);
  return order;
}

// Whether there is a way to do it.
bool append_pass(Choice& choice, const PlaneTask& task, std::size_t axis, LineProgram& program) {
  const Box box(task);
  const std::vector<std::size_t> order = order_of(task);
  const bool is_of_pairs = axis == 0 && task.is_real;
  const std::size_t length = axis == 0 ? box.width : box.extents.at(axis);
  const std::optional<InnerPass> pass =
      InnerPass::solve(choice, task.lines, length, is_of_pairs ? box.pairs() : box.values() / length);
  if (!pass) return false;
  const auto slots = [&](bool is_at_end) {
    if (axis == 0) return box.slots(0, box.pair_pitch());
    return box.slots(axis, is_at_end ? box.extents[0] : box.pitch());
  };
  const InnerPut put = put_into(slots(axis == order.back()));
  if (is_of_pairs && axis == order.back()) {
    pass->append_to(program, std::bind_front(&Box::combined, box), put, kPairingCost);
  } else if (axis == 1 && order.front() == 0) {
    pass->append_to(program, std::bind_front(&Box::separated, box), put, kPairingCost);
  } else {
    pass->append_to(program, get_from(slots(axis == order.front())), put);
  }
  return true;
}

std::optional<Solution> solve(const PlaneTask& task, Choice& choice) {
  const Box box(task);
  const std::vector<std::size_t> order = order_of(task);
  const std::size_t of_rows = task.is_real ? box.pairs() * box.width : box.values();
  LineProgram program{.name = fmt::format("fft_{}x{}{}", box.width, box.extents[1],
                                          task.depth > 1 ? fmt::format("x{}", task.depth) : ""),
                      .inputs = order.front() == 0 ? of_rows : box.values(),
                      .outputs = order.back() == 0 ? of_rows : box.values(),
                      .slots = std::max(box.pitch() * box.rows, box.pair_pitch() * box.pairs()),
                      .gathers_input = order.front() == 0,
                      .scatters_output = order.back() == 0};
  for (const std::size_t axis : order) {
    if (!append_pass(choice, task, axis, program)) return std::nullopt;
  }
  Lines lines = task.lines;
  lines.length = box.values();
  std::optional<Solution> kernel = one_kernel(choice, lines, program);
  if (!kernel || (order.front() != 0 && order.back() != 0)) return kernel;
  return through_stages(std::make_shared<const Solution>(*kernel),
                        std::bind_front(copying_rows, box, task.is_real, lines.direction));
}

}  // namespace

Candidates list_box(const Target& target, const PlaneTask& task) {
  if (target.schedule != Schedule::kGpu || Box(task).values() > longest_line(target, task.lines.precision))
    return {};
  return {{std::bind_front(solve, task)}};
}

}  // namespace clproof::fft
