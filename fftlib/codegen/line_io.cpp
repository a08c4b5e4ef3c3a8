#include "codegen/line_io.hpp"

namespace clproof::fft {

Input as_jobs(const Input& input, std::size_t length) {
  if (input.fill) return input;
  return {.jobs = length,
          .gather = [load = input.load](Kernel& kernel,
                                        const Point& job) { return std::vector{load(kernel, job)}; },
          .fill = [](Kernel& kernel, const Point& job, const std::vector<Complex>& gathered,
                     const Store& put) { put(kernel, job, gathered[0]); }};
}

Output as_jobs(const Output& output, std::size_t length) {
  if (output.drain) return output;
  return {.jobs = length, .drain = [store = output.store](Kernel& kernel, const Point& job, const Load& get) {
            store(kernel, job, get(kernel, job));
          }};
}

Input then(const Input& input, const ValueMap& map) {
  if (!input.fill) return {then(input.load, map)};
  return {.jobs = input.jobs,
          .gather = input.gather,
          .fill = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& gathered,
                      const Store& put) { input.fill(kernel, job, gathered, before(map, put)); }};
}

Output before(const ValueMap& map, const Output& output) {
  if (!output.drain) return {before(map, output.store)};
  return {.jobs = output.jobs, .drain = [=](Kernel& kernel, const Point& job, const Load& get) {
            output.drain(kernel, job, then(get, map));
          }};
}

}  // namespace clproof::fft
