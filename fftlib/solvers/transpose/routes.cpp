#include "solvers/transpose/routes.hpp"

namespace clproof::fft::transposes {

double cost_of(const Route& route) {
  double cost = 0;
  for (const TransposePass& pass : route) cost += pass.cost;
  return cost;
}

Space space_for(const Target& target, const TransposeTask& task) {
  const std::size_t table_limit = task.spare_bytes / 5;
  return {target, task.matrices, task.spare_bytes - table_limit, table_limit};
}

bool is_plain_in_place(const TransposeTask& task) {
  return task.placement == Placement::kInPlace && task.segment == 1 && task.matrices.rows > 1 &&
         task.matrices.columns > 1;
}

Solution solution_of(const Space& space, const Route& route) {
  const auto build = [route](Builder& builder, const Ends& ends) {
    for (const TransposePass& pass : route) {
      const bool loads = &pass == &route.front() && ends.input.load;
      const bool stores = &pass == &route.back() && ends.output.store;
      pass.add(builder.recipe(), {loads ? ends.input.load : ends.workspace.value().load,
                                  stores ? ends.output.store : ends.workspace.value().store});
    }
  };
  return {cost_of(route) * static_cast<double>(space.data_bytes()), build};
}

}  // namespace clproof::fft::transposes
