#pragma once

#include <string>
#include <vector>

#include "report/fault_list.hpp"

// Evidence that no baseline describes: which of it seems to have one cause, and what to call that.
namespace clproof {

// In the order of their first sightings.
std::vector<std::vector<Sighting>> group_by_cause(const std::vector<Sighting>& sightings);

// The first sighting is the group's example.
std::string title_of(const std::vector<Sighting>& group);

// Those that all of its reduced programs have.
std::set<std::string> common_traits(const std::vector<Sighting>& group);

}  // namespace clproof
