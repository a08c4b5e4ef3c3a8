#pragma once

#include <utility>

#include "plan/line_planner.hpp"

// Unscaled transforms between `lines.length` real points and the 1 + length/2 complex points that determine
// their spectrum, at any length. Each stage is called once for each point, and as with add_fft() the two
// sides of a line may share memory. The direction of `lines` is not used. `pairs` may offer a quicker way to
// the real points 2n and 2n + 1 of an even length, as the parts of complex point n.
namespace clproof::fft {

// The complex transforms that do the work.
Lines complex_lines(Lines lines, Direction direction);

// Forward. Only the real parts of `real` count.
void add_real_to_hermitian(Recipe& recipe, const Target& target, const Lines& lines, const Load& real,
                           const Store& spectrum, const Load& pairs = {});

// The two ends that make a complex transform of `rows` x length/2 points a real one of `rows` x `length`, for
// an even length. All are row-major.
Load in_pairs(const Load& real);
Output unpacking(std::size_t length, std::size_t rows, const Store& spectrum);

// From points k and length/2 - k of the half-length transform to the same of the spectrum, or backward.
std::pair<Complex, Complex> untangled(Kernel& kernel, const Complex& low, const Complex& high, const Index& k,
                                      std::size_t length, Direction direction);

// Backward. The imaginary parts of point 0, and of point length/2 of an even length, do not count.
void add_hermitian_to_real(Recipe& recipe, const Target& target, const Lines& lines, const Load& spectrum,
                           const Store& real, const Store& pairs = {});

}  // namespace clproof::fft
