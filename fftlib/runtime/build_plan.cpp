#include "runtime/build_plan.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "device/measured_figures.hpp"
#include "os/environment.hpp"
#include "runtime/executable.hpp"
#include "runtime/wisdom_keys.hpp"

namespace clproof::fft {
namespace {

unsigned nvidia_capability(cl_device_id device, const ocl::DeviceFacts& facts) {
  // PoCL's CUDA driver has the extension too, but another compiler.
  if (facts.platform_name != "NVIDIA CUDA" || !facts.has_extension("cl_nv_device_attribute_query")) return 0;
  return 10 * ocl::device_info<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
         ocl::device_info<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
}

std::vector<ocl::Kernel> compile(cl_context context, cl_device_id device, const Recipe& recipe,
                                 const Options& options) {
  const std::string source = whole_source(recipe, options);
  const ocl::Program program = options.compiler ? options.compiler(context, source)
                               : options.cache  ? options.cache->build(context, device, source, "")
                                                : ocl::build_program(context, device, source);
  std::vector<ocl::Kernel> kernels;
  for (std::size_t step = 0; step < recipe.steps().size(); ++step) {
    kernels.push_back(ocl::create_kernel(program, recipe.kernel_name(step)));
  }
  return kernels;
}

// A compiled kernel may allow fewer work-items than the device does, or take more local memory than it
// declares. Returns the target to plan for instead, if so.
std::optional<Target> narrowed(Target target, cl_device_id device, const Recipe& recipe,
                               const std::vector<ocl::Kernel>& kernels) {
  // NVIDIA's driver understates both limits, and its compiler honours the required group size.
  if (target.profile.has_ptx) return std::nullopt;
  const auto device_bytes = ocl::device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const Step& step = recipe.steps()[i];
    const std::size_t limit = std::max<std::size_t>(ocl::kernel_work_group_limit(kernels[i], device), 1);
    if (step.group_size > limit && limit < target.max_group_size) {
      target.max_group_size = limit;
      return target;
    }
    const auto bytes =
        ocl::query<cl_ulong>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernels[i].get(), device,
                             cl_kernel_work_group_info{CL_KERNEL_LOCAL_MEM_SIZE});
    if (bytes > device_bytes && target.local_bytes > device_bytes / 4) {
      target.local_bytes -= target.local_bytes / 8;
      return target;
    }
  }
  return std::nullopt;
}

Plan build_for(cl_context context, cl_device_id device, Target target, const Options& options,
               const std::function<Recipe(const Target&)>& make_recipe, const std::string& fallback_reason) {
  while (true) {
    const Recipe recipe = make_recipe(target);
    std::vector<ocl::Kernel> kernels = compile(context, device, recipe, options);
    const std::optional<Target> smaller = narrowed(target, device, recipe, kernels);
    if (!smaller)
      return Plan(std::make_shared<Executable>(context, device, recipe, std::move(kernels),
                                               KernelOrigin{target.tuned, fallback_reason}, options));
    target = *smaller;
  }
}

}  // namespace

bool environment_forbids_scratch() {
  return os::find_variable("CLFFT_REQUEST_LIB_NOMEMALLOC").has_value();
}

std::string whole_source(const Recipe& recipe, const Options& options) {
  return (options.contraction ? "" : "#pragma OPENCL FP_CONTRACT OFF\n") + recipe.source() +
         recipe.type_check(Role::kPreData) +
         (options.allow_post_result ? "" : recipe.type_check(Role::kPostData));
}

Target read_target(cl_device_id device, const Options& options) {
  const ocl::DeviceFacts facts = ocl::read_device_facts(device);
  const Target target = make_target(facts, options, nvidia_capability(device, facts));
  if (!options.profile.empty()) return with_figures(target, options.profile);
  const std::string calibrated =
      options.cache ? options.cache->wisdom().find(profile_key(device, target)) : "";
  try {
    return calibrated.empty() ? target : with_figures(target, calibrated);
  } catch (const Error&) {
    return target;  // another release has measured other figures
  }
}

bool has_tuned_kernels(cl_device_id device, Schedule schedule) {
  return read_target(device, {.schedule = schedule, .cache = nullptr}).tuned;
}

Plan build_plan(cl_context context, cl_device_id device, const Options& options,
                const std::function<Recipe(const Target&)>& make_recipe) {
  std::string fallback_reason;
  if (const Target target = read_target(device, options); target.tuned) {
    try {
      return build_for(context, device, target, options, make_recipe, "");
    } catch (const ocl::Error& error) {
      // A forced decision is for the tuned kernels. An error that is not the tuning's will come again.
      if (!options.decision.empty()) throw;
      fallback_reason = error.what();
    }
  }
  Options portable = options;
  portable.kernels = Kernels::kPortable;
  if (!fallback_reason.empty()) portable.profile.clear();  // it is of the tuned kernels
  return build_for(context, device, read_target(device, portable), portable, make_recipe, fallback_reason);
}

}  // namespace clproof::fft
