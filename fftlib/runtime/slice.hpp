#pragma once

#include <algorithm>
#include <cstdint>

#include "codegen/step.hpp"
#include "problem/adjustment.hpp"

namespace clproof::fft {

// The numbers that the kernels get for the items from `first` on.
struct Slice {
  const Adjustment& adjustment;
  std::size_t first = 0;

  bool is_last() const { return adjustment.items - first <= adjustment.slice_items; }

  std::uint64_t integer(Number::Meaning meaning) const {
    if (meaning == Number::kFirstItem) return first;
    if (meaning == Number::kItems) return std::min(adjustment.slice_items, adjustment.items - first);
    const Adjustment::Side& side = meaning == Number::kInputShift ? adjustment.input : adjustment.output;
    return side.shift + first * static_cast<std::uint64_t>(side.item_bytes);
  }

  double real(const Number& number) const {
    return number.meaning == Number::kScale ? adjustment.scale : adjustment.scalars.at(number.index);
  }
};

// No change, and 1 for each scalar.
inline Adjustment as_planned(const Operation& operation) {
  return adjust(operation, {.scalars = std::vector<double>(operation.callbacks.scalars, 1)});
}

}  // namespace clproof::fft
