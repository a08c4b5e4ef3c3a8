#pragma once

#include <cstddef>

#include "codegen/stages.hpp"
#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// A batch of row-major matrices. A Point's line is the matrix, and its index is row * columns + column before
// the transpose and column * rows + row after it.
struct Matrices {
  std::size_t rows = 1;
  std::size_t columns = 1;
  std::size_t batch = 1;
  Scalar scalar = Scalar::kFloat;
  Element element = Element::kComplex;
};

// Data that is rearranged where it lies.
struct InPlaceData {
  Storage storage;
  Load first;  // called once for each point, where it starts; empty: storage.load
  Store last;  // called once for each point, where it ends; empty: storage.store
};

// Appends the steps that transpose matrices of any shape: one pass over a square, two where the sides share a
// large factor, otherwise up to four. Scratch and tables together stay within `spare_bytes`, unless that is
// less than the longest line. The caller takes its callbacks' local memory off the target.
void add_in_place_transpose(Recipe& recipe, const Target& target, const Matrices& matrices,
                            const InPlaceData& data, std::size_t spare_bytes);

// The same between two places, in one pass and with no extra memory.
void add_transpose(Recipe& recipe, const Target& target, const Matrices& matrices, const Load& load,
                   const Store& store);

// For matrices whose entries are runs of `run` elements each, which move as they are.
void add_transpose_of_runs(Recipe& recipe, const Target& target, const Matrices& matrices, std::size_t run,
                           const Storage& storage, std::size_t spare_bytes);

}  // namespace clproof::fft
