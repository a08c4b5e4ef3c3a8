#pragma once

#include <string>
#include <vector>

namespace clproof::ocl {

// One line, with the reason, for each driver that is registered with the ICD loader but does not load.
// The loader itself passes over them in silence.
std::vector<std::string> unloadable_drivers();

// How to get a driver.
std::string driver_advice();

}  // namespace clproof::ocl
