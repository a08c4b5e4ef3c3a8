#pragma once

#include <string>

#include "cases/case_context.hpp"
#include "check/pack.hpp"
#include "check/policy.hpp"
#include "check/tally.hpp"

// Turns the tally of an operation into findings and their text.
namespace clproof::builtins {

// One operation of a running case.
struct Trial {
  CaseContext& context;
  const Subject& subject;
  const Conditions& conditions;
  const Operation& operation;
  const Oracle& oracle;
  const Pack& pack;
};

// "pown(float4, int4), lane 2, input -0x1.8p+0,126 (-1.5, 126)"
std::string locate(const Operation& operation, const Sample& sample);

// Adds the tally to the case's findings, with a reproducer if it has the worst failure so far.
void report(const Trial& trial, const Tally& tally);

// Shows the device's and the host's side of one point.
std::string describe_both_sides(const Trial& trial, const Sample& sample);

}  // namespace clproof::builtins
