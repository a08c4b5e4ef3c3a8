#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <typeindex>
#include <vector>

#include "cases/findings.hpp"
#include "cases/known_fault.hpp"
#include "cases/random.hpp"
#include "cases/settings.hpp"
#include "clproof/ocl/context.hpp"

namespace clproof {

// Thrown by a case that does not apply; what() is the reason.
class SkipCase : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What neighbouring cases share within a worker, such as a pack's program or a costly reference. It holds
// one value of each type, so its memory stays bounded.
class WorkerCache {
 public:
  // The T that was made for `key`, or a new one from `make`. It lives until a T with another key is asked
  // for.
  template <class T, class Make>
  T& get(const std::string& key, Make make) {
    Entry& entry = entries_[typeid(T)];
    if (!entry.value || entry.key != key) {
      entry = {key, nullptr};
      entry.value = std::shared_ptr<T>(new T(make()));  // NOLINT(modernize-make-shared): T need not move.
    }
    return *static_cast<T*>(entry.value.get());
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<void> value;
  };

  std::map<std::type_index, Entry> entries_;
};

// Calls `wait`, which should return at once, and ends the case as a Timeout long before --timeout if it does
// not. `what` names the awaited work in the result, and `if_hung` then makes its attachments.
using BriefWait = std::function<void(const std::string& what, const std::function<void()>& wait,
                                     const std::function<Attachments()>& if_hung)>;

inline void wait_unwatched(const std::string& /*what*/, const std::function<void()>& wait,
                           const std::function<Attachments()>& /*if_hung*/) {
  wait();
}

// Hands over the attachments for this case and the next ones of its worker, should one of them crash, hang or
// throw. Each call replaces the one before.
using LeaveBehind = std::function<void(const Attachments&)>;

// What a request to a sandbox has led to.
struct SandboxResult {
  std::string reply;
  std::string flaw;     // empty, or the incident: flaws::kError, kCrash or kHang
  std::string message;  // of the incident
};

// A process of its own that runs Case::in_sandbox for each request, for at most `seconds`, and is started
// again after an incident. So a case can go on after it has crashed or hung the driver. Use it in one thread
// only.
using Sandbox = std::function<SandboxResult(const std::string& request, double seconds)>;

// All that a running case may use. Any exception but SkipCase fails the case; its findings so far are kept.
struct CaseContext {
  const ocl::OpenDevice& device;
  const Settings& settings;
  WorkerCache& cache;
  std::string name;
  std::size_t part = 0;           // below Case::parts
  std::vector<std::string> pack;  // the cases that run together, this one included; just this one when alone
  std::size_t threads = 1;        // host threads that the case may keep busy

  // Restarts the timeout and moves the progress line. Takes the share done, from 0 to 1. Cheap, thread-safe.
  std::function<void(double)> progress = [](double) {};
  BriefWait wait_briefly = wait_unwatched;
  LeaveBehind leave_behind = [](const Attachments&) {};

  std::vector<std::string> overloads;  // the labels of those to run; none means all

  // The baseline's rows for this case. They decide nothing here: a suite only keeps the evidence that one
  // covers apart from the rest.
  std::vector<KnownFault> known;

  Findings findings;

  std::function<Sandbox()> open_sandbox;
  double timeout_seconds = 0;     // of --timeout
  bool runs_reproducers = false;  // so it is worth the time to look for one that fails

  // Beyond `threads`: the cores that other workers have left to this case, as of its last progress().
  std::function<std::size_t()> spare_threads = [] { return 0; };

  // The same data alone, in a shard or in a resumed run. Parts tell their data apart through `stream`.
  Random random(const std::string& stream = {}) const { return {settings.seed, name + "/" + stream}; }
};

}  // namespace clproof
