#include "kernels/block_dct.hpp"
#include "solvers/catalog.hpp"

namespace clproof::fft {

Candidates list_blocks(const Target& /*target*/, const WholeTask& task) {
  if (!std::holds_alternative<BlockCosine>(task.operation->kind)) return {};
  const auto build = [task](Builder& builder, const Ends&) {
    const Operation& operation = *task.operation;
    const std::vector<Axis>& axes = operation.input.axes;
    const Place output{operation.is_in_place() ? Role::kInput : Role::kOutput, Format::kReal};
    builder.recipe().add(block_dct_step(
        builder.target(), {axes[0].extent, axes[1].extent, axes[2].extent, operation.precision()},
        std::get<BlockCosine>(operation.kind).direction,
        {storage_at({Role::kInput, Format::kReal}, by_item(operation.input)).load,
         storage_at(output, by_item(operation.output)).store}));
  };
  return {{[=](Choice&) { return Solution{static_cast<double>(task.operation->data_bytes()), build}; }}};
}

}  // namespace clproof::fft
