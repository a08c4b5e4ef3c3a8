#pragma once

#include <functional>
#include <string>

#include "clproof/fft/problem.hpp"

namespace clproof::fft_checks {

// A problem from a user. Throws a cli::UsageError unless it is valid and can be checked.
fft::Problem given_problem(const std::function<fft::Problem()>& describe);

// From its text form. `pre` and `post`, or `pre_local` and `post_local`, stand for the suite's own callbacks,
// which are the only ones that it has references for.
fft::Problem given_problem(const std::string& text);

// The text that given_problem() reads back.
std::string problem_text(const fft::Problem& problem);

}  // namespace clproof::fft_checks
