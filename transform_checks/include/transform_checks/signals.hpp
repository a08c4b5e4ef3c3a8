#pragma once

#include <string_view>
#include <vector>

#include "cases/random.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof {

enum class Signal {
  kRandom,   // uniform in [-1, 1)
  kImpulse,  // one value, away from the origin
  kTone,     // one frequency
};

std::string_view signal_name(Signal signal);

// A dense input that differs from one batch item to the next. Hermitian input is the spectrum of real data.
template <class Real>
std::vector<Real> make_signal(Signal signal, const fft::Problem& problem, Random& random);

}  // namespace clproof
