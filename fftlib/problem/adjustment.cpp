#include "problem/adjustment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "clproof/ocl/checked.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

void check_allowed(const Operation& operation, const Arguments& arguments) {
  const auto check = [](bool is_given, bool is_allowed, std::string_view what) {
    if (is_given && !is_allowed) require_valid(false, fmt::format("the plan's {} is not adjustable", what));
  };
  const Adjustable& adjustable = operation.adjustable;
  check(arguments.direction.has_value(), arguments.direction == operation.direction, "direction");
  check(arguments.batch.has_value(), adjustable.batch, "batch");
  check(arguments.input_offset != 0 || arguments.output_offset != 0, adjustable.offsets, "offset");
  check(arguments.scale != 1, adjustable.scale, "scale");
  check_scale(arguments.scale, operation.precision());
  require_valid(arguments.scalars.size() == operation.callbacks.scalars,
                fmt::format("the callbacks take {} scalars, and Plan::with() has given {}",
                            operation.callbacks.scalars, arguments.scalars.size()));
  require_valid(arguments.batch != 0, "the batch is zero");
}

Operation with_items(Operation operation, std::size_t items) {
  for (Tensor* tensor : {&operation.input, &operation.output})
    tensor->axes.at(operation.dimensions.front()).extent = items;
  return operation;
}

std::ptrdiff_t item_bytes(const Operation& operation, const Tensor& tensor) {
  if (!operation.adjustable.batch) return 0;
  return tensor.axes.at(operation.dimensions.front()).stride *
         static_cast<std::ptrdiff_t>(tensor.element_bytes());
}

// In place, no slice may write what a later one reads.
bool has_items_apart(const Operation& operation) {
  const Operation item = with_items(operation, 1);
  const std::ptrdiff_t distance = item_bytes(item, item.input);
  const std::size_t span = std::max(item.input.end_byte(), item.output.end_byte()) -
                           std::min(item.input.first_byte(), item.output.first_byte());
  return operation.rows_coincide() ||
         (distance == item_bytes(item, item.output) && span <= static_cast<std::size_t>(std::abs(distance)));
}

std::size_t output_offset_of(const Operation& operation, const Arguments& arguments) {
  if (!operation.is_in_place()) return arguments.output_offset;
  const std::size_t bytes = checked_mul(arguments.input_offset, operation.input.element_bytes());
  const std::size_t offset = bytes / operation.output.element_bytes();
  require_valid(offset * operation.output.element_bytes() == bytes,
                "in place, the input's offset must be a whole number of the output's elements");
  require_valid(arguments.output_offset == 0 || arguments.output_offset == offset,
                "in place, both sides move by the same number of bytes");
  return offset;
}

Adjustment adjusted(const Operation& planned, const Arguments& arguments) {
  Adjustment adjustment{.scale = arguments.scale, .scalars = arguments.scalars};
  Operation operation = arguments.batch ? with_items(planned, *arguments.batch) : planned;
  if (planned.adjustable.batch) {
    adjustment.slice_items = planned.input.axes.at(planned.dimensions.front()).extent;
    adjustment.items = arguments.batch.value_or(adjustment.slice_items);
  }
  const auto moved = [&](Tensor& tensor, std::size_t offset) {
    tensor.offset = checked_add(tensor.offset, offset);
    check_input(tensor);
    return Adjustment::Side{tensor.first_byte(), tensor.end_byte(), offset * tensor.element_bytes(),
                            item_bytes(operation, tensor)};
  };
  adjustment.input = moved(operation.input, arguments.input_offset);
  adjustment.output = moved(operation.output, output_offset_of(planned, arguments));
  if (adjustment.items > adjustment.slice_items) {
    check_output(operation.output);
    require_valid(!operation.is_in_place() || has_items_apart(operation),
                  "in place, these layouts allow no longer batch than the planned one, since an item's "
                  "output may lie on another's input");
  }
  if (operation.is_in_place()) {
    adjustment.input.first_byte = std::min(adjustment.input.first_byte, adjustment.output.first_byte);
    adjustment.input.end_byte = std::max(adjustment.input.end_byte, adjustment.output.end_byte);
  }
  return adjustment;
}

}  // namespace

Adjustment adjust(const Operation& operation, const Arguments& arguments) {
  check_allowed(operation, arguments);
  return refusing_overflow([&] { return adjusted(operation, arguments); });
}

}  // namespace clproof::fft
