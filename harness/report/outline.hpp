#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cases/evidence.hpp"

// From the wrong values that one run happened to try to the scope in which other runs will find them too.
namespace clproof {

// Conditions for Scope::inputs. They hold the evidence's region.
std::map<std::string, std::string> outline_inputs(const Evidence& evidence);

// For Scope::overloads. `widths_run` are the widths of the plain overloads that the cases ran.
std::vector<std::string> outline_overloads(const std::set<OverloadName>& wrong,
                                           const std::set<std::size_t>& widths_run);

// For Scope::ceiling.
double outline_ceiling(const Evidence& evidence);

// For Scope::message: the first line and the driver's own complaint, with * for what changes from run to run.
std::string outline_message(const Evidence& incident);

}  // namespace clproof
