#pragma once

#include <chrono>
#include <string>

#include "check/tester.hpp"

namespace clproof::kernels {

using Clock = std::chrono::steady_clock;

struct Failure {
  std::string kernel;  // its name
  Program program;
  Verdict verdict;
};

// Turns a failure into a bug report: reduces it until the deadline, tries whether -cl-opt-disable cures it,
// and returns the evidence with a C program. The names of the attachments begin with `prefix`.
Findings investigate(const CaseContext& context, const Tester& tester, const Failure& failure,
                     Clock::time_point deadline, const std::string& prefix);

// How long a kernel may take to build and run, unless it is known to be quick.
double patient_seconds(const CaseContext& context);

}  // namespace clproof::kernels
