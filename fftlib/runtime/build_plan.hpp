#pragma once

#include <functional>

#include "clproof/fft/plan.hpp"
#include "codegen/recipe.hpp"
#include "device/target.hpp"

namespace clproof::fft {

// The body of every make_plan(). `make_recipe` is called again with a more modest target when tuned kernels
// do not build, or when the driver grants a kernel less than the device's limits.
Plan build_plan(cl_context context, cl_device_id device, const Options& options,
                const std::function<Recipe(const Target&)>& make_recipe);

// What the compiler is given.
std::string whole_source(const Recipe& recipe, const Options& options);

// What build_plan() tries first.
Target read_target(cl_device_id device, const Options& options);

}  // namespace clproof::fft
