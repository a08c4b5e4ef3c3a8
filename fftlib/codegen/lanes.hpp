#pragma once

#include <cstddef>
#include <vector>

#include "codegen/stages.hpp"

// Vectors of values, for the CPU schedule. A vector holds its lanes in an order that is known only here.
namespace clproof::fft {

// Array::read() and Array::write() at an index that has lanes.
Complex read_lanes(const Array& array, const Index& index);
void write_lanes(const Array& array, const Index& index, const Complex& value);

// Which component of a vector of `lanes` holds that lane.
Index component_of(const Kernel& kernel, const Index& lane, std::size_t lanes);

// One lane from each scalar; just the scalar if they are all the same.
Complex joined(Kernel& kernel, const std::vector<Complex>& scalars);

// For a stage that tests whether a point's index is below `end`. That test must give the same in all lanes,
// so the one vector that crosses `end` is passed to the stage lane by lane.
Load parting_lanes_at(std::size_t end, const Load& load);
Store parting_lanes_at(std::size_t end, const Store& store);

// Lane j of value i becomes lane i of value j. There are as many values as lanes.
std::vector<Complex> transposed(Kernel& kernel, const std::vector<Complex>& values);

// From a row for each line, whose lanes are consecutive points, to a value for each point, whose lanes are
// the lines; and back. There are twice as many lines as points, a power of two, so the parts make a square.
std::vector<Complex> rows_to_lanes(Kernel& kernel, const std::vector<Complex>& rows);
std::vector<Complex> lanes_to_rows(Kernel& kernel, const std::vector<Complex>& values);

}  // namespace clproof::fft
