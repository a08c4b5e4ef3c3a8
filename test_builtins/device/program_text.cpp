#include "device/program_text.hpp"

#include <fmt/format.h>

#include "device/kernel_source.hpp"
#include "device/own_source.hpp"

namespace clproof::builtins {

std::string build_options(const ocl::DeviceFacts& device, const Settings& settings, Mode mode,
                          const Workload& workload) {
  const bool is_relaxed = liberties_in(mode, settings.option(kBuildOptionsOption)).is_unsafe;
  return build_options(
      device, mode,
      is_relaxed || workload.function->needs_newest_language || workload.operation->has_generic_pointers);
}

ProgramText write_program(const CaseContext& context, const std::vector<Workload>& workloads,
                          const std::string& options, std::size_t overloads_per_kernel,
                          std::size_t group_size) {
  const DriverHabits habits = habits_of(context.device.facts);
  ProgramText text{workloads, options, group_size};
  std::vector<std::vector<std::string>> bodies;  // of each kernel
  std::size_t shared = 0;                        // the kernel that takes the next overload, while it has room
  std::size_t room = 0;
  const auto add = [&](const Function& function, const Overload& overload) {
    if (text.places.contains(overload.body)) return;
    const std::size_t weight = std::min(function.is_real ? habits.math_weight : 1, overloads_per_kernel);
    const bool is_new = overload.wants_own_kernel || room < weight;
    const std::size_t kernel = is_new ? bodies.size() : shared;
    if (is_new) {
      text.kernels.push_back(fmt::format("{}_{}_{}", function.group, type_name(function.type), kernel));
      bodies.emplace_back();
    }
    if (!overload.wants_own_kernel) {
      shared = kernel;
      room = (is_new ? overloads_per_kernel : room) - weight;
    }
    text.places[overload.body] = {kernel, static_cast<cl_uint>(bodies[kernel].size())};
    bodies[kernel].push_back(overload.body);
  };
  for (const auto& [function, operation] : workloads) {
    for (const Overload& overload : operation->overloads) add(*function, overload);
  }

  const auto any_uses = [&](Type type) {
    return std::ranges::any_of(workloads,
                               [&](const Workload& workload) { return workload.function->uses(type); });
  };
  std::string source =
      preamble(habits, any_uses(Type::kDouble), any_uses(Type::kHalf)) + own_source(context.settings);
  for (std::size_t k = 0; k < bodies.size(); ++k)
    source += kernel_source(text.kernels[k], bodies[k], text.group_size);
  // Without -w, PoCL prints a count of its warnings about the calling convention of wide vectors.
  text.build = Compiler(context.device, context.settings).prepare(source, "-w " + options);
  return text;
}

}  // namespace clproof::builtins
