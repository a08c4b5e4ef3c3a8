#pragma once

#include <string>
#include <utility>

#include "check.hpp"

namespace clproof::dct_checks {

// What a row of a case table may ask for.
enum Feature : unsigned {
  kDouble = 1,
  kOutOfPlace = 2,
  kGaps = 4,  // strides or a pitch, room between the batch items, and an offset
  kRoundTrip = 8,
  kInverse = 16,  // of the block DCT
  kOrthonormal = 32,
  kGpuSchedule = 64,  // so that barriers are tested on a CPU too
  kLargeBatch = 128,  // of over 48 MiB, from where tuned plans may fuse two passes into one kernel
};

// Applies the features that both kinds of problem have, and checks the problem.
void check_with_features(CaseContext& context, auto problem, unsigned features, PlanChoices choices = {}) {
  if ((features & kDouble) != 0) problem.precision = fft::Precision::kDouble;
  if ((features & kOutOfPlace) != 0) problem.placement = fft::Placement::kOutOfPlace;
  if ((features & kGpuSchedule) != 0) choices.schedule = fft::Schedule::kGpu;
  check(context, problem, choices, (features & kRoundTrip) != 0);
}

// "_double_inverse", for a case's name.
inline std::string name_suffix(unsigned features) {
  std::string suffix = (features & kDouble) != 0 ? "_double" : "_float";
  for (const auto& [feature, word] : {std::pair{kInverse, "_inverse"},
                                      {kOrthonormal, "_orthonormal"},
                                      {kRoundTrip, "_round_trip"},
                                      {kLargeBatch, "_large_batch"}}) {
    if ((features & feature) != 0) suffix += word;
  }
  return suffix;
}

}  // namespace clproof::dct_checks
