#pragma once

#include <string>

#include "report/results.hpp"

namespace clproof {

// The JUnit XML that GitLab and Jenkins read: a testsuite for each group.
std::string junit_xml(const RunRecord& run);

}  // namespace clproof
