#pragma once

#include <string>

#include "clproof/fft/plan.hpp"
#include "problem/operation.hpp"

namespace clproof::fft {

// The operation without what cannot be timed or makes no difference: its callbacks and its scale.
Operation as_measured(Operation operation);

// Times the model's plan and variations of it, and gives the decision of the quickest whose result agrees.
std::string measure(cl_context context, cl_device_id device, const Operation& operation,
                    const Options& options);

}  // namespace clproof::fft
