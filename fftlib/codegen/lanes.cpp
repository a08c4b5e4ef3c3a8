#include "codegen/lanes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string>

// Processors shuffle quickly within the 16-byte blocks of a vector, and slowly between them. One shuffle
// within blocks takes the real parts from two vectors of complex values: each block of the result has those
// of that block of the first vector, and then those of the second. So vectors keep their lanes in that order,
// which for eight floats is 0 1 4 5 2 3 6 7.
namespace clproof::fft {
namespace {

constexpr std::size_t kBlockBytes = 16;

// For each component of a result, the one of its operands that it takes.
using Order = std::vector<std::size_t>;

Order ascending(std::size_t count) {
  Order order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order inverse(const Order& order) {
  Order back(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) back[order[i]] = i;
  return back;
}

std::size_t block_lanes(const Kernel& kernel, std::size_t lanes) {
  return std::min(lanes, kBlockBytes / scalar_bytes(kernel.scalar()));
}

// The component of each lane.
Order components(const Kernel& kernel, std::size_t lanes) {
  Order order;
  for (std::size_t lane = 0; lane < lanes; ++lane) order.push_back(component_of(kernel, lane, lanes).most());
  return order;
}

Real component(Kernel& kernel, const Real& vector, std::size_t i) {
  if (vector.lanes() == 1) return vector;
  return {kernel, fmt::format("{}.s{:x}", vector.text(kernel), i)};
}

Real vector_of(Kernel& kernel, const std::vector<Real>& scalars) {
  std::vector<std::string> parts;
  parts.reserve(scalars.size());
  for (const Real& scalar : scalars) parts.push_back(scalar.text(kernel));
  if (std::ranges::count(parts, parts[0]) == std::ssize(parts)) return scalars[0];
  return kernel.real(fmt::format("({})({})", kernel.type(parts.size()), fmt::join(parts, ", ")),
                     parts.size());
}

// As a vector variable of that many lanes, also if it is a scalar.
Real widened(Kernel& kernel, const Real& value, std::size_t lanes) {
  return kernel.real(fmt::format("({})({})", kernel.type(lanes), value.text(kernel)), lanes);
}

Complex widened(Kernel& kernel, const Complex& value, std::size_t lanes) {
  return {widened(kernel, value.re, lanes), widened(kernel, value.im, lanes)};
}

Complex lane_of(Kernel& kernel, const Complex& value, std::size_t lanes, std::size_t lane) {
  const Complex wide = widened(kernel, value, lanes);
  const std::size_t place = component_of(kernel, lane, lanes).most();
  return {component(kernel, wide.re, place), component(kernel, wide.im, place)};
}

// The operands are variables of one width, and the components of the second follow those of the first.
Real shuffled(Kernel& kernel, const Real& first, const Real& second, const Order& order) {
  const std::size_t lanes = first.lanes();
  if (order == ascending(lanes)) return first;
  if (kernel.has_clang_builtins() && lanes > 1 && order.size() > 1) {
    return kernel.real(fmt::format("__builtin_shufflevector({}, {}, {})", first.text(kernel),
                                   second.text(kernel), fmt::join(order, ", ")),
                       order.size());
  }
  std::vector<Real> scalars;
  scalars.reserve(order.size());
  for (const std::size_t i : order)
    scalars.push_back(component(kernel, i < lanes ? first : second, i % lanes));
  const Real result = vector_of(kernel, scalars);
  return result.lanes() == order.size() ? result : widened(kernel, result, order.size());
}

// Two vectors in, and two out. Within each `span` of components, the first result takes the even pieces of
// `piece` components, of one operand and then of the other. The second takes the odd ones.
Order dealing(std::size_t lanes, std::size_t piece, std::size_t span) {
  Order order;
  for (const std::size_t parity : {std::size_t{0}, piece}) {
    for (std::size_t start = 0; start < lanes; start += span) {
      for (std::size_t i = 0; i < span; ++i) {
        const std::size_t operand = i / (span / 2);
        const std::size_t taken = i % (span / 2);
        order.push_back(operand * lanes + start + taken / piece * 2 * piece + parity + taken % piece);
      }
    }
  }
  return order;
}

// `both` holds the orders of two results.
std::array<Real, 2> two_shuffles(Kernel& kernel, const Real& first, const Real& second, const Order& both) {
  const auto middle = both.begin() + std::ssize(both) / 2;
  return {shuffled(kernel, first, second, {both.begin(), middle}),
          shuffled(kernel, first, second, {middle, both.end()})};
}

// From complex values as they lie in memory to their real parts, and then their imaginary ones.
Order separating(const Kernel& kernel, std::size_t lanes) {
  return lanes == 1 ? ascending(2) : dealing(lanes, 1, block_lanes(kernel, lanes));
}

// Component j of vector i becomes component i of vector j. Each round rotates some bits of the vector's
// number and the component's, taken together, by one: first those of the block, then those within it.
std::vector<Real> components_transposed(Kernel& kernel, std::vector<Real> vectors) {
  const std::size_t lanes = vectors.size();
  const auto rotate = [&](std::size_t piece, std::size_t span) {
    const Order both = dealing(lanes, piece, span);
    const std::vector<Real> old = vectors;
    for (std::size_t i = 0; i < lanes; ++i) {
      if (i / piece % 2 == 1) continue;
      const std::array<Real, 2> dealt = two_shuffles(kernel, old[i], old[i + piece], both);
      const std::size_t even = i - i % span + i % span / (2 * piece) * piece + i % piece;
      vectors[even] = dealt[0];
      vectors[even + span / 2] = dealt[1];
    }
  };
  const std::size_t block = block_lanes(kernel, lanes);
  for (std::size_t bit = block; bit < lanes; bit *= 2) rotate(block, lanes);
  for (std::size_t bit = 1; bit < block; bit *= 2) rotate(1, block);
  return vectors;
}

std::string address_of(const Array& array, const Index& index) {
  return fmt::format("(global {}{}*)&{}", array.is_constant ? "const " : "", array.kernel->type(),
                     index.in_lane(0).subscript(array.name));
}

// Compilers take vloadn and vstoren apart, and do not always join the halves again.
std::string unaligned_vector(const Array& array, const Index& index, std::size_t lanes, std::size_t number) {
  Kernel& kernel = *array.kernel;
  kernel.add_preamble(fmt::format("typedef {0} __attribute__((aligned({1}))) clproof_unaligned_{0};",
                                  kernel.type(lanes), scalar_bytes(kernel.scalar())));
  return fmt::format("((global {}clproof_unaligned_{}*){})[{}]", array.is_constant ? "const " : "",
                     kernel.type(lanes), address_of(array, index), number);
}

Real load_vector(const Array& array, const Index& index, std::size_t lanes, std::size_t number) {
  Kernel& kernel = *array.kernel;
  const std::string load = kernel.has_clang_builtins()
                               ? unaligned_vector(array, index, lanes, number)
                               : fmt::format("vload{}({}, {})", lanes, number, address_of(array, index));
  return {kernel, kernel.evaluate(kernel.type(lanes), load), lanes};
}

void store_vector(const Array& array, const Index& index, std::size_t number, const Real& vector) {
  Kernel& kernel = *array.kernel;
  kernel.statement(kernel.has_clang_builtins()
                       ? fmt::format("{} = {};", unaligned_vector(array, index, vector.lanes(), number),
                                     vector.text(kernel))
                       : fmt::format("vstore{}({}, {}, {});", vector.lanes(), vector.text(kernel), number,
                                     address_of(array, index)));
}

// Between one vector of complex values and the two of its parts, which are half as wide.
Complex separated(Kernel& kernel, const Real& pairs) {
  const auto [re, im] = two_shuffles(kernel, pairs, pairs, separating(kernel, pairs.lanes() / 2));
  return {re, im};
}

Real paired(Kernel& kernel, const Complex& value, std::size_t lanes) {
  const Complex wide = widened(kernel, value, lanes);
  return shuffled(kernel, wide.re, wide.im, inverse(separating(kernel, lanes)));
}

// A vector of points that may reach beyond `end`.
struct Crossing {
  Condition is_inside;
  Condition crosses;
  Index first;
  std::size_t lanes;
  std::size_t end;

  static std::optional<Crossing> of(const Index& index, std::size_t end) {
    const std::size_t lanes = index.lanes();
    if (!index.has_consecutive_lanes() || index.most() < end || index.least() >= end || end < lanes)
      return std::nullopt;
    const Index first = index.in_lane(0);
    const Condition is_inside = first <= end - lanes;
    return Crossing{is_inside, !is_inside && first < end, first, lanes, end};
  }

  Index inside(Kernel& kernel) const {
    return kernel.bounded(first, end - lanes) + Index::lane(kernel, lanes);
  }
};

}  // namespace

Index component_of(const Kernel& kernel, const Index& lane, std::size_t lanes) {
  const std::size_t block = block_lanes(kernel, lanes);
  if (block == lanes) return lane;
  const Index in_half = lane % (lanes / 2);
  const Index first_of_block = in_half / (block / 2) * block;
  const Index first_of_half = lane / (lanes / 2) * (block / 2);
  return first_of_block + first_of_half + in_half % (block / 2);
}

Complex read_lanes(const Array& array, const Index& index) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  if (!index.has_consecutive_lanes() || array.encoding != Encoding::kNative) {
    std::vector<Complex> scalars;
    for (std::size_t i = 0; i < lanes; ++i) scalars.push_back(array.read(index.in_lane(i)));
    return joined(kernel, scalars);
  }
  if (array.element == Element::kReal) {
    const Real loaded = load_vector(array, index, lanes, 0);
    return {shuffled(kernel, loaded, loaded, inverse(components(kernel, lanes))), 0};
  }
  if (2 * lanes <= kernel.native_lanes()) return separated(kernel, load_vector(array, index, 2 * lanes, 0));
  const Real low = load_vector(array, index, lanes, 0);
  const Real high = load_vector(array, index, lanes, 1);
  const auto [re, im] = two_shuffles(kernel, low, high, separating(kernel, lanes));
  return {re, im};
}

void write_lanes(const Array& array, const Index& index, const Complex& value) {
  Kernel& kernel = *array.kernel;
  const std::size_t lanes = index.lanes();
  const Complex wide = widened(kernel, value, lanes);
  if (!index.has_consecutive_lanes() || array.encoding != Encoding::kNative) {
    for (std::size_t i = 0; i < lanes; ++i) array.write(index.in_lane(i), lane_of(kernel, value, lanes, i));
  } else if (array.element == Element::kReal) {
    store_vector(array, index, 0, shuffled(kernel, wide.re, wide.re, components(kernel, lanes)));
  } else if (2 * lanes <= kernel.native_lanes()) {
    store_vector(array, index, 0, paired(kernel, value, lanes));
  } else {
    const auto [low, high] = two_shuffles(kernel, wide.re, wide.im, inverse(separating(kernel, lanes)));
    store_vector(array, index, 0, low);
    store_vector(array, index, 1, high);
  }
}

Complex joined(Kernel& kernel, const std::vector<Complex>& scalars) {
  const auto part = [&](Real Complex::*which) {
    std::vector<Real> parts;
    for (const std::size_t lane : inverse(components(kernel, scalars.size())))
      parts.push_back(scalars[lane].*which);
    return vector_of(kernel, parts);
  };
  return {part(&Complex::re), part(&Complex::im)};
}

Load parting_lanes_at(std::size_t end, const Load& load) {
  return [=](Kernel& kernel, const Point& point) {
    const std::optional<Crossing> vector = Crossing::of(point.index, end);
    if (!vector) return load(kernel, point);
    const auto by_lane = [&] {
      std::vector<Complex> scalars;
      for (std::size_t i = 0; i < vector->lanes; ++i)
        scalars.push_back(load(kernel, {point.line.in_lane(i), vector->first + i}));
      return std::vector{joined(kernel, scalars)};
    };
    const auto at_once = [&] { return std::vector{load(kernel, {point.line, vector->inside(kernel)})}; };
    const Complex inside = kernel.values_if(vector->is_inside, at_once)[0];
    return inside + kernel.values_if(vector->crosses, by_lane)[0];
  };
}

Store parting_lanes_at(std::size_t end, const Store& store) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    const std::optional<Crossing> vector = Crossing::of(point.index, end);
    if (!vector) return store(kernel, point, value);
    kernel.when(vector->is_inside, [&] { store(kernel, {point.line, vector->inside(kernel)}, value); });
    kernel.when(vector->crosses, [&] {
      for (std::size_t i = 0; i < vector->lanes; ++i)
        store(kernel, {point.line.in_lane(i), vector->first + i}, lane_of(kernel, value, vector->lanes, i));
    });
  };
}

