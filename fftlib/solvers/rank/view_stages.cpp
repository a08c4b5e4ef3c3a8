#include "solvers/rank/view_stages.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clproof::fft {
namespace {

// Of an element of the view, along one of the tensor's axes.
Index coordinate(const AxisPass& pass, const View& view, const Point& element, std::size_t wanted) {
  if (view.tensor.axes[wanted].extent == 1) return 0;
  const bool is_along = std::ranges::count(pass.axes, wanted) != 0;
  Index rest = is_along ? element.index : element.line;
  for (const std::size_t axis : is_along ? pass.axes : pass.line_axes) {
    if (axis == wanted) break;
    rest = rest / view.tensor.axes[axis].extent;
  }
  return rest % view.tensor.axes[wanted].extent;
}

// The last slice of an adjustable batch may lack items. Scratch has room for them.
Storage as_points(const Operation& operation, const AxisPass& pass, const View& view, Storage elements,
                  const Addressing& addressing) {
  if (operation.adjustable.batch && view.role != Role::kScratch) {
    const std::size_t axis = operation.dimensions.front();
    const std::size_t planned = view.tensor.axes[axis].extent;
    elements = only_where(elements, [=](Kernel& kernel, const Point& element) {
      if (planned == 1) return Condition{};
      return coordinate(pass, view, element, axis) < kernel.index(kernel.parameter(Number::kItems), planned);
    });
  }
  return through_windows(elements, addressing.index_axes);
}

ValueMap callback_of(const Operation& operation, const AxisPass& pass, const View& view, Role user_data) {
  const auto coordinates = [=, dimensions = operation.dimensions, is_sliced = operation.adjustable.batch](
                               Kernel& kernel, const Point& element) {
    std::vector<std::string> all;
    all.reserve(dimensions.size());
    for (const std::size_t axis : dimensions) all.push_back(coordinate(pass, view, element, axis).text());
    if (is_sliced) all[0] = fmt::format("{} + {}", kernel.parameter(Number::kFirstItem), all[0]);
    return all;
  };
  return value_callback(operation.callbacks, user_data, view.tensor.format, coordinates);
}

bool calls_pre(const Operation& operation, const AxisPass& pass) {
  return pass.is_first && !operation.callbacks.pre.empty();
}

bool calls_post(const Operation& operation, const AxisPass& pass) {
  return pass.is_last && !operation.callbacks.post.empty();
}

bool may_move_by_one(const Operation& operation, const View& view) {
  if (!view.is_movable) return false;
  return operation.adjustable.offsets || view.tensor.axes[operation.dimensions.front()].step() % 2 == 1;
}

}  // namespace

Load load_of(const Operation& operation, const AxisPass& pass) {
  const Addressing addressing = pass.addressing(pass.from);
  Load load = user_load(pass.from.place(), addressing, pass.from.callback);
  if (calls_pre(operation, pass)) load = then(load, callback_of(operation, pass, pass.from, Role::kPreData));
  return as_points(operation, pass, pass.from, {.load = load}, addressing).load;
}

Store store_of(const Operation& operation, const AxisPass& pass) {
  const Addressing addressing = pass.addressing(pass.to);
  Store store = user_store(pass.to.place(), addressing, pass.to.callback);
  if (calls_post(operation, pass))
    store = before(callback_of(operation, pass, pass.to, Role::kPostData), store);
  return as_points(operation, pass, pass.to, {.store = store}, addressing).store;
}

Storage memory_of(const Operation& operation, const AxisPass& pass) {
  const Addressing addressing = pass.addressing(pass.to);
  return as_points(operation, pass, pass.to, storage_at(pass.to.place(), addressing), addressing);
}

// A callback may keep the data in any form, and the last slice of an adjustable batch may end early.
std::optional<Stream> stream_of(const Operation& operation, const AxisPass& pass) {
  const Tensor& tensor = pass.from.tensor;
  const std::size_t bytes = tensor.end_byte() - tensor.first_byte();
  const bool ascends = std::ranges::all_of(tensor.axes, [](const Axis& axis) { return axis.stride >= 0; });
  if (pass.from.callback || operation.adjustable.batch || is_planar(tensor.format) || !ascends ||
      bytes - bytes / 8 > tensor.data_bytes())
    return std::nullopt;
  return Stream{pass.from.place(), tensor.first_byte(), bytes};
}

std::optional<Storage> pairs_of(const Operation& operation, const AxisPass& pass, const View& view) {
  Addressing addressing = pass.addressing(view);
  Axis& row = addressing.index_axes[0];
  const bool has_callback =
      view.callback || (&view == &pass.from ? calls_pre(operation, pass) : calls_post(operation, pass));
  if (!view.is_real() || has_callback || row.stride != 1 || may_move_by_one(operation, view))
    return std::nullopt;
  for (std::size_t* count : {&row.extent, &row.length, &row.start, &addressing.offset}) {
    if (*count % 2 == 1) return std::nullopt;
    *count /= 2;
  }
  row.stride = 2;
  for (std::vector<Axis>* axes : {&addressing.index_axes, &addressing.line_axes}) {
    for (Axis& axis : *axes) {
      if (axis.step() % 2 == 1) return std::nullopt;
      axis.stride /= 2;
    }
  }
  Place place = view.place();
  place.format = Format::kInterleaved;
  return as_points(operation, pass, view, storage_at(place, addressing), addressing);
}

}  // namespace clproof::fft
