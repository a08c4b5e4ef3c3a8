#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cases/findings.hpp"
#include "clproof/fft/types.hpp"
#include "clproof/ocl/device.hpp"

namespace clproof {

// A check of fewer points is repeated on new input until it has this many, since the rule uses averages.
constexpr std::size_t kLeastPointsJudged = 4096;

// How far a transform may be from its reference; docs/verdicts.md gives the rule.
struct TransformRule {
  std::vector<std::size_t> lengths;  // for DCT-I and DST-I, the logical lengths 2(N -/+ 1)
  bool is_complex = true;            // values come as pairs of scalars
  bool round_trip = false;
  bool rounds_toward_zero = false;
};

// Only single precision may lack round-to-nearest.
inline bool rounds_toward_zero(fft::Precision precision, const ocl::DeviceFacts& facts) {
  return precision == fft::Precision::kSingle && (facts.float_config & CL_FP_ROUND_TO_NEAREST) == 0;
}

// The rule in plain numbers: the largest relative L2 error, and the largest error of a value over the rms or
// the peak of the reference.
struct TransformLimits {
  double l2 = 0;
  double single = 0;
};

TransformLimits limits_of(const TransformRule& rule, fft::Precision precision);

// What the largest error is measured against, squared.
template <class Wider>
Wider error_scale_squared(Wider mean_square, Wider peak_squared) {
  constexpr int kPeakedAboveRms = 8;
  return peak_squared > kPeakedAboveRms * kPeakedAboveRms * mean_square ? peak_squared : mean_square;
}

// Judges `actual` by its relative L2 error and by its largest error, both reported in units of
// s = u sqrt(max(1, log2 N)). The spans are dense and hold every batch item. `locate` names the value with an
// index, as in "batch 3, bin 17". Defined for float against double, and double against long double.
template <class Real, class Wider>
void judge_transform(Findings& findings, const TransformRule& rule, std::span<const Real> actual,
                     std::span<const Wider> reference, const std::function<std::string(std::size_t)>& locate);

}  // namespace clproof
