#pragma once

#include <map>
#include <string>
#include <vector>

#include "cases/case_context.hpp"
#include "check/policy.hpp"

namespace clproof::builtins {

// What the cases of a run share.
struct Agenda {
  std::vector<Family> families;
  std::map<std::string, Subject> subjects;  // by the name of the case
  Narrowing narrowing;
};

// Runs a case: the one checker of every function, type and width.
void check_case(CaseContext& context, const Agenda& agenda, std::size_t parts);

}  // namespace clproof::builtins
