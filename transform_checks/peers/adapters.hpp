#pragma once

#include "transform_checks/peers/library.hpp"

// Each is compiled only if the build has found its library.
namespace clproof {

Transform plan_with_clfft(const PlanRequest& request);
Transform plan_with_vkfft(const PlanRequest& request);

}  // namespace clproof
