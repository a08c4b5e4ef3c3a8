#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numbers/table.hpp"

// The loops that every point of a sweep goes through. Each picks the processor's widest vectors at run time.
namespace clproof::builtins {

// 0 or 1. It is as wide as a share, since loops that mix very different widths vectorise badly.
using Flag = std::uint32_t;

// One lane of each point, as numbers.
void widen(const Column& column, std::size_t lane, std::span<double> into);
void widen(const Column& column, std::size_t lane, std::span<Real> into);

// The values that are special beside NaN.
struct Specials {
  bool zeros;
  bool infinities;
};

// Sets the flag of each special value.
void flag_special(std::span<const double> values, Specials specials, Flag* flags);
void flag_special(std::span<const Real> values, Specials specials, Flag* flags);

// Makes `exact` infinite where it overflows beyond doubt, and stores each `per_ulp` divided by its ulp.
void weigh_in_ulps(Type type, std::span<double> exact, const double* per_ulp, double* weights);
void weigh_in_ulps(Type type, std::span<Real> exact, const double* per_ulp, Real* weights);

struct ScreenRule {
  double most;        // a larger share is a suspect
  bool signed_zeros;  // so is a zero whose sign differs from the exact result's
};

// Raises each share to |got - exact| * weight, or to kSuspect. Points that are not judged keep theirs. A
// point whose ulp is in doubt is a suspect too, so that every other share is a true error.
void raise_shares(std::span<const double> got, const double* exact, const double* weights, const Flag* judged,
                  ScreenRule rule, float* shares);
void raise_shares(std::span<const Real> got, const Real* exact, const Real* weights, const Flag* judged,
                  ScreenRule rule, float* shares);

// Inverts the flags if asked to, and counts those that are then set.
std::size_t count_flags(std::span<Flag> flags, bool inverts);

float largest_share(std::span<const float> shares);

// Whether some points have the same bits in every table. It reads the tables side by side, which keeps more
// loads from memory in flight than one comparison after another does.
bool all_agree(std::span<const Table> tables, std::size_t first, std::size_t count);

// Fills a one-lane column with the values of consecutive ranks.
void fill_with_ranks(const Column& column, Bits first_rank, std::size_t count);

}  // namespace clproof::builtins
