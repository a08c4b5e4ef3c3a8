#pragma once

#include <string>

namespace clproof::os {

// In ISO 8601: "2026-01-31T12:00:00Z".
std::string utc_now();

// Of this process and of the children that it has waited for.
double processor_seconds();

}  // namespace clproof::os
