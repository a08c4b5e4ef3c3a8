#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solvers/solver.hpp"

namespace clproof::fft {

// In a forced decision, for a part that is left open.
constexpr std::string_view kAnySolver = "any";

// A plan as data: a solver, its parameters, and the decisions for the parts that it asked for.
struct Decision {
  std::string solver;
  std::vector<Parameter> parameters;
  std::vector<Decision> parts;

  bool operator==(const Decision&) const = default;
};

// "split(across=64,direct(radices=8x8,tile=4x8),direct(radices=8x8,tile=16x8))"
std::string to_text(const Decision& decision);

// The solvers alone: "split(direct, direct)".
std::string outline(const Decision& decision);

// Blanks between words do not count. Throws an Error for anything else, and beyond 64 KiB or 64 levels.
Decision parse_decision(std::string_view text);

}  // namespace clproof::fft
