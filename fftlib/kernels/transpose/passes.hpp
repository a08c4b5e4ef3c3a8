#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "codegen/recipe.hpp"
#include "codegen/stages.hpp"
#include "device/target.hpp"

// The passes that transposes are made of. Each moves every element once.
namespace clproof::fft::transposes {

// A batch of row-major matrices. A Point's line is the matrix, and its index is row * columns + column before
// the transpose and column * rows + row after it.
struct Matrices {
  std::size_t rows = 1;
  std::size_t columns = 1;
  std::size_t batch = 1;
  Scalar scalar = Scalar::kFloat;
  Element element = Element::kComplex;

  auto operator<=>(const Matrices&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct TransposePass {
  double cost = 1;  // an estimate, in copies of the data

  // Appends the steps. They load each point once through `ends`, and store each once, never before its load.
  std::function<void(Recipe&, const Storage& ends)> add;
};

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

  const TransposeFigures& figures() const { return target.profile.transposes; }

  // In copies: what it costs to reach memory in segments of `bytes`, whose ends waste parts of cache lines.
  double cost_of_neighbouring(std::size_t bytes) const {
    return 1 + figures().neighbouring_waste / static_cast<double>(bytes);
  }
  double cost_of_scattered(std::size_t bytes) const {
    return 1 + figures().scattered_waste / static_cast<double>(bytes);
  }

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

// Transposes each `side` x `side` block where it lies. `side` divides the rows and the columns.
TransposePass transpose_squares(const Space& space, std::size_t side);

// Transposes whole matrices. The two ends are different memory.
TransposePass transpose_across(const Space& space);

// Leaves every element where it is, for the sake of what the ends do.
TransposePass copy_through(const Space& space, const char* name = "transpose_copy",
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
std::optional<TransposePass> shuffle_in_local_memory(const Space& space, const Shuffle& shuffle);

// Stages them in scratch, of which it takes one line even if that is beyond the limit.
TransposePass shuffle_in_scratch(const Space& space, const Shuffle& shuffle);

// A matrix that one group can hold is a single line to shuffle. Nothing for one beyond small_matrix_bytes,
// which would leave most of the device idle, unless there are many.
std::optional<TransposePass> transpose_small(const Space& space);

// Rotates each column by a few rows.
struct Skew {
  std::size_t reach = 0;  // the largest amount; below the number of rows
  bool upwards = true;    // row i gets the value of row i + amount; otherwise of row i - amount
  std::function<Index(const Index& column)> amount;
};

// Streams down the columns. Nothing if `reach` rows are more than local memory or scratch may hold.
std::optional<TransposePass> skew_columns(const Space& space, const Skew& skew);

// Each row is cut into chunks of `width`, the last maybe shorter. The chunks above each other form a strip,
// and change rows within it.
struct ChunkPermutation {
  std::size_t width = 1;

  // The row from which a chunk comes, on the host and in a kernel.
  std::function<std::uint64_t(std::uint64_t strip, std::uint64_t row)> host_source;
  std::function<Index(const Index& strip, const Index& row)> source;
};

// Follows the permutation's cycles. Nothing if they are too many to list.
std::optional<TransposePass> permute_chunks(const Space& space, const ChunkPermutation& permutation);

// Reverses the three slower axes of arrays of slow x middle x fast x segment. Nothing if the segments are too
// short.
std::optional<TransposePass> reverse_segments(const Space& space, std::size_t slow, std::size_t middle,
                                              std::size_t fast, std::size_t segment);

}  // namespace clproof::fft::transposes
