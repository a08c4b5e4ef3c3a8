#pragma once

#include <optional>

#include "solvers/rank/passes.hpp"

// How a pass reaches all points of its lines in one of its two views: through the windows, the count of an
// adjustable batch, the callbacks and the encoding.
namespace clproof::fft {

Load load_of(const Operation& operation, const AxisPass& pass);
Store store_of(const Operation& operation, const AxisPass& pass);

// The view that it writes, without callbacks.
Storage memory_of(const Operation& operation, const AxisPass& pass);

// A real view as complex values that are its pairs of points, where they are aligned as such.
std::optional<Storage> pairs_of(const Operation& operation, const AxisPass& pass, const View& view);

// Of the pass's input, if that is dense.
std::optional<Stream> stream_of(const Operation& operation, const AxisPass& pass);

}  // namespace clproof::fft
