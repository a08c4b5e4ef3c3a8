#include "interpreter/interpreter.hpp"

#include "interpreter/group.hpp"

namespace clproof::kernels {

Outcome interpret(const Program& program, unsigned watched_id) {
  std::vector<Binding> parameters;
  parameters.reserve(program.parameters.size());
  for (const Parameter& parameter : program.parameters)
    parameters.push_back({parameter.name, std::make_shared<Memory>(parameter), parameter.type});
  Watch watch{watched_id};
  for (std::size_t number = 0; number < program.launch.group_count(); ++number)
    Group(program, parameters, number, watch).run();

  Outcome outcome{{}, std::move(watch.lanes)};
  for (const Binding& parameter : parameters) {
    const Memory& memory = *parameter.memory;
    Contents& contents =
        outcome.parameters.emplace_back(Contents{memory.lanes(), {}, memory.lanes_reached()});
    for (std::size_t at = 0; at < memory.size(); ++at) contents.was_written.push_back(memory.was_written(at));
  }
  return outcome;
}

}  // namespace clproof::kernels
