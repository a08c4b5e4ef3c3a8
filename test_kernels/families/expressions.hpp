#pragma once

#include <set>
#include <vector>

#include "families/author.hpp"
#include "numbers/operations.hpp"

namespace clproof::kernels {

// What a kernel's drawn expressions are made of. Each kernel gets a few types and a part of the operations,
// since a miscompile that needs several of one thing is rare in a kernel that has some of everything (Groce
// and others, "Swarm Testing", ISSTA 2012).
struct Palette {
  std::vector<Scalar> scalars;
  std::vector<std::size_t> widths{1};
  int percent_of_operations = 100;
  int percent_of_literals = 20;  // among the leaves
  bool allows_inexact = false;
};

Palette draw_palette(Author& author, bool has_vectors);

// Draws expressions from the author's symbols. They have no effect, and every index is in bounds. Their
// arithmetic may still overflow, which repair() mends.
class Expressions {
 public:
  Expressions(Author& author, Palette palette);

  Author& author() const { return author_; }
  Type type();
  Type integer_type();

  Node value(Type type, int depth);
  Node condition(int depth);

  // Of an integer type, from 0 to below `bound`.
  Node below(std::size_t bound, int depth);

  // The variable, an element of the array, or a member of either.
  Node place_in(const Symbol& symbol, int depth);

  // Any value as one of this type.
  Node adapt(Node value, Type type);

  // Declares variables that start with loaded values, for later expressions to use.
  void load_inputs(std::size_t count);

 private:
  Node constant(Type type);
  Node leaf(Type type, int depth);
  Node operation(Type type, int depth);
  Node conversion(Type type, int depth);
  Node of_lanes(Type type, int depth);
  Node selection(Type type, int depth);
  Node reshape(Node value, std::size_t width);

  Author& author_;
  Palette palette_;
  std::set<const Operation*> operations_;
};

}  // namespace clproof::kernels
