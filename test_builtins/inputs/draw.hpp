#pragma once

#include <span>
#include <vector>

#include "cases/random.hpp"
#include "numbers/types.hpp"

// Single values that are likely to find faults.
namespace clproof::builtins {

// Zeros, infinities and NaNs; for an integer, zero.
std::vector<Bits> special_values(Type type);

// The other values at which code tends to go wrong, the most telling first: the edges of the type, small
// whole numbers and ties, then `places`; each with both signs, and then the neighbours of them all.
std::vector<Bits> notable_values(Type type, const std::vector<Real>& places);

// From a mixture that has every exponent, all bits of the significand, whole numbers and ties, long strings
// of zeros and ones, and the surroundings of `notable`.
Bits draw_value(Random& random, Type type, std::span<const Bits> notable);

// Up to 2^most_bits places away; every order of magnitude is as likely as the next.
Bits draw_near(Random& random, Type type, Bits bits, int most_bits);

}  // namespace clproof::builtins
