#include "runner/case_runner.hpp"

#include <utility>

#include "clproof/ocl/query.hpp"
#include "runner/host_trouble.hpp"
#include "runner/review.hpp"
#include "runner/sandbox.hpp"

namespace clproof {
namespace {

DeviceRecord record_of(const ocl::DeviceEntry& device) {
  DeviceRecord record{ocl::selector(device), ocl::type_name(device.type), device.name, device.platform_name};
  try {
    record.driver_version = ocl::device_info<std::string>(device.id, CL_DRIVER_VERSION);
  } catch (const ocl::Error&) {
    record.driver_version = "unknown";
  }
  return record;
}

// On its way through JSON, a name has lost its bytes that are not UTF-8.
std::string ascii_of(std::string name) {
  std::erase_if(name, [](unsigned char byte) { return byte > 0x7f; });
  return name;
}

bool could_be_the_same(const std::string& name, const std::string& other) {
  return ascii_of(name) == ascii_of(other) || name == ocl::kUnnamed || other == ocl::kUnnamed;
}

cl_device_id find_again(const DeviceRecord& record) {
  std::string message = "the device " + record.selector + " is no longer there";
  for (const auto& platform : ocl::list_platforms()) {
    if (!platform.error.empty()) message += "; " + platform.error;
    for (const auto& device : platform.devices) {
      if (ocl::selector(device) == record.selector &&
          could_be_the_same(device.platform_name, record.platform))
        return device.id;
    }
  }
  throw std::runtime_error(message);
}

}  // namespace

FoundDevices find_devices(const RunOptions& options) {
  FoundDevices found;
  try {
    auto devices = ocl::select_devices(options.devices);
    if (!options.all_devices) devices = {ocl::best_device(devices)};
    for (const auto& device : devices) found.devices.push_back(record_of(device));
  } catch (const ocl::SelectionError& error) {
    found = {.error = error.what(), .is_usage_error = true};
  } catch (const std::exception& error) {
    found = {.error = host_shortage(error).value_or(error.what())};
  }
  return found;
}

CaseRunner::CaseRunner(const Registry& registry, const RunOptions& options)
    : registry_(registry), options_(options), settings_(options.settings) {}

Attempt CaseRunner::run(const Assignment& assignment, const std::function<void(double)>& progress,
                        const BriefWait& wait_briefly, const LeaveBehind& leave_behind) {
  Attempt attempt{{.name = assignment.name}};
  std::optional<CaseContext> context;
  std::string skip_reason;
  std::optional<std::string> fault;
  try {
    if (!device_) device_.emplace(find_again(assignment.device));
    settings_.seed = assignment.seed;
    context.emplace(CaseContext{*device_, settings_, cache_, assignment.name, assignment.part,
                                assignment.pack, assignment.threads, progress, wait_briefly, leave_behind,
                                assignment.overloads, assignment.known});
    spare_threads_ = 0;
    context->spare_threads = [this] { return spare_threads_.load(); };
    context->timeout_seconds = options_.timeout_seconds;
    context->open_sandbox = [&] { return open_sandbox(registry_, options_, assignment, progress); };
    const Case& test = registry_.at(assignment.name);
    context->runs_reproducers = assignment.runs_reproducers;
    if (!assignment.reviewed.empty()) {
      review(test, assignment.reviewed.front(), *context);
    } else if (!assignment.is_for_sandbox) {
      test.run(*context);
    } else if (!assignment.request.empty()) {
      attempt.reply = test.in_sandbox(*context, assignment.request);
    }
    // Work that the case left behind must not crash in the next one's name.
    ocl::finish(device_->queue.get());
  } catch (const SkipCase& skip) {
    skip_reason = skip.what();
  } catch (const std::exception& error) {
    attempt.unjudged = reason_not_to_judge(error).value_or("");
    fault = error.what();
  }

  Findings& findings = attempt.result.findings;
  if (context) findings = std::move(context->findings);
  if (!skip_reason.empty()) findings.skip_reason = skip_reason;
  if (fault) {
    attempt.cut_short = !findings.failed();
    findings.faults.push_back(*fault);
  }
  return attempt;
}

}  // namespace clproof
