#pragma once

#include <vector>

#include "model/function.hpp"

// Where functions are hard: values to try the neighbours of, and ways to move a drawn point there.
namespace clproof::builtins::steering {

// The operands at which a function overflows, turns subnormal and vanishes in each type, given its inverse.
std::vector<Real> edges_of(Real (*inverse)(Real));

// The first multiples of pi/4, and the huge arguments that come closest to a multiple of pi/2.
std::vector<Real> trigonometric_places();

void to_quarter_turn(Random& random, Type type, Bits* x);
void to_power_in_range(Random& random, Type type, Bits* x);        // of pow
void to_whole_power_in_range(Random& random, Type type, Bits* x);  // of pown
void to_scale_in_range(Random& random, Type type, Bits* x);        // of ldexp
void to_cancelling_addend(Random& random, Type type, Bits* x);     // of fma
void to_half_multiple(Random& random, Type type, Bits* x);         // of remainder
void to_ordered_bounds(Random& random, Type type, Bits* x);        // of clamp
void to_small_blend(Random& random, Type type, Bits* x);           // of mix
void to_between_edges(Random& random, Type type, Bits* x);         // of smoothstep

// To the values of `destination` and the ties between them.
Steer to_ties_of(Type destination);

}  // namespace clproof::builtins::steering
