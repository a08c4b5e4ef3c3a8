#include "solvers/catalog.hpp"

namespace clproof::fft {

Candidates list_copy(const Target& /*target*/, const CopyTask& task) {
  const auto build = [lines = task.lines](Builder& builder, const Ends& ends) {
    builder.recipe().add(job_step(builder.target(), lines.precision, lines.count, lines.length,
                                  lines.output_interleave, [&](Kernel& kernel, const Point& point) {
                                    ends.output.store(kernel, point, ends.input.load(kernel, point));
                                  }));
  };
  return {{[=](Choice&) { return Solution{copy_cost(task.lines), build}; }}};
}

}  // namespace clproof::fft
