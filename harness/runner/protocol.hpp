#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "report/results.hpp"

// What the supervisor and its workers say to each other, a line of JSON at a time.
namespace clproof {

// Set in a worker's environment. The worker has the supervisor's command line.
constexpr const char* kWorkerVariable = "CLPROOF_WORKER";
constexpr int kWorkerDescriptor = 3;

// The exit code of a worker that the host has left too little even to say so.
constexpr int kExitHostShortage = 75;

struct FindDevices {};

struct Assignment {
  DeviceRecord device;
  std::uint64_t seed = 0;
  std::string name;
  std::size_t part = 0;
  std::vector<std::string> pack;
  std::size_t threads = 1;
  std::vector<std::string> overloads;
  std::vector<KnownFault> known;
  bool is_for_sandbox = false;
  std::string request;  // to a sandbox; an empty one only opens the device
  bool runs_reproducers = false;
  std::vector<CaseResult>
      reviewed;  // at most one: a failure whose reproducers are to be run, in place of the case
};

struct FoundDevices {
  std::vector<DeviceRecord> devices;
  std::string error;
  bool is_usage_error = false;
};

struct Progress {
  double share = 0;
};

// To a busy worker, when others have run out of cases.
struct SpareThreads {
  std::size_t count = 0;
};

// The attachments to report if the worker crashes or hangs.
struct Legacy {
  Attachments attachments;
};

struct Attempt {
  CaseResult result;
  bool cut_short = false;  // by an exception, a crash or a hang, before it had found anything wrong
  std::string unjudged;    // why it ended early, if that was not the driver's doing
  std::string reply;       // of a sandbox
};

// A worker's first message, before it loads a driver.
struct Ready {};

using Message =
    std::variant<FindDevices, Assignment, FoundDevices, Progress, Attempt, Legacy, Ready, SpareThreads>;

std::string encode(const Message& message);

// Throws if the line is no message.
Message decode(const std::string& line);

}  // namespace clproof
