#pragma once

#include <string>

#include "transform_checks/given_problem.hpp"

namespace clproof::fft_checks {

// parse_given_problem() for a Fourier transform, with this suite's callbacks.
fft::Problem given_fft(const std::string& text);

SuiteCallbacks suite_callbacks();

}  // namespace clproof::fft_checks
