#include "solvers/complex/inner_pass.hpp"

#include <algorithm>

namespace clproof::fft {
namespace {

Sweep for_inner_lines(const Sweep& sweep, std::size_t count, const InnerGet& get, const InnerPut& put) {
  const auto compute = [=](Kernel& kernel, const Point& job, const LineReader& line) {
    const Load in_line = reindexed(line.get, [&](const Point& point) {
      return Point{job.line, point.index};
    });
    const Load inner = [&](Kernel&, const Point& point) { return get(kernel, point, in_line); };
    return sweep.compute(kernel, {job.index % count, job.index / count}, {inner, line.per_line});
  };
  const auto write = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& values,
                         const Store& whole) {
    const Store in_line = reindexed(whole, [&](const Point& point) { return Point{job.line, point.index}; });
    const Store inner = [&](Kernel&, const Point& point, const Complex& value) {
      put(kernel, point, value, in_line);
    };
    sweep.write(kernel, {job.index % count, job.index / count}, values, inner);
  };
  return {sweep.jobs * count, sweep.width, sweep.cost, compute, write};
}

}  // namespace

InnerGet get_from(const InnerSlot& slot) {
  return [slot](Kernel& kernel, const Point& inner, const Load& get) {
    return get(kernel, {0, slot(inner)});
  };
}

InnerPut put_into(const InnerSlot& slot) {
  return [slot](Kernel& kernel, const Point& inner, const Complex& value, const Store& put) {
    put(kernel, {0, slot(inner)}, value);
  };
}

std::optional<InnerPass> InnerPass::solve(Choice& choice, const Lines& whole, std::size_t length,
                                          std::size_t count) {
  const Part part = choice.part(
      ComplexTask{.lines = {length, checked_mul(whole.count, count), whole.precision, whole.direction},
                  .needs_one_kernel = true});
  if (!part) return std::nullopt;
  const LineProgram& program = part->kernel->program;
  return InnerPass{carrying_first_point(program), count, program.keeps_first_slot};
}

// Between its sweeps the inner lines are interleaved, so that neighbouring jobs meet different banks.
void InnerPass::append_to(LineProgram& whole, const InnerGet& get, const InnerPut& put,
                          double get_cost) const {
  const InnerSlot interleaved = [lines = count](const Point& inner) {
    return inner.index * lines + inner.line;
  };
  for (const Sweep& sweep : program.sweeps) {
    const bool is_first = &sweep == &program.sweeps.front();
    whole.sweeps.push_back(for_inner_lines(sweep, count, is_first ? get : get_from(interleaved),
                                           &sweep == &program.sweeps.back() ? put : put_into(interleaved)));
    if (&sweep != &program.sweeps.back())
      whole.sweeps.back().puts = {sweep.puts.length * count, sweep.puts.period * count,
                                  sweep.puts.first * count};
    if (is_first) whole.sweeps.back().cost += get_cost;
  }
  whole.slots = std::max(whole.slots, program.slots * count);
  whole.description += (whole.description.empty() ? "" : " by ") + program.description;
}

}  // namespace clproof::fft
