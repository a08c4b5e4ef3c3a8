#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

namespace clproof {

// One page that needs no other file, for one or more suites on one device.
std::string report_html(const std::vector<RunRecord>& runs);

}  // namespace clproof
