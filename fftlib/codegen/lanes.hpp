#pragma once

#include <cstddef>
#include <vector>

#include "codegen/kernel.hpp"

// Vectors of values, for the CPU schedule.
namespace clproof::fft {

// Array::read() and Array::write() at an index that has lanes.
Complex read_lanes(const Array& array, const Index& index);
void write_lanes(const Array& array, const Index& index, const Complex& value);

// As a vector variable of that many lanes, also if it is a scalar.
Real widened(Kernel& kernel, const Real& value, std::size_t lanes);

// One lane from each scalar; just the scalar if they are all the same.
Complex joined(Kernel& kernel, const std::vector<Complex>& scalars);

// Lane j of result i is lane i of value j. There are as many values as lanes, a power of two.
std::vector<Complex> transposed(Kernel& kernel, std::vector<Complex> values);

}  // namespace clproof::fft
