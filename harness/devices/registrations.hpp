#pragma once

#include <string>
#include <vector>

namespace clproof::ocl {

struct Registration {
  std::string origin;
  std::string library;
};

// The drivers that the system's ICD loader is told of. Each system has a file that defines this, and
// driver_advice().
std::vector<Registration> registrations();

}  // namespace clproof::ocl
