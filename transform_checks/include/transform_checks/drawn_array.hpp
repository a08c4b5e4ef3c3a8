#pragma once

#include <cstddef>

#include "cases/random.hpp"
#include "clproof/fft/array.hpp"
#include "transform_checks/feature_table.hpp"

// The table of features that the pairwise and the random arrays are built from.
namespace clproof {

enum class ArrayFamily { kFourier, kCosine };

namespace array_features {

enum Feature : std::size_t {
  kShape,          // smooth lines, a prime, a long line, two axes, any axes of up to 8 dimensions
  kKind,           // complex, from real, to real, complex product, real product; or types I to IV, mixed
  kPrecision,      // single, double
  kPlacement,      // in place, out of place
  kLayout,         // packed, views, views that are planar where they can be
  kInputEncoding,  // as in fft::Encoding
  kOutputEncoding,
  kInputWindow,  // whole, the first points, shifted, any
  kOutputWindow,
  kCallbacks,   // none, pre, post, both
  kAdjustable,  // nothing, the batch, offsets and scale, the direction, all that can be
  kSchedule,    // the CPU's, the GPU's
  kFeatureCount,
};

using Choice = FeatureTable<kFeatureCount>::Choice;

// Half and bfloat16 need single precision, and an adjustable direction has no callbacks and no integers.
bool is_possible(const Choice& choice);

constexpr FeatureTable<kFeatureCount> kTable{{5, 5, 2, 2, 3, 4, 3, 4, 4, 4, 5, 2}, is_possible};

}  // namespace array_features

// A valid problem with at most about `most_points` in its shape. Its callbacks are the suites' own.
fft::ArrayProblem draw_array(ArrayFamily family, const array_features::Choice& choice,
                             std::size_t most_points, Random& random);

// The same with drawn features, each of which is more often absent than in the table.
fft::ArrayProblem draw_array(ArrayFamily family, std::size_t most_points, Random& random);

}  // namespace clproof
