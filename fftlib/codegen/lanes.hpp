#pragma once

#include <cstddef>
#include <vector>

#include "codegen/kernel.hpp"

// Vectors of values, for the CPU schedule.
namespace clproof::fft {

// Array::read() and Array::write() at an index that has lanes.
Complex read_lanes(const Array& array, const Index& index);
void write_lanes(const Array& array, const Index& index, const Complex& value);

// One lane from each scalar; just the scalar if they are all the same.
Complex joined(Kernel& kernel, const std::vector<Complex>& scalars);

// From a row for each line, whose lanes are consecutive points, to a value for each point, whose lanes are
// the lines; and back. There are twice as many lines as points, a power of two, so the parts make a square.
std::vector<Complex> rows_to_lanes(Kernel& kernel, const std::vector<Complex>& rows);
std::vector<Complex> lanes_to_rows(Kernel& kernel, const std::vector<Complex>& values);

}  // namespace clproof::fft
