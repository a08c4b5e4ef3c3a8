#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cases/random.hpp"
#include "clproof/ocl/device.hpp"
#include "testing/run_program.hpp"

// What the self-check does to a driver. It knows the suites from outside only, as their users do.
namespace clproof::self_check {

using Words = std::vector<std::string>;
using Faults = std::vector<testing::PlantedFault>;

struct FaultKind {
  std::string name;
  std::string suite;
  Words targets;  // patterns of cases

  // Where a fault may not apply to some of a pattern's cases, one case is drawn, and again if it does not
  // fire.
  bool takes_one_case = false;

  // For the cases of this pattern, or this case. The first fault must fire.
  std::function<Faults(const std::string& target, Random&)> make;
  Words options = {};

  // A case that has caught it must then reduce it, when it has the time.
  bool is_reduced = false;
};

// Those that are faults on this device.
std::vector<FaultKind> builtin_faults(const ocl::DeviceFacts& device);
std::vector<FaultKind> kernel_faults();
std::vector<FaultKind> transform_faults();

// A legal device that can do less than the real one.
struct Weakness {
  std::string name;
  Faults disguise;
  std::string
      own_cases;  // the ending of the cases that try the same on the driver as it is, if there are any
};

std::vector<Weakness> weaknesses(const ocl::DeviceFacts& device);

}  // namespace clproof::self_check
