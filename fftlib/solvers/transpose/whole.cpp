// Transpositions and permutations of tensors, as transposes of matrices.

#include <algorithm>
#include <array>

#include "codegen/twiddles.hpp"
#include "solvers/catalog.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kLinesAllowed = 4;

// How kernels see the elements.
struct Elements {
  Scalar scalar;
  Format format;

  transposes::Matrices matrices(std::size_t rows, std::size_t columns, std::size_t batch) const {
    return {rows, columns, batch, scalar, format == Format::kReal ? Element::kReal : Element::kComplex};
  }
};

// Integers carry any bits unchanged, and need no double precision.
Elements elements_of(const Operation& operation) {
  const Format format = operation.input.format;
  if (!operation.only_moves()) return {scalar_of(operation.precision()), format};
  if (operation.precision() == Precision::kSingle) return {Scalar::kUint, format};
  return format == Format::kReal ? Elements{Scalar::kUint, Format::kInterleaved}
                                 : Elements{Scalar::kUlong, format};
}

std::size_t allowance(const Target& target, const Operation& operation) {
  std::size_t longest = 0;
  for (const std::size_t axis : operation.axes)
    longest = std::max(longest, operation.input.axes[axis].extent);
  const std::size_t line_bytes = longest * (operation.data_bytes() / operation.input.elements());
  return std::max(no_scratch_allowance(operation.data_bytes()),
                  target.no_scratch ? 0 : kLinesAllowed * line_bytes);
}

ValueMap twiddling(std::size_t rows, std::size_t columns, Direction direction) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    const Index row = point.index / columns;
    return value * twiddle(kernel, row * (point.index % columns), rows * columns, direction);
  };
}

// What the tables of a load stage take.
std::size_t table_bytes_of(const Load& load, Scalar scalar, std::size_t size) {
  Kernel kernel({}, "probe", scalar, size, 1);
  load(kernel, {0, kernel.group_id()});
  Recipe recipe("");
  recipe.add(kernel.finish(""));
  return recipe.table_bytes();
}

std::optional<Solution> solve_transposition(const WholeTask& task, Choice& choice) {
  const Operation& operation = *task.operation;
  const Elements elements = elements_of(operation);
  const std::size_t columns = operation.input.axes[0].extent;
  const std::size_t rows = operation.input.axes[1].extent;
  const Place input{Role::kInput, elements.format};
  const Place output{operation.is_in_place() ? Role::kInput : Role::kOutput, elements.format};
  Ends ends{{user_load(input, by_item(operation.input), operation.pre)},
            {user_store(output, by_item(operation.output), operation.post)}};
  if (const auto direction = std::get<Transposition>(operation.kind).twiddle)
    ends.input.load = then(ends.input.load, twiddling(rows, columns, *direction));

  TransposeTask part{elements.matrices(rows, columns, operation.input.axes[2].extent), operation.placement};
  if (operation.is_in_place()) {
    const std::size_t allowed = allowance(choice.target(), operation);
    part.spare_bytes =
        allowed - std::min(allowed, table_bytes_of(ends.input.load, elements.scalar, rows * columns));
    part.has_stages = !operation.only_moves();
    ends.workspace = storage_at(input, by_item(operation.input));
  }
  return through_stages(choice.part(part), [ends](const Ends&) { return ends; });
}

struct Swap {
  std::size_t rows;
  std::size_t columns;
  std::size_t segment = 1;
};

std::vector<Swap> swaps_of(const Operation& operation) {
  using Order = std::array<std::size_t, 3>;
  const Order& order = std::get<Permutation>(operation.kind).order;
  const auto [x, y, z] = Order{operation.length(0), operation.length(1), operation.length(2)};
  if (order == Order{1, 0, 2}) return {{y, x}};
  if (order == Order{0, 2, 1}) return {{z, y, x}};
  if (order == Order{1, 2, 0}) return {{z * y, x}};
  if (order == Order{2, 0, 1}) return {{z, y * x}};
  // The fastest two change places, and then the slowest becomes the fastest.
  if (order == Order{2, 1, 0}) return {{y, x}, {z, x * y}};
  return {};
}

std::optional<Solution> solve_permutation(const WholeTask& task, Choice& choice) {
  const Operation& operation = *task.operation;
  const Elements elements = elements_of(operation);
  const std::vector<Swap> swaps = swaps_of(operation);
  std::vector<std::pair<Part, Ends>> parts;
  double cost = 0;
  for (const Swap& swap : swaps) {
    const std::size_t size = swap.rows * swap.columns * swap.segment;
    const std::size_t batch = operation.input.elements() / size;
    const Part part =
        choice.part(TransposeTask{.matrices = elements.matrices(swap.rows, swap.columns, batch),
                                  .spare_bytes = allowance(choice.target(), operation) / swaps.size(),
                                  .segment = swap.segment});
    if (!part) return std::nullopt;
    cost += part->cost;
    parts.emplace_back(
        part, Ends{.workspace = storage_at({Role::kInput, elements.format}, packed_lines(size, batch))});
  }
  return Solution{cost, [parts](Builder& builder, const Ends&) {
                    for (const auto& [part, ends] : parts) part->build(builder, ends);
                  }};
}

}  // namespace

Candidates list_transpose(const Target& /*target*/, const WholeTask& task) {
  if (!std::holds_alternative<Transposition>(task.operation->kind)) return {};
  return {{std::bind_front(solve_transposition, task)}};
}

Candidates list_permute(const Target& /*target*/, const WholeTask& task) {
  if (!std::holds_alternative<Permutation>(task.operation->kind)) return {};
  return {{std::bind_front(solve_permutation, task)}};
}

}  // namespace clproof::fft
