#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "clproof/fft/array.hpp"
#include "codegen/kernel.hpp"
#include "problem/tensor.hpp"

// Kernels reach their data through stages. A stage wraps another to add a layout, a callback, a scale or a
// twiddle, so none of these costs a pass over memory. Stages hold copies of what they need and are not tied
// to one kernel.
namespace clproof::fft {

// Data is a set of lines: for a transform the sequences along its axis, for a transpose the matrices.
struct Point {
  Index line;
  Index index;
};

// A kernel calls each exactly once for each point, and never for one that does not exist.
using Load = std::function<Complex(Kernel&, const Point&)>;
using Store = std::function<void(Kernel&, const Point&, const Complex&)>;

// Plain memory, which may be read and written any number of times.
struct Storage {
  Load load;
  Store store;
};

using PointMap = std::function<Point(const Point&)>;
using ValueMap = std::function<Complex(Kernel&, const Point&, const Complex&)>;

// The same data under other coordinates: `map` leads from the new ones to the old.
Load reindexed(Load load, PointMap map);
Store reindexed(Store store, PointMap map);
Storage reindexed(const Storage& storage, const PointMap& map);

// Changes each value after it is loaded, or before it is stored.
Load then(Load load, ValueMap map);
Store before(ValueMap map, Store store);

// Where the condition fails, nothing is loaded or stored, and the value is zero.
Storage only_where(const Storage& storage, const std::function<Condition(Kernel&, const Point&)>& condition);

// All points of lines whose index counts through these axes, from storage of the elements of their windows.
Storage through_windows(const Storage& elements, const std::vector<Axis>& axes);

ValueMap scaling(const DoubleDouble& factor);

// Where points lie in a buffer, in elements. Both coordinates count through their axes, the first fastest.
struct Addressing {
  std::vector<Axis> index_axes;
  std::vector<Axis> line_axes;
  std::size_t offset = 0;

  Index operator()(const Point& point) const;
};

// One line after the other.
Addressing packed_lines(std::size_t length, std::size_t lines);

// The same, with each `interleave` consecutive lines as the columns of a matrix.
Addressing interleaved_lines(std::size_t length, std::size_t lines, std::size_t interleave);

// A Point's line is the tensor's last axis, and its index counts through all the others.
Addressing by_item(const Tensor& tensor);

// A buffer, or the two of planar data: the imaginary parts are in the role after `role`.
struct Place {
  Role role = Role::kInput;
  Format format = Format::kInterleaved;
  std::size_t byte_offset = 0;  // of a region of the scratch buffer
  Encoding encoding = Encoding::kNative;
  bool is_movable = false;  // see Kernel::buffer()
};

// For speed alone: a part of a buffer that the lines read from front to back. Each of its `units` equal
// shares is read as so many `strands` of equal length, side by side.
struct Stream {
  Place place;
  std::size_t first_byte = 0;
  std::size_t bytes = 0;
  std::size_t units = 1;
  std::size_t strands = 1;
};

Storage storage_at(const Place& place, const Addressing& addressing);

// Through the callback where there is one.
Load user_load(const Place& place, const Addressing& addressing, const std::optional<Callback>& pre);
Store user_store(const Place& place, const Addressing& addressing, const std::optional<Callback>& post);

// Calls the array callback that gets `user_data`. `coordinates` gives an expression for each dimension.
ValueMap value_callback(const ArrayCallbacks& callbacks, Role user_data, Format format,
                        const std::function<std::vector<std::string>(Kernel&, const Point&)>& coordinates);

// What a callback adds to a kernel's local memory.
std::size_t local_bytes_of(const std::optional<Callback>& callback);

}  // namespace clproof::fft
