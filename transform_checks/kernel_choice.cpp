#include "transform_checks/kernel_choice.hpp"

#include <algorithm>
#include <utility>

#include "cases/compiler.hpp"
#include "cli/program.hpp"

namespace clproof {
namespace {

constexpr const char* kContraction = "--contraction";
constexpr const char* kCuredLabel = "kernels with barriers that are right without contraction";

bool has_route(const Settings& settings) {
  return settings.options.contains(kBuildOptionsOption) || settings.options.contains(kSpirvOption);
}

Blame blame_for(const std::string& case_name, const Settings& settings) {
  if (is_tuned(case_name)) return Blame::only("clproof", "tuned");
  const std::string library = settings.option("--library");
  if (library.empty() || library == "clproof") return {};
  if (has_route(settings))
    throw cli::UsageError("--build-options and --spirv are for clproof's library only");
  return Blame::driver_or(library);
}

// Whether the case has a wrong value when it runs again with this value of --contraction.
bool is_wrong_with(const std::string& contraction, const std::function<void(CaseContext&)>& run,
                   const CaseContext& first) {
  Settings settings = first.settings;
  settings.options[kContraction] = contraction;
  WorkerCache cache;
  CaseContext again{first.device, settings,   cache,         first.name,
                    first.part,   first.pack, first.threads, first.progress};
  run(again);
  return again.findings.failed();
}

// A compiler that contracts wrongly across barriers does so in other cases under each seed. What cures the
// failure tells it from any other, so the cure becomes the label by which a baseline knows it.
void run_and_try_cure(const std::function<void(CaseContext&)>& run, CaseContext& context) {
  run(context);
  Findings& findings = context.findings;
  const auto kernels = findings.attachments.find("cl");
  if (!findings.has_wrong_value() || !findings.faults.empty() || kernels == findings.attachments.end() ||
      kernels->second.find("barrier(") == std::string::npos ||
      context.settings.option(kContraction) == "off") {
    return;
  }
  // A race may pass by luck, so the failure has to come back too.
  if (is_wrong_with("off", run, context) || !is_wrong_with("on", run, context)) return;
  findings.add_note("the results are right with --contraction off");
  findings.complete_evidence(flaws::kError);
  for (Evidence& evidence : findings.evidence) evidence.overloads = {{kCuredLabel, 0, false}};
}

}  // namespace

Suite with_kernel_choice(Suite suite) {
  suite.selectors.push_back({"--kernels",
                             {"portable", "tuned"},
                             "Only the cases with these kernels",
                             [](const Case& test, const std::string& choice) {
                               return is_tuned(test.name) == (choice == "tuned");
                             }});
  suite.options.push_back(
      {.name = "--schedule", .help = "Kernels shaped for this kind of device", .choices = {"gpu", "cpu"}});
  suite.options.push_back({.name = kContraction,
                           .help = "Whether the compiler may contract a * b + c",
                           .choices = {"on", "off"}});
  suite.variable_prefixes.emplace_back("CLFFT_");
  suite.register_cases = [register_own = suite.register_cases](Registry& registry, const Settings& settings) {
    Registry own;
    register_own(own, settings);
    for (Case test : own.cases()) {
      test.blame = blame_for(test.name, settings);
      test.run = [run = test.run](CaseContext& context) { run_and_try_cure(run, context); };
      registry.add(std::move(test));
    }
  };
  return with_routes(suite);
}

fft::Options library_options(const CaseContext& context, fft::Schedule usual) {
  fft::Options options{.kernels = is_tuned(context.name) ? fft::Kernels::kTuned : fft::Kernels::kPortable,
                       .schedule = usual,
                       .cache = nullptr,
                       .contraction = context.settings.option(kContraction) != "off"};
  if (has_route(context.settings)) {
    options.compiler = [compiler = Compiler(context.device, context.settings)](cl_context to,
                                                                               const std::string& source) {
      return compiler.build(to, compiler.prepare(source));
    };
  }
  if (const std::string schedule = context.settings.option("--schedule"); !schedule.empty()) {
    options.schedule = schedule == "cpu" ? fft::Schedule::kCpu : fft::Schedule::kGpu;
  }
  if (is_tuned(context.name) && !fft::has_tuned_kernels(context.device.id, options.schedule)) {
    throw SkipCase("there are no tuned kernels for this device and schedule");
  }
  return options;
}

void add_portable_and_tuned(Registry& registry, Case portable, Tier tuned_tier) {
  Case tuned = portable;
  tuned.name += kTunedSuffix;
  tuned.tier = std::max(tuned.tier, tuned_tier);
  registry.add(std::move(portable));
  registry.add(std::move(tuned));
}

void add_kernel_arguments(cli::CommandLine& command_line, fft::Options& options) {
  command_line.choice("--kernels", {"portable", "tuned"}, "Which kernels to use (default: tuned)",
                      [&options](std::size_t choice) {
                        options.kernels = choice == 0 ? fft::Kernels::kPortable : fft::Kernels::kTuned;
                      });
  command_line.choice("--schedule", {"gpu", "cpu"}, "The shape of the kernels (default: by device type)",
                      [&options](std::size_t choice) {
                        options.schedule = choice == 0 ? fft::Schedule::kGpu : fft::Schedule::kCpu;
                      });
}

}  // namespace clproof
