#include <fmt/format.h>

#include <thread>

#include "cases/case_context.hpp"
#include "checks/subject.hpp"
#include "cli/program.hpp"
#include "client/arguments.hpp"
#include "client/profile.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/units.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof::fft_checks {
namespace {

constexpr const char* kKernelFile = "fft_client.kernels.cl";

void print_facts(const ocl::DeviceFacts& facts) {
  fmt::print("  driver {}, OpenCL {}.{}, {}, work-groups to {}, {} local and {} global memory\n",
             text::printable_line(facts.driver_version), facts.version.major, facts.version.minor,
             text::count_of(facts.compute_units, "compute unit"), facts.max_work_group_size,
             text::format_bytes(facts.local_memory_bytes), text::format_bytes(facts.global_memory_bytes));
}

void print_findings(const Findings& findings) {
  if (const auto& worst = findings.worst) {
    fmt::print("{}: {:.3g} {} (limit {:.3g})\n", worst->where, worst->error, worst->unit, worst->limit);
  }
  for (const Mismatch& mismatch : findings.mismatches) {
    fmt::print("  {} of {} values are wrong\n  expected {}\n  got      {}\n", findings.wrong,
               findings.compared, mismatch.expected, mismatch.actual);
  }
  for (const std::string& fault : findings.faults) fmt::print("  {}\n", fault);
}

template <class Real>
bool check_and_time(const ocl::OpenDevice& device, const Library& library, const ClientArguments& arguments) {
  const fft::Problem& problem = arguments.problem;
  require_host_memory(layout_of(problem));
  Subject<Real> subject(device, problem, [&](const fft::Buffers& buffers) {
    return library.plan({device, problem, arguments.options, buffers});
  });
  if (const auto& plan = subject.transform().own) {
    fmt::print("{}\n", plan->describe());
    if (arguments.dump_kernels) text::replace_file(kKernelFile, plan->source());
  }

  bool passed = true;
  Random random(1, "fft_client");
  for (const Signal signal : {Signal::kImpulse, Signal::kRandom}) {
    Findings findings;
    subject.check(signal, random, findings, std::max(1U, std::thread::hardware_concurrency()));
    print_findings(findings);
    passed = passed && !findings.failed();
  }
  if (passed && arguments.samples > 0) {
    // Any other data would overflow, or decay into slow subnormals, when transformed again and again.
    Rig& rig = subject.rig();
    rig.load(std::vector<std::byte>(rig.layout().dense_bytes(rig.layout().input)));
    fmt::print("\n{}\n", profile(device, problem, subject.transform(), rig.buffers(), arguments.samples));
  }
  return passed;
}

void print_how_to_shrink(const ClientArguments& arguments, const ocl::DeviceEntry& device) {
  const fft::Options& options = arguments.options;
  const Replay replay{problem_text(arguments.problem) + plan_words({options.schedule, options.no_scratch})};
  const bool is_tuned =
      options.kernels == fft::Kernels::kTuned && fft::has_tuned_kernels(device.id, options.schedule);
  fmt::print(
      "For a smaller problem, its first wrong step and a C program, run:\n"
      "  test_fft {} --kernels {} --results out {}\n",
      replay.arguments(), is_tuned ? "tuned" : "portable", ocl::selector(device));
}

int run_client(const ClientArguments& arguments) {
  for (const std::string& option : arguments.obsolete)
    fmt::print("Note: {} is obsolete and has no effect.\n", option);
  if (arguments.list_devices) {
    for (const auto& entry :
         ocl::matching_devices(ocl::devices_of(ocl::list_platforms()), arguments.devices)) {
      fmt::print("{}\n", text::printable_line(ocl::one_line(entry)));
      print_facts(ocl::read_device_facts(entry.id));
    }
    return cli::kExitSuccess;
  }
  const Library& library = find_library(arguments.library);
  if (arguments.dump_kernels && !library.is_own())
    throw cli::UsageError("--dumpKernels is for clproof's kernels only");
  const ocl::DeviceEntry entry = ocl::select_device(arguments.devices);
  const ocl::OpenDevice device(entry.id, CL_QUEUE_PROFILING_ENABLE);
  fmt::print("{} on {}\n", library.name, text::printable_line(ocl::one_line(entry)));
  if (arguments.print_chosen) print_facts(device.facts);
  fmt::print("{}\n", problem_text(arguments.problem));
  try {
    const bool passed = with_real_type(arguments.problem.precision, [&](auto real) {
      return check_and_time<decltype(real)>(device, library, arguments);
    });
    if (!passed && library.is_own()) print_how_to_shrink(arguments, entry);
    fmt::print("Client Test *****{}*****\n", passed ? "PASS" : "FAIL");
    return passed ? cli::kExitSuccess : cli::kExitFailure;
  } catch (const SkipCase& refusal) {
    throw cli::UsageError(refusal.what());
  }
}

}  // namespace
}  // namespace clproof::fft_checks

int main(int argc, char** argv) {
  using namespace clproof;
  return cli::run_program("fft_client", [&] {
    const auto arguments = fft_checks::parse_client_arguments(argc, argv);
    return arguments ? fft_checks::run_client(*arguments) : cli::kExitSuccess;
  });
}
