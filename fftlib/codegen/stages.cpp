#include "codegen/stages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

// Axes that continue each other become one, which saves a division.
std::vector<Axis> merged(const std::vector<Axis>& axes) {
  std::vector<Axis> result;
  for (const Axis& axis : axes) {
    if (axis.extent == 1) continue;
    if (!result.empty() && result.back().next_stride() == axis.stride) {
      result.back().extent *= axis.extent;
    } else {
      result.push_back(axis);
    }
  }
  return result;
}

Index distance_along(const std::vector<Axis>& all_axes, Index position) {
  const std::vector<Axis> axes = merged(all_axes);
  Index distance;
  for (const Axis& axis : axes) {
    if (&axis == &axes.back()) return distance + position * axis.stride;
    distance = distance + position % axis.extent * axis.stride;
    position = position / axis.extent;
  }
  return distance;
}

Role imaginary_role(Role role) {
  return role == Role::kInput ? Role::kInputImag : Role::kOutputImag;
}

Element element_of(Format format) {
  return format == Format::kReal ? Element::kReal : Element::kComplex;
}

// C converts a result of the wrong type without a word: a float fills both parts of a float2. OpenCL C 1.2
// cannot compare types, but Clang, which drivers build on, can.
std::string return_type_check(const std::string& function, const std::string& arguments,
                              const std::string& type) {
  constexpr const char* kCheck = R"(#if defined(__clang__) && !defined({0})
typedef char {0}_must_return_{1}[__builtin_types_compatible_p(__typeof__({0}({2})), {1}) ? 1 : -1];
#endif
)";
  return fmt::format(kCheck, function, type, arguments);
}

std::string return_type_check(const Kernel& kernel, const Callback& callback, Format format, bool is_pre) {
  const std::string element = kernel.type(format == Format::kReal ? 1 : 2);
  std::string arguments = is_planar(format) ? "0, 0, 0, 0" : "0, 0, 0";
  if (!is_pre) arguments += is_planar(format) ? ", 0, 0" : fmt::format(", ({})(0)", element);
  if (callback.local_bytes != 0) arguments += ", 0";
  return return_type_check(callback.function, arguments, is_pre ? element : "void");
}

// Which element a point is, if the windows hold it.
struct Located {
  Condition exists;
  std::vector<Index> along;
};

Located locate(Kernel& kernel, const std::vector<Axis>& axes, Index index) {
  Located located;
  for (const Axis& axis : axes) {
    Index at = &axis == &axes.back() ? kernel.bounded(index, axis.points() - 1) : index % axis.points();
    if (&axis != &axes.back()) index = index / axis.points();
    if (axis.start != 0) {
      at = select(at < axis.start, at + (axis.length - axis.start), at - axis.start, kernel);
      at = kernel.bounded(at, axis.length - 1);
    }
    located.exists = located.exists && at < axis.extent;
    located.along.push_back(at);
  }
  return located;
}

// `values` are the arguments between the user data and the local memory.
std::string call(Kernel& kernel, const Callback& callback, const Place& place, const Index& address,
                 Role user_data, const std::string& values) {
  kernel.add_preamble(callback.source);
  kernel.set_type_check(user_data,
                        return_type_check(kernel, callback, place.format, user_data == Role::kPreData));
  const auto handed_over = [&](Role role) {
    kernel.access(role).by_callback = true;
    return kernel.parameter(role);
  };
  std::string arguments = handed_over(place.role);
  if (is_planar(place.format)) arguments += ", " + handed_over(imaginary_role(place.role));
  arguments += fmt::format(", {}, {}{}", address.text(), kernel.parameter(user_data), values);
  if (callback.local_bytes != 0) {
    arguments +=
        ", " + kernel.shared_local(user_data == Role::kPreData ? "pre" : "post", callback.local_bytes);
  }
  return fmt::format("{}({})", callback.function, arguments);
}

}  // namespace

Load reindexed(Load load, PointMap map) {
  return [load = std::move(load), map = std::move(map)](Kernel& kernel, const Point& point) {
    return load(kernel, map(point));
  };
}

Store reindexed(Store store, PointMap map) {
  return [store = std::move(store), map = std::move(map)](
             Kernel& kernel, const Point& point, const Complex& value) { store(kernel, map(point), value); };
}

Storage reindexed(const Storage& storage, const PointMap& map) {
  return {reindexed(storage.load, map), reindexed(storage.store, map)};
}

Load then(Load load, ValueMap map) {
  return [load = std::move(load), map = std::move(map)](Kernel& kernel, const Point& point) {
    return map(kernel, point, load(kernel, point));
  };
}

Store before(ValueMap map, Store store) {
  return [store = std::move(store), map = std::move(map)](Kernel& kernel, const Point& point,
                                                          const Complex& value) {
    store(kernel, point, map(kernel, point, value));
  };
}

