#pragma once

#include "families/expressions.hpp"

// The patterns of real numeric code, with their details drawn. Each takes a scalar of each work-item and
// returns another, so that they can follow each other. They suit any launch.
namespace clproof::kernels {

using Idiom = Node (*)(Expressions& expressions, const Node& value);

// A work-item's first value: a load, or the work of a loop over more data than there are work-items.
Node gather(Expressions& expressions, Type type);

// group_idioms.cpp
Node reduction(Expressions& expressions, const Node& value);
Node scan(Expressions& expressions, const Node& value);
Node butterfly(Expressions& expressions, const Node& value);
Node sorting_network(Expressions& expressions, const Node& value);

// tile_idioms.cpp
Node stencil(Expressions& expressions, const Node& value);
Node tiled_product(Expressions& expressions, const Node& value);
Node histogram(Expressions& expressions, const Node& value);

// word_idioms.cpp
Node multiword(Expressions& expressions, const Node& value);
Node packing(Expressions& expressions, const Node& value);

}  // namespace clproof::kernels
