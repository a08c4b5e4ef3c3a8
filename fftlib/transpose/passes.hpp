#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "transpose/in_place.hpp"

// The passes that transposes are made of. Each moves every element once.
namespace clproof::fft::transposes {

struct Pass {
  double cost = 1;  // an estimate, in copies of the data
  std::size_t scratch_bytes = 0;
  std::size_t table_bytes = 0;

  // Appends the steps. They load each point once through `ends`, and store each once, never before its load.
  std::function<void(Recipe&, const Storage& ends)> add;
};

// Passes that, one after the other, rearrange data in place.
using Route = std::vector<Pass>;

inline double cost_of(const Route& route) {
  double cost = 0;
  for (const Pass& pass : route) cost += pass.cost;
  return cost;
}

// What a pass works on and what it may use.
struct Space {
  Target target;
  Matrices matrices;
  std::size_t scratch_limit = 0;
  std::size_t table_limit = 0;

  std::size_t element_bytes() const {
    return scalar_bytes(matrices.scalar) * (matrices.element == Element::kComplex ? 2 : 1);
  }
  std::size_t matrix_size() const { return matrices.rows * matrices.columns; }
  std::size_t data_bytes() const { return matrix_size() * matrices.batch * element_bytes(); }

  Space reshaped(std::size_t rows, std::size_t columns) const {
    Space other = *this;
    other.matrices.rows = rows;
    other.matrices.columns = columns;
    return other;
  }

  // `count` elements for each matrix.
  Storage storage_in(const ScratchRegion& region, std::size_t count) const {
    const Format format = matrices.element == Element::kReal ? Format::kReal : Format::kInterleaved;
    return storage_at(region.place(format), packed_lines(count, matrices.batch));
  }

  Array array_in(Kernel& kernel, const ScratchRegion& region) const {
    return kernel.buffer(Role::kScratch, matrices.element, region.place().byte_offset);
  }
};

// From matrices of `size` elements to those that are `count` of them each.
inline PointMap in_whole(std::size_t count, std::size_t size) {
  return [=](const Point& point) {
    return Point{point.line / count, point.line % count * size + point.index};
  };
}

// What it costs to reach memory in runs of `bytes`, whose ends waste parts of cache lines. Less is wasted
// where other groups want the neighbouring runs at about the same time. Fitted to a data-centre GPU.
inline double cost_of_neighbouring_runs(std::size_t bytes) {
  return 1 + 32.0 / static_cast<double>(bytes);
}

inline double cost_of_scattered_runs(std::size_t bytes) {
  return 1 + 128.0 / static_cast<double>(bytes);
}

// Transposes each `side` x `side` block where it lies. `side` divides the rows and the columns.
Pass transpose_squares(const Space& space, std::size_t side);

// Transposes whole matrices. The two ends are different memory.
Pass transpose_across(const Space& space);

// Leaves every element where it is, for the sake of what the ends do.
Pass copy_through(const Space& space, const char* name = "transpose_copy",
                  const char* description = "copies the elements in their order");

// A permutation within each row, or within each column.
struct Shuffle {
  enum class Lines { kRows, kColumns };
  enum class Map { kGivesSource, kGivesDestination };

  Lines lines = Lines::kRows;
  Map meaning = Map::kGivesSource;
  std::function<Index(const Index& line, const Index& position)> map;
};

// Stages whole lines in local memory; nothing if one does not fit.
std::optional<Pass> shuffle_in_local_memory(const Space& space, const Shuffle& shuffle);

// Stages them in scratch, of which it takes one line even if that is beyond the limit.
Pass shuffle_in_scratch(const Space& space, const Shuffle& shuffle);

constexpr std::size_t kSmallMatrixBytes = 49152;

// A matrix that one group can hold is a single line to shuffle. Nothing for one beyond kSmallMatrixBytes,
// which would leave most of the device idle, unless there are many.
std::optional<Pass> transpose_small(const Space& space);

// Rotates each column by a few rows.
struct Skew {
  std::size_t reach = 0;  // the largest amount; below the number of rows
  bool upwards = true;    // row i gets the value of row i + amount; otherwise of row i - amount
  std::function<Index(const Index& column)> amount;
};

// Streams down the columns. Nothing if `reach` rows are more than local memory or scratch may hold.
std::optional<Pass> skew_columns(const Space& space, const Skew& skew);

// Each row is cut into chunks of `width`, the last maybe shorter. The chunks above each other form a strip,
// and change rows within it.
struct ChunkPermutation {
  std::size_t width = 1;

  // The row from which a chunk comes, on the host and in a kernel.
  std::function<std::uint64_t(std::uint64_t strip, std::uint64_t row)> host_source;
  std::function<Index(const Index& strip, const Index& row)> source;
};

// Follows the permutation's cycles. Nothing if they are too many to list.
std::optional<Pass> permute_chunks(const Space& space, const ChunkPermutation& permutation);

// Reverses the three slower axes of arrays of slow x middle x fast x run. Nothing if the runs are too short.
std::optional<Pass> reverse_runs(const Space& space, std::size_t slow, std::size_t middle, std::size_t fast,
                                 std::size_t run);

}  // namespace clproof::fft::transposes
