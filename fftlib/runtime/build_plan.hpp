#pragma once

#include <functional>

#include "clproof/fft/plan.hpp"
#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// The body of every make_plan(). `make_recipe` is called again with a more modest target when tuned kernels
// do not build, or when the driver grants a kernel less than the device's limits. A std::overflow_error from
// it becomes an Error.
Plan build_plan(cl_context context, cl_device_id device, const Options& options,
                const std::function<Recipe(const Target&)>& make_recipe);

// What build_plan() tries first.
Target read_target(cl_device_id device, const Options& options);

}  // namespace clproof::fft
