#include "codegen/sweep.hpp"

#include <utility>

namespace clproof::fft {

Sweep getting_through(Sweep sweep, const std::function<Load(const Load&)>& wrap) {
  sweep.compute = [compute = sweep.compute, wrap](Kernel& kernel, const Point& job, const LineReader& line) {
    return compute(kernel, job, {wrap(line.get), line.per_line});
  };
  sweep.gets = nullptr;
  return sweep;
}

Sweep putting_through(Sweep sweep, const std::function<Store(const Store&)>& wrap) {
  sweep.write = [write = sweep.write, wrap](Kernel& kernel, const Point& job,
                                            const std::vector<Complex>& values,
                                            const Store& put) { write(kernel, job, values, wrap(put)); };
  return sweep;
}

LineProgram carrying_first_point(LineProgram program) {
  if (!std::exchange(program.keeps_first_slot, false)) return program;
  for (Sweep* sweep : {&program.sweeps.front(), &program.sweeps.back()}) {
    sweep->compute = [compute = sweep->compute](Kernel& kernel, const Point& job, const LineReader& line) {
      std::vector<Complex> values = compute(kernel, job, line);
      values.push_back(kernel.values_if(equal(job.index, 0), [&] {
        return std::vector{line.get(kernel, {job.line, 0})};
      })[0]);
      return values;
    };
    sweep->gets = nullptr;
    sweep->write = [write = sweep->write](Kernel& kernel, const Point& job,
                                          const std::vector<Complex>& values, const Store& put) {
      write(kernel, job, values, put);
      kernel.when(equal(job.index, 0), [&] { put(kernel, {job.line, 0}, values.back()); });
    };
  }
  return program;
}

}  // namespace clproof::fft
