#include "codegen/sweep.hpp"

namespace clproof::fft {

Sweep getting_through(Sweep sweep, const std::function<Load(const Load&)>& wrap) {
  sweep.compute = [compute = sweep.compute, wrap](Kernel& kernel, const Point& job, const LineReader& line) {
    return compute(kernel, job, {wrap(line.get), line.per_line});
  };
  return sweep;
}

Sweep putting_through(Sweep sweep, const std::function<Store(const Store&)>& wrap) {
  sweep.write = [write = sweep.write, wrap](Kernel& kernel, const Point& job,
                                            const std::vector<Complex>& values,
                                            const Store& put) { write(kernel, job, values, wrap(put)); };
  return sweep;
}

}  // namespace clproof::fft
