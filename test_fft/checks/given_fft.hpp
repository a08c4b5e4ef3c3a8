#pragma once

#include <string>

#include "clproof/fft/problem.hpp"

namespace clproof::fft_checks {

// parse_given_problem() for a Fourier transform, with this suite's callbacks.
fft::Problem given_fft(const std::string& text);

}  // namespace clproof::fft_checks
