#pragma once

#include <string>

#include "clproof/fft/any_problem.hpp"
#include "device/target.hpp"

namespace clproof::fft {

// Problems that differ only in what is not measured share their key.
std::string decision_key(cl_device_id device, const Target& target, AnyProblem problem, Effort effort);

std::string profile_key(cl_device_id device, const Target& target);

}  // namespace clproof::fft
