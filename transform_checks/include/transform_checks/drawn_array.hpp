#pragma once

#include <cstddef>

#include "cases/random.hpp"
#include "clproof/fft/array.hpp"

namespace clproof {

enum class ArrayFamily { kFourier, kCosine };

// A valid problem with any of the features, and at most about `most_points` in its shape.
fft::ArrayProblem draw_array(ArrayFamily family, std::size_t most_points, Random& random);

}  // namespace clproof
