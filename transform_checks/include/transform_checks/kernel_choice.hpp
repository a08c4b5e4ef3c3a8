#pragma once

#include "cases/case_context.hpp"
#include "cases/registry.hpp"
#include "cli/command_line.hpp"
#include "clproof/fft/plan.hpp"
#include "runner/suite.hpp"

// How the transform suites and clients choose between the library's kernels.
namespace clproof {

constexpr std::string_view kTunedSuffix = "_tuned";

constexpr bool is_tuned(std::string_view case_name) {
  return case_name.ends_with(kTunedSuffix);
}

// Gives a suite --kernels, --schedule, --contraction and the compiler's routes, and gives its cases their
// blame: clproof for a tuned kernel, and beside the driver any other library that --library names. A case
// whose kernels have barriers and give wrong values is tried without contraction too.
Suite with_kernel_choice(Suite suite);

// Portable or tuned by the case's name, on the schedule of --schedule, and with no program cache, since the
// compiler is under test. `usual` applies where --schedule was not given. Skips a tuned case on a device that
// has no tuned kernels.
fft::Options library_options(const CaseContext& context, fft::Schedule usual = fft::Schedule::kAuto);

// Adds the case, and the same with tuned kernels as NAME_tuned. That starts in `tuned_tier` or in the case's
// own tier, whichever is later.
void add_portable_and_tuned(Registry& registry, Case portable, Tier tuned_tier = Tier::kQuick);

// Adds --kernels and --schedule to a client.
void add_kernel_arguments(cli::CommandLine& command_line, fft::Options& options);

}  // namespace clproof
