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

// As vector variables of that many lanes, also if it is a scalar.
Complex widened(Kernel& kernel, const Complex& value, std::size_t lanes) {
  const auto wide = [&](const Real& part) {
    return kernel.real(fmt::format("({})({})", kernel.type(lanes), part.text(kernel)), lanes);
  };
  return {wide(value.re), wide(value.im)};
}

// Shuffles name whole halves of vectors. Compilers take one that lists its lanes apart, lane by lane.
Real half_of(Kernel& kernel, const Real& vector, const char* which) {
  return {kernel, fmt::format("{}.{}", vector.text(kernel), which), vector.lanes() / 2};
}

Real concatenated(Kernel& kernel, const Real& low, const Real& high) {
  const std::size_t lanes = 2 * low.lanes();
  return kernel.real(fmt::format("({})({}, {})", kernel.type(lanes), low.text(kernel), high.text(kernel)),
                     lanes);
}

Real halves(Kernel& kernel, const Real& low, const Real& high, const char* which) {
  return concatenated(kernel, half_of(kernel, low, which), half_of(kernel, high, which));
}

// The lanes of its two halves in turn.
Real interleaved(Kernel& kernel, const Real& vector) {
  const std::size_t lanes = vector.lanes();
  std::string order;
  for (std::size_t i = 0; i < lanes / 2; ++i) order += fmt::format("{:x}{:x}", i, lanes / 2 + i);
  return kernel.real(fmt::format("{}.s{}", vector.text(kernel), order), lanes);
}

// Each round rotates the bits of the vector's number and the lane's, taken together, by one.
std::vector<Real> transposed(Kernel& kernel, std::vector<Real> vectors) {
  const std::size_t lanes = vectors.size();
  for (std::size_t bit = 1; bit < lanes; bit *= 2) {
    const std::vector<Real> old = vectors;
    for (std::size_t i = 0; i < lanes / 2; ++i) {
      vectors[i] = halves(kernel, old[2 * i], old[2 * i + 1], "even");
      vectors[i + lanes / 2] = halves(kernel, old[2 * i], old[2 * i + 1], "odd");
    }
  }
  return vectors;
}

std::string scalars_at(const Array& array, const Index& index) {
  return fmt::format("(global {}{}*)&{}", array.is_constant ? "const " : "", array.kernel->type(),
                     index.subscript(array.name));
}

}  // namespace

Complex read_lanes(const Array& array, const Index& index) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  if (!index.has_consecutive_lanes() || array.encoding != Encoding::kNative) {
    std::vector<Complex> scalars;
    for (std::size_t i = 0; i < lanes; ++i) scalars.push_back(array.read(index.in_lane(i)));
    return joined(kernel, scalars);
  }
  const auto load = [&](std::size_t width, std::size_t part) {
    const std::string call = fmt::format("vload{}({}, {})", width, part, scalars_at(array, index.in_lane(0)));
    return Real(kernel, kernel.evaluate(kernel.type(width), call), width);
  };
  if (array.element == Element::kReal) return {load(lanes, 0), 0};
  if (2 * lanes <= kernel.native_lanes()) {
    const Real parts = load(2 * lanes, 0);
    return {half_of(kernel, parts, "even"), half_of(kernel, parts, "odd")};
  }
  const Real low = load(lanes, 0);
  const Real high = load(lanes, 1);
  return {halves(kernel, low, high, "even"), halves(kernel, low, high, "odd")};
}

void write_lanes(const Array& array, const Index& index, const Complex& value) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  const Complex wide = widened(kernel, value, lanes);
  if (!index.has_consecutive_lanes() || array.encoding != Encoding::kNative) {
    for (std::size_t i = 0; i < lanes; ++i) {
      array.write(index.in_lane(i), {lane_of(kernel, wide.re, i), lane_of(kernel, wide.im, i)});
    }
    return;
  }
  const auto store = [&](std::size_t part, const Real& vector) {
    kernel.statement(fmt::format("vstore{}({}, {}, {});", vector.lanes(), vector.text(kernel), part,
                                 scalars_at(array, index.in_lane(0))));
  };
  if (array.element == Element::kReal) return store(0, wide.re);
  if (2 * lanes <= kernel.native_lanes())
    return store(0, interleaved(kernel, concatenated(kernel, wide.re, wide.im)));
  store(0, interleaved(kernel, halves(kernel, wide.re, wide.im, "lo")));
  store(1, interleaved(kernel, halves(kernel, wide.re, wide.im, "hi")));
}

Complex joined(Kernel& kernel, const std::vector<Complex>& scalars) {
  return {vector_of(kernel, scalars.size(), [&](std::size_t i) { return scalars[i].re; }),
          vector_of(kernel, scalars.size(), [&](std::size_t i) { return scalars[i].im; })};
}

std::vector<Complex> rows_to_lanes(Kernel& kernel, const std::vector<Complex>& rows) {
  const std::size_t points = rows.size() / 2;
  std::vector<Real> vectors;
  vectors.reserve(rows.size());
  for (const Complex& row : rows) {
    const Complex wide = widened(kernel, row, points);
    vectors.push_back(interleaved(kernel, concatenated(kernel, wide.re, wide.im)));
  }
  vectors = transposed(kernel, vectors);
  std::vector<Complex> values(points);
  for (std::size_t i = 0; i < points; ++i) values[i] = {vectors[2 * i], vectors[2 * i + 1]};
  return values;
}

std::vector<Complex> lanes_to_rows(Kernel& kernel, const std::vector<Complex>& values) {
  std::vector<Real> vectors;
  for (const Complex& value : values) vectors.insert(vectors.end(), {value.re, value.im});
  std::vector<Complex> rows;
  for (const Real& row : transposed(kernel, vectors))
    rows.push_back({half_of(kernel, row, "even"), half_of(kernel, row, "odd")});
  return rows;
}

}  // namespace clproof::fft
