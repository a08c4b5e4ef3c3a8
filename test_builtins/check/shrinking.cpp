#include "check/shrinking.hpp"

#include <deque>

#include "check/launcher.hpp"
#include "device/driver_habits.hpp"

namespace clproof::builtins {

std::vector<Member> members_of(const std::vector<Workload>& workloads) {
  std::vector<Member> members;
  for (const Workload& workload : workloads) {
    for (const Overload& overload : workload.operation->overloads) members.push_back({workload, &overload});
  }
  return members;
}

Shrinker::Shrinker(const CaseContext& context, std::string options, std::size_t group_size,
                   std::string_view flaw, Writer writer)
    : context_(context),
      options_(std::move(options)),
      group_size_(group_size),
      flaw_(flaw),
      writer_(std::move(writer)) {}

std::string Shrinker::write(const std::vector<Member>& members) const {
  std::deque<Operation> operations;
  std::vector<Workload> workloads;
  const Operation* last = nullptr;
  for (const auto& [workload, overload] : members) {
    if (std::exchange(last, workload.operation) != workload.operation) {
      operations.emplace_back(*workload.operation).overloads.clear();
      workloads.push_back({workload.function, &operations.back()});
    }
    operations.back().overloads.push_back(*overload);
  }
  return writer_(write_program(context_, workloads, options_,
                               habits_of(context_.device.facts).overloads_per_kernel, group_size_));
}

// Drops runs of members, of half the length in each round [Zeller and Hildebrandt, "Simplifying and Isolating
// Failure-Inducing Input", 2002].
std::optional<std::string> Shrinker::shrink(std::vector<Member> members, const Overload* kept) const {
  const ShrinkingTime time(context_.settings);
  const auto fails = [&](const std::vector<Member>& some) {
    return run_reproducer(context_, write(some)).shows(flaw_);
  };
  if (!fails(members)) return std::nullopt;
  for (std::size_t length = members.size() / 2; length > 0; length /= 2) {
    for (std::size_t first = 0; first < members.size() && time.is_left();) {
      std::vector<Member> rest;
      for (std::size_t k = 0; k < members.size(); ++k) {
        if (k < first || k >= first + length || members[k].overload == kept) rest.push_back(members[k]);
      }
      if (!rest.empty() && rest.size() < members.size() && fails(rest)) {
        members = std::move(rest);
      } else {
        first += length;
      }
    }
  }
  return write(members);
}

void shrink_shared_kernel(CaseContext& context, const Subject& subject, const Narrowing& narrowing) {
  const auto incident = std::ranges::find_if(context.findings.evidence, [](const Evidence& evidence) {
    return flaws::is_incident(evidence.flaw) &&
           std::ranges::count(evidence.overloads, kSharedKernel, &OverloadName::label) != 0;
  });
  if (incident == context.findings.evidence.end()) return;
  const ocl::DeviceFacts& device = context.device.facts;
  const std::vector<Operation> operations =
      operations_for(*subject.function, subject.mode, Tier::kQuick, narrowing);
  std::map<std::string, std::vector<Workload>> programs;  // by their options
  for (const Operation& operation : operations) {
    const Workload workload{subject.function, &operation};
    if (!operation.has_generic_pointers || has_generic_pointers(device))
      programs[build_options(device, context.settings, subject.mode, workload)].push_back(workload);
  }
  for (const auto& [options, workloads] : programs) {
    const Shrinker shrinker(context, options, habits_of(device).group_size, incident->flaw,
                            [&](const ProgramText& program) { return write_launcher(device, program); });
    if (const auto source = shrinker.shrink(members_of(workloads))) {
      context.findings.attachments["c"] = *source;
      return;
    }
  }
}

}  // namespace clproof::builtins
