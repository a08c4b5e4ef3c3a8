#include "runner/sandbox.hpp"

#include <memory>
#include <utility>

#include "runner/case_runner.hpp"
#include "runner/host_trouble.hpp"
#include "runner/worker_process.hpp"

namespace clproof {
namespace {

SandboxResult result_of(const Attempt& attempt) {
  if (!attempt.unjudged.empty()) throw NotJudged(attempt.unjudged);
  const Findings& findings = attempt.result.findings;
  if (!findings.skip_reason.empty()) throw SkipCase(findings.skip_reason);
  if (findings.faults.empty()) return {attempt.reply};
  return {"", std::string(attempt.result.lost_worker ? flaws::kHang : flaws::kError),
          findings.faults.front()};
}

class SandboxProcess {
 public:
  SandboxProcess(const RunOptions& options, Assignment assignment, std::function<void(double)> progress)
      : options_(options), assignment_(std::move(assignment)), progress_(std::move(progress)) {}
  SandboxProcess(const SandboxProcess&) = delete;
  SandboxProcess& operator=(const SandboxProcess&) = delete;
  ~SandboxProcess() {
    if (worker_) worker_->dismiss();
  }

  SandboxResult run(const std::string& request, double seconds) {
    if (!worker_) {
      worker_.emplace(options_.command, options_.timeout_seconds);
      // Loading the driver does not count against the request's time.
      if (SandboxResult opened = exchange(""); !opened.flaw.empty()) return opened;
    }
    worker_->set_timeout(seconds);
    return exchange(request);
  }

 private:
  SandboxResult exchange(const std::string& request) {
    assignment_.request = request;
    worker_->send(assignment_);
    while (!worker_->loss()) {
      progress_(0);
      WorkerProcess::wait_for_any({&*worker_});
      const std::optional<Message> message = worker_->receive();
      if (const auto* attempt = message ? std::get_if<Attempt>(&*message) : nullptr) {
        worker_->take_output();
        // After a failed call, the context may be dead or the memory corrupt.
        if (!attempt->result.findings.faults.empty()) worker_.reset();
        return result_of(*attempt);
      }
    }
    const std::optional<Status> status = worker_->loss()->status;
    const std::string cause = worker_->loss_with_output();
    worker_.reset();
    if (!status) throw NotJudged(cause);
    return {"", std::string(status == Status::kTimeout ? flaws::kHang : flaws::kCrash), cause};
  }

  const RunOptions& options_;
  Assignment assignment_;
  std::function<void(double)> progress_;
  std::optional<WorkerProcess> worker_;
};

}  // namespace

Sandbox open_sandbox(const Registry& registry, const RunOptions& options, Assignment assignment,
                     std::function<void(double)> progress) {
  assignment.is_for_sandbox = true;
  assignment.known.clear();
  assignment.reviewed.clear();
  if (options.no_isolate) {
    return [runner = std::make_shared<CaseRunner>(registry, options), assignment, progress](
               const std::string& request, double /*seconds*/) mutable {
      assignment.request = request;
      return result_of(runner->run(assignment, progress, wait_unwatched, [](const Attachments&) {}));
    };
  }
  return std::bind_front(&SandboxProcess::run, std::make_shared<SandboxProcess>(
                                                   options, std::move(assignment), std::move(progress)));
}

}  // namespace clproof
