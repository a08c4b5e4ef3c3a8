#include "runtime/wisdom_keys.hpp"

#include <fmt/format.h>

#include "clproof/ocl/query.hpp"
#include "problem/words.hpp"

namespace clproof::fft {
namespace {

std::string key_of(cl_device_id device, const Target& target, const std::string& subject) {
  const auto word = [&](cl_device_info name) {
    return percent_encoded(ocl::device_info<std::string>(device, name), "._-");
  };
  return fmt::format("{}/{}/{}/{}_{}", word(CL_DEVICE_NAME), word(CL_DRIVER_VERSION), subject,
                     target.tuned ? "tuned" : "portable", target.schedule == Schedule::kGpu ? "gpu" : "cpu");
}

}  // namespace

std::string decision_key(cl_device_id device, const Target& target, AnyProblem problem, Effort effort) {
  std::visit(
      [](auto& kind) {
        if constexpr (requires { kind.pre; }) kind.pre = kind.post = std::nullopt;
        if constexpr (requires { kind.callbacks; }) kind.callbacks = {};
        if constexpr (requires { kind.scale; }) kind.scale = 1;
      },
      problem);
  return fmt::format("{}{}/{}", key_of(device, target, to_text(problem)),
                     target.no_scratch ? "_no_scratch" : "",
                     effort == Effort::kPatient ? "patient" : "measured");
}

std::string profile_key(cl_device_id device, const Target& target) {
  return key_of(device, target, "profile");
}

}  // namespace clproof::fft
