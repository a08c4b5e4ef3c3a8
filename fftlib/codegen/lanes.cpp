#include "codegen/lanes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace clproof::fft {
namespace {

Real lane_of(Kernel& kernel, const Real& vector, std::size_t lane) {
  return {kernel, fmt::format("{}.s{:x}", vector.text(kernel), lane)};
}

Real vector_of(Kernel& kernel, std::size_t lanes, const std::function<Real(std::size_t)>& lane) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < lanes; ++i) parts.push_back(lane(i).text(kernel));
  if (std::ranges::count(parts, parts[0]) == static_cast<std::ptrdiff_t>(lanes)) return lane(0);
  return kernel.real(fmt::format("({})({})", kernel.type(lanes), fmt::join(parts, ", ")), lanes);
}

std::string scalars_at(const Array& array, const Index& index) {
  return fmt::format("(global {}{}*)&{}", array.is_constant ? "const " : "", array.kernel->type(),
                     index.subscript(array.name));
}

}  // namespace

Complex read_lanes(const Array& array, const Index& index) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  if (!index.has_consecutive_lanes()) {
    std::vector<Complex> scalars;
    for (std::size_t i = 0; i < lanes; ++i) scalars.push_back(array.read(index.in_lane(i)));
    return joined(kernel, scalars);
  }
  const auto load = [&](std::size_t part) {
    const std::string call = fmt::format("vload{}({}, {})", lanes, part, scalars_at(array, index.in_lane(0)));
    return Real(kernel, kernel.evaluate(kernel.type(lanes), call), lanes);
  };
  const Real low = load(0);
  if (array.element == Element::kReal) return {low, 0};
  const Real high = load(1);
  const auto every_other = [&](const char* which) {
    return kernel.real(fmt::format("({0})({1}.{3}, {2}.{3})", kernel.type(lanes), low.text(kernel),
                                   high.text(kernel), which),
                       lanes);
  };
  return {every_other("even"), every_other("odd")};
}

void write_lanes(const Array& array, const Index& index, const Complex& value) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  const Complex wide{widened(kernel, value.re, lanes), widened(kernel, value.im, lanes)};
  if (!index.has_consecutive_lanes()) {
    for (std::size_t i = 0; i < lanes; ++i) {
      array.write(index.in_lane(i), {lane_of(kernel, wide.re, i), lane_of(kernel, wide.im, i)});
    }
    return;
  }
  const auto store = [&](std::size_t part, const Real& vector) {
    kernel.statement(fmt::format("vstore{}({}, {}, {});", lanes, vector.text(kernel), part,
                                 scalars_at(array, index.in_lane(0))));
  };
  if (array.element == Element::kReal) return store(0, wide.re);
  for (const std::size_t part : {0, 1}) {
    store(part, vector_of(kernel, lanes, [&](std::size_t i) {
            return lane_of(kernel, i % 2 == 0 ? wide.re : wide.im, (part * lanes + i) / 2);
          }));
  }
}

Real widened(Kernel& kernel, const Real& value, std::size_t lanes) {
  return kernel.real(fmt::format("({})({})", kernel.type(lanes), value.text(kernel)), lanes);
}

Complex joined(Kernel& kernel, const std::vector<Complex>& scalars) {
  return {vector_of(kernel, scalars.size(), [&](std::size_t i) { return scalars[i].re; }),
          vector_of(kernel, scalars.size(), [&](std::size_t i) { return scalars[i].im; })};
}

std::vector<Complex> transposed(Kernel& kernel, std::vector<Complex> values) {
  const std::size_t lanes = values.size();
  for (const auto part : {&Complex::re, &Complex::im}) {
    for (Complex& value : values) value.*part = widened(kernel, value.*part, lanes);
    // Each round exchanges one bit of the value's number with that bit of the lane's.
    for (std::size_t bit = 1; bit < lanes; bit *= 2) {
      const std::vector<Complex> old = values;
      for (std::size_t i = 0; i < lanes; ++i) {
        values[i].*part = vector_of(kernel, lanes, [&](std::size_t lane) {
          return lane_of(kernel, old[(i & ~bit) | (lane & bit)].*part, (lane & ~bit) | (i & bit));
        });
      }
    }
  }
  return values;
}

}  // namespace clproof::fft
