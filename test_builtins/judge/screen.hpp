#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numbers/table.hpp"

// The loops that every point of a sweep goes through. Each picks the processor's widest vectors at run time.
namespace clproof::builtins {

// One lane of each point, as numbers.
void widen(const Column& column, std::size_t lane, std::span<double> into);
void widen(const Column& column, std::size_t lane, std::span<Real> into);

// The values that are special beside NaN.
struct Specials {
  bool zeros;
  bool infinities;
};

// Sets the flag of each special value.
void flag_special(std::span<const double> values, Specials specials, std::uint8_t* flags);
void flag_special(std::span<const Real> values, Specials specials, std::uint8_t* flags);

// Makes `exact` infinite where it overflows beyond doubt, and stores the reciprocal of each `limit` ulps.
void weigh_in_ulps(Type type, std::span<double> exact, const double* limit, double* weights);
void weigh_in_ulps(Type type, std::span<Real> exact, const double* limit, Real* weights);

struct ScreenRule {
  double most;        // a larger share is a suspect
  bool signed_zeros;  // so is a zero whose sign differs from the exact result's
};

// Raises each share to |got - exact| * weight, or to kSuspect. Points that are not judged keep theirs.
void raise_shares(std::span<const double> got, const double* exact, const double* weights,
                  const std::uint8_t* judged, ScreenRule rule, float* shares);
void raise_shares(std::span<const Real> got, const Real* exact, const Real* weights,
                  const std::uint8_t* judged, ScreenRule rule, float* shares);

float largest_share(std::span<const float> shares);

// Fills a one-lane column with the values of consecutive ranks.
void fill_with_ranks(const Column& column, Bits first_rank, std::size_t count);

}  // namespace clproof::builtins
