#include "codegen/stages.hpp"

#include <fmt/core.h>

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
std::string return_type_check(const Kernel& kernel, const Callback& callback, Format format, bool is_pre) {
  constexpr const char* kCheck = R"(#if defined(__clang__) && !defined({0})
typedef char {0}_must_return_{1}[__builtin_types_compatible_p(__typeof__({0}({2})), {1}) ? 1 : -1];
#endif
)";
  const std::string element = kernel.type(format == Format::kReal ? 1 : 2);
  std::string arguments = is_planar(format) ? "0, 0, 0, 0" : "0, 0, 0";
  if (!is_pre) arguments += is_planar(format) ? ", 0, 0" : fmt::format(", ({})(0)", element);
  if (callback.local_bytes != 0) arguments += ", 0";
  return fmt::format(kCheck, callback.function, is_pre ? element : "void", arguments);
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
                         place.byte_offset);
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

std::size_t local_bytes_of(const std::optional<Callback>& callback) {
  return callback ? round_up(callback->local_bytes, 16) : 0;
}

}  // namespace clproof::fft
