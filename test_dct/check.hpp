#pragma once

#include "cases/case_context.hpp"
#include "clproof/fft/dct.hpp"

namespace clproof::dct_checks {

// What a row of a case table may ask for.
enum Feature : unsigned {
  kDouble = 1,
  kOutOfPlace = 2,
  kGaps = 4,       // strides or a pitch, room between the batch items, and an offset
  kRoundTrip = 8,  // the inverse is planned too, and must give the random input back
  kInverse = 16,   // of the block DCT
  kOrthonormal = 32,
  kGpuSchedule = 64,  // so that a CPU meets barriers too
  kLargeBatch = 128,  // of over 48 MiB, from where tuned plans may run two passes in one kernel
};

// Sets the precision and the placement of either kind of problem.
void apply_features(auto& problem, unsigned features) {
  if ((features & kDouble) != 0) problem.precision = fft::Precision::kDouble;
  if ((features & kOutOfPlace) != 0) problem.placement = fft::Placement::kOutOfPlace;
}

// Judges the transforms of basis vectors and of random data, by the transform rule.
void check(CaseContext& context, const fft::BlockDctProblem& problem, unsigned features);
void check(CaseContext& context, const fft::DctProblem& problem, unsigned features);

// "_double_inverse", for a case's name.
std::string name_suffix(unsigned features);

}  // namespace clproof::dct_checks
