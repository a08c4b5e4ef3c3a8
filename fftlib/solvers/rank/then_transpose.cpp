#include "solvers/catalog.hpp"

// No-scratch mode's way to a transposed result: packed complex matrices are transformed where they lie, and
// then transposed in place.
namespace clproof::fft {
namespace {

bool turns_packed_matrices(const Operation& operation) {
  const Tensor& input = operation.input;
  if (input.axes.size() != 3 || operation.axes != std::vector<std::size_t>{0, 1}) return false;
  const bool has_stages = operation.callbacks != ArrayCallbacks{} || operation.adjustable != Adjustable{} ||
                          input.encoding != Encoding::kNative || input.axes[0].is_window();
  if (has_stages) return false;
  const std::size_t columns = input.axes[0].extent;
  const std::size_t rows = input.axes[1].extent;
  Tensor turned = input;
  turned.axes = {{columns, rows}, {rows, 1}, input.axes[2]};
  return input.axes[0].stride == 1 && input.axes[1] == Axis(rows, columns) && operation.output == turned &&
         turned != input;
}

std::optional<Solution> solve(const WholeTask& task, Choice& choice) {
  const Operation& operation = *task.operation;
  Operation unturned = operation;
  unturned.output = operation.input;
  unturned.post.reset();
  const std::vector<Axis>& axes = operation.input.axes;
  const transposes::Matrices matrices{axes[1].extent, axes[0].extent, axes[2].extent,
                                      scalar_of(operation.precision())};
  const Part transform = choice.part(WholeTask{std::make_shared<const Operation>(unturned), false});
  if (!transform) return std::nullopt;
  const Part transpose =
      choice.part(TransposeTask{.matrices = matrices,
                                .spare_bytes = choice.target().transpose_bytes(operation.data_bytes()),
                                .has_stages = true});
  if (!transpose) return std::nullopt;

  const Place place{Role::kInput, operation.input.format};
  const Addressing packed = by_item(operation.input);
  const Ends ends{.output = {user_store(place, packed, operation.post)},
                  .workspace = storage_at(place, packed)};
  return Solution{transform->cost + transpose->cost, [=](Builder& builder, const Ends&) {
                    transform->build(builder, {});
                    transpose->build(builder, ends);
                  }};
}

}  // namespace

// The other solvers would take scratch for all the data, so this one comes before them.
Candidates list_then_transpose(const Target& target, const WholeTask& task) {
  const Operation& operation = *task.operation;
  if (!std::holds_alternative<Fourier>(operation.kind) || !target.avoids_scratch() ||
      !operation.is_in_place() || !turns_packed_matrices(operation))
    return {};
  return {{.solve = std::bind_front(solve, task), .fallback = -1}};
}

}  // namespace clproof::fft
