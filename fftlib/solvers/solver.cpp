#include "solvers/solver.hpp"

#include <array>

namespace clproof::fft {

bool Choice::pick_flag(std::string_view name, bool is_better) {
  constexpr double kLoss = 1.05;  // the model has only a rule, which a stopwatch should question
  const std::array<double, 2> costs{is_better ? kLoss : 1, is_better ? 1 : kLoss};
  return pick_index(name, costs, [](std::size_t i) { return i == 0 ? "no" : "yes"; }) == 1;
}

std::optional<Solution> one_kernel(Choice& choice, const Lines& lines, const LineProgram& program) {
  const std::optional<Tile> tile = choice.pick("tile", list_tiles(choice.target(), lines, program));
  if (!tile) return std::nullopt;
  const auto kernel = std::make_shared<const LineKernel>(LineKernel{lines, program, *tile});
  const auto build = [kernel](Builder& builder, const Ends& ends) {
    builder.add({kernel->lines, kernel->program, kernel->tile, ends.input, ends.output, ends.stream});
  };
  return Solution{tile->cost, build, kernel};
}

std::optional<Solution> one_kernel_for(Choice& choice, const ComplexTask& task, LineProgram program) {
  program.gathers_input |= task.input_has_jobs;
  program.scatters_output |= task.output_has_jobs;
  program.has_known_ends = true;
  return one_kernel(choice, task.lines, program);
}

std::optional<Solution> through_stages(const Part& part,
                                       const std::function<Ends(const Ends&)>& ends_of_part) {
  if (!part) return std::nullopt;
  const auto build = [=](Builder& builder, const Ends& ends) {
    Ends of_part = ends_of_part(ends);
    of_part.stream = ends.stream;
    part->build(builder, of_part);
  };
  return Solution{part->cost, build, part->kernel};
}

}  // namespace clproof::fft
