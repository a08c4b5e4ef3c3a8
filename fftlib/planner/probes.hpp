#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "planner/planner.hpp"

// The plans that calibration times. Their lengths and tiles are drawn, so that together they show every
// figure.
namespace clproof::fft {

struct Probe {
  Operation operation;
  Decision decision;
};

// The same for the same arguments: one kernel over about `bytes` of data. Nothing if the target cannot do
// what is drawn.
std::optional<Probe> kernel_probe(const Target& target, std::size_t bytes, std::size_t number);

// The same for two fused passes.
std::optional<Probe> fusion_probe(const Target& target, std::size_t bytes, std::size_t number);

// The same for a whole problem of any lengths, with the plan that the target's model chooses.
std::optional<Probe> problem_probe(const Target& target, std::size_t bytes, std::size_t number);

}  // namespace clproof::fft
