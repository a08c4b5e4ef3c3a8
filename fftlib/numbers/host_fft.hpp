#pragma once

#include <vector>

#include "numbers/roots.hpp"

namespace clproof::fft {

// The forward transform of a length with only small factors. T is double or DoubleDouble.
template <class T>
class HostTransform {
 public:
  explicit HostTransform(std::size_t length);

  std::vector<ComplexOf<T>> operator()(std::vector<ComplexOf<T>> values) const;

 private:
  std::vector<ComplexOf<T>> roots_;
};

// The forward transform of `filter`, divided by its length. It is computed one precision above `precision`.
std::vector<HostComplex> filter_spectrum(std::vector<HostComplex> filter, Precision precision);

}  // namespace clproof::fft