Storage only_where(const Storage& storage, const std::function<Condition(Kernel&, const Point&)>& condition) {
  const auto load = [=](Kernel& kernel, const Point& point) {
    const Condition exists = condition(kernel, point);
    if (exists.never()) return Complex{};
    return kernel.values_if(exists, [&] { return std::vector{storage.load(kernel, point)}; })[0];
  };
  const auto store = [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(condition(kernel, point), [&] { storage.store(kernel, point, value); });
  };
  return {load, store};
}

Storage through_windows(const Storage& elements, const std::vector<Axis>& axes) {
  if (std::ranges::none_of(axes, &Axis::is_window)) return elements;
  const auto stored = [axes](Kernel& kernel, const Point& point) {
    const std::vector<Index> along = locate(kernel, axes, point.index).along;
    Index index;
    for (std::size_t i = axes.size(); i-- > 0;)
      index = index * axes[i].extent + kernel.bounded(along[i], axes[i].extent - 1);
    return Point{point.line, index};
  };
  const Storage points{
      [=](Kernel& kernel, const Point& point) { return elements.load(kernel, stored(kernel, point)); },
      [=](Kernel& kernel, const Point& point, const Complex& value) {
        elements.store(kernel, stored(kernel, point), value);
      }};
  return only_where(points, [axes](Kernel& kernel, const Point& point) {
    return locate(kernel, axes, point.index).exists;
  });
}

ValueMap scaling(const DoubleDouble& factor) {
  return [factor](Kernel&, const Point&, const Complex& value) { return value * Real(factor); };
}

Index Addressing::operator()(const Point& point) const {
  const Index line_start = distance_along(line_axes, point.line) + offset;
  return line_start + distance_along(index_axes, point.index);
}

Addressing packed_lines(std::size_t length, std::size_t lines) {
  return {{{length, 1}}, {{lines, length}}};
}

Addressing interleaved_lines(std::size_t length, std::size_t lines, std::size_t interleave) {
  return {{{length, interleave}}, {{interleave, 1}, {lines / interleave, interleave * length}}};
}

Addressing by_item(const Tensor& tensor) {
  return {{tensor.axes.begin(), tensor.axes.end() - 1}, {tensor.axes.back()}, tensor.offset};
}

Storage storage_at(const Place& place, const Addressing& addressing) {
  const auto array = [place](Kernel& kernel, Role role) {
    return kernel.buffer(role, is_planar(place.format) ? Element::kReal : element_of(place.format),
                         place.byte_offset, place.encoding, place.is_movable);
  };
  const auto load = [=](Kernel& kernel, const Point& point) {
    const Index address = addressing(point);
    Complex value = array(kernel, place.role).read(address);
    if (is_planar(place.format)) value.im = array(kernel, imaginary_role(place.role)).read(address).re;
    return value;
  };
  const auto store = [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Index address = addressing(point);
    array(kernel, place.role).write(address, value);
    if (is_planar(place.format)) array(kernel, imaginary_role(place.role)).write(address, {value.im, 0});
  };
  return {load, store};
}

Load user_load(const Place& place, const Addressing& addressing, const std::optional<Callback>& pre) {
  if (!pre) return storage_at(place, addressing).load;
  return [=](Kernel& kernel, const Point& point) {
    return kernel.evaluate(element_of(place.format),
                           call(kernel, *pre, place, addressing(point), Role::kPreData, ""));
  };
}

Store user_store(const Place& place, const Addressing& addressing, const std::optional<Callback>& post) {
  if (!post) return storage_at(place, addressing).store;
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    const std::string values = is_planar(place.format)
                                   ? fmt::format(", {}, {}", value.re.text(kernel), value.im.text(kernel))
                                   : ", " + kernel.text(value, element_of(place.format));
    kernel.statement(call(kernel, *post, place, addressing(point), Role::kPostData, values) + ";");
  };
}

ValueMap value_callback(const ArrayCallbacks& callbacks, Role user_data, Format format,
                        const std::function<std::vector<std::string>(Kernel&, const Point&)>& coordinates) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    const std::string& function = user_data == Role::kPreData ? callbacks.pre : callbacks.post;
    std::vector<std::string> arguments = coordinates(kernel, point);
    arguments.push_back(kernel.parameter(user_data));
    for (std::size_t i = 0; i < callbacks.scalars; ++i)
      arguments.push_back(kernel.parameter(Number::kScalar, i));
    kernel.access(user_data).reads = true;
    kernel.add_preamble(callbacks.source);
    const std::string type = kernel.type(format == Format::kReal ? 1 : 2);
    const std::vector<int> zeros(arguments.size());
    // One function may serve both sides, and C99 does not let a typedef stand twice.
    if (user_data == Role::kPreData || callbacks.pre != callbacks.post) {
      kernel.set_type_check(
          user_data,
          return_type_check(function, fmt::format("({})(0), {}", type, fmt::join(zeros, ", ")), type));
    }
    const Element element = element_of(format);
    return kernel.evaluate(element, fmt::format("{}({}, {})", function, kernel.text(value, element),
                                                fmt::join(arguments, ", ")));
  };
}

std::size_t local_bytes_of(const std::optional<Callback>& callback) {
  return callback ? round_up(callback->local_bytes, 16) : 0;
}

}  // namespace clproof::fft
