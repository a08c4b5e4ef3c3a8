#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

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

  Array array_in(Kernel& kernel, const ScratchRegion& region) const {
    return kernel.buffer(Role::kScratch, matrices.element, region.place().byte_offset);
  }
};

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
Pass copy_through(const Space& space);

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

}  // namespace clproof::fft::transposes
