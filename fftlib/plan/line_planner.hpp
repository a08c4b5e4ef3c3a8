#pragma once

#include <string>

#include "plan/lines.hpp"
#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// Appends the steps of unscaled complex transforms of any length. A line's input has all been read before any
// of its output is written, so the two may share memory. Jobs cost no pass of their own where a line fits one
// kernel.
void add_fft(Recipe& recipe, const Target& target, const Lines& lines, const Input& input,
             const Output& output, const Workspace& workspace = {});

// Whole 2D transforms in one kernel, where that is possible and quicker than a pass along each axis. Each of
// the lines is a row-major matrix of that width.
bool suits_planes(const Target& target, const Lines& lines, std::size_t width);
void add_planes(Recipe& recipe, const Target& target, const Lines& lines, std::size_t width,
                const Input& input, const Output& output);

// The solvers that add_fft() chooses, without their sizes, such as "split(direct, rader)". It generates no
// kernel, so it is a quick way to find the lengths at which the planner changes its mind.
std::string route_of(const Target& target, const Lines& lines, bool holds_input = true,
                     bool has_jobs = false);

}  // namespace clproof::fft
