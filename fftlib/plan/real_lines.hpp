#pragma once

#include "plan/line_planner.hpp"

// Unscaled transforms between `lines.length` real points and the 1 + length/2 complex points that determine
// their spectrum, at any length. Each stage is called once for each point, and as with add_fft() the two
// sides of a line may share memory. The direction of `lines` is not used.
namespace clproof::fft {

// Forward. Only the real parts of `real` count.
void add_real_to_hermitian(Recipe& recipe, const Target& target, const Lines& lines, const Load& real,
                           const Store& spectrum);

// Backward. The imaginary parts of point 0, and of point length/2 of an even length, do not count.
void add_hermitian_to_real(Recipe& recipe, const Target& target, const Lines& lines, const Load& spectrum,
                           const Store& real);

}  // namespace clproof::fft
