#pragma once

#include <array>
#include <cstddef>

#include "cases/random.hpp"
#include "suite/trial.hpp"
#include "transform_checks/feature_table.hpp"

// The table of features that the pairwise and the random cases are built from.
namespace clproof::fft_checks {

enum Feature : std::size_t {
  kShape,      // tiny, power of two, mixed radix, prime, other rough length, long, 2D, transposed 2D, 3D
  kKind,       // complex forward, complex backward, from real, to real
  kPrecision,  // single, double
  kPlacement,  // in place, out of place
  kPlanar,     // no side, the input, the output, both
  kSpacing,    // packed, padded rows and items, spread elements, the batch as the fastest axis
  kOffset,     // none, some
  kBatch,      // 1, a few, many
  kScale,      // 1, another
  kCallbacks,  // none, pre, post, both with local memory
  kSchedule,   // the device's own, the GPU's
  kFeatureCount,
};

// A value for each feature, from 0 in the order of the comments above.
using Choice = std::array<std::size_t, kFeatureCount>;
constexpr Choice kValueCounts{9, 4, 2, 2, 4, 4, 2, 3, 2, 4, 2};

// Real data is never planar, and a transform in place is planar on both sides or on neither.
bool is_possible(const Choice& choice);

constexpr FeatureTable<kFeatureCount> kFeatures{kValueCounts, is_possible};

// Draws lengths of the choice's shape, with about `most_points` in their product at most.
Trial draw_trial(const Choice& choice, std::size_t most_points, Random& random);

}  // namespace clproof::fft_checks