std::vector<Complex> transposed(Kernel& kernel, const std::vector<Complex>& values) {
  const std::size_t lanes = values.size();
  const Order places = components(kernel, lanes);
  std::vector<Complex> result(lanes);
  for (Real Complex::*const which : {&Complex::re, &Complex::im}) {
    std::vector<Real> parts(lanes);
    for (std::size_t i = 0; i < lanes; ++i) parts[places[i]] = widened(kernel, values[i].*which, lanes);
    parts = components_transposed(kernel, parts);
    for (std::size_t i = 0; i < lanes; ++i) result[i].*which = parts[places[i]];
  }
  return result;
}

std::vector<Complex> rows_to_lanes(Kernel& kernel, const std::vector<Complex>& rows) {
  const std::size_t points = rows.size() / 2;
  std::vector<Real> vectors;
  for (const std::size_t line : inverse(components(kernel, rows.size())))
    vectors.push_back(paired(kernel, rows[line], points));
  vectors = components_transposed(kernel, vectors);
  std::vector<Complex> values(points);
  for (std::size_t i = 0; i < points; ++i) values[i] = {vectors[2 * i], vectors[2 * i + 1]};
  return values;
}

std::vector<Complex> lanes_to_rows(Kernel& kernel, const std::vector<Complex>& values) {
  std::vector<Real> vectors;
  for (const Complex& value : values) vectors.insert(vectors.end(), {value.re, value.im});
  vectors = components_transposed(kernel, vectors);
  std::vector<Complex> rows;
  for (const std::size_t place : components(kernel, vectors.size()))
    rows.push_back(separated(kernel, vectors[place]));
  return rows;
}

}  // namespace clproof::fft
