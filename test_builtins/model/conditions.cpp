#include "model/conditions.hpp"

#include <fmt/format.h>

#include <array>

#include "cases/known_fault.hpp"

namespace clproof::builtins {
namespace {

struct ModeText {
  std::string_view suffix;
  std::string_view option;
};

constexpr std::array<std::string_view, 3> kKindNames{"special", "accuracy", "sanity"};
constexpr std::array<ModeText, 5> kModeTexts{{{"", ""},
                                              {"_relaxed", "-cl-fast-relaxed-math"},
                                              {"_ftz", "-cl-denorms-are-zero"},
                                              {"_rounded", "-cl-fp32-correctly-rounded-divide-sqrt"},
                                              {"_unsafe", "-cl-unsafe-math-optimizations"}}};
constexpr ocl::Version kLanguageTwo{2, 0};

const ModeText& text_of(Mode mode) {
  return kModeTexts.at(static_cast<std::size_t>(mode));
}

bool has_flag(const ocl::DeviceFacts& device, Type type, cl_device_fp_config flag) {
  if (type == Type::kFloat) return (device.float_config & flag) != 0;
  return ((type == Type::kDouble ? device.double_config : device.half_config) & flag) != 0;
}

// What the specification demands is judged even if the device does not claim it.
bool may_be_weak(const ocl::DeviceFacts& device, Type type) {
  return type == Type::kHalf || (type == Type::kFloat && device.embedded_profile);
}

bool lacks_infinities(const ocl::DeviceFacts& device, Type type) {
  return may_be_weak(device, type) && !has_flag(device, type, CL_FP_INF_NAN);
}

}  // namespace

std::string_view mode_name(Mode mode) {
  return mode == Mode::kStrict ? kPlainMode : text_of(mode).suffix.substr(1);
}

std::string variant_name(Type type, Kind kind, Mode mode) {
  return fmt::format("{}_{}{}", type_name(type), kKindNames.at(static_cast<std::size_t>(kind)),
                     text_of(mode).suffix);
}

Liberties liberties_in(Mode mode, const std::string& user_options) {
  return liberties_of(fmt::format("{} {}", text_of(mode).option, user_options));
}

Mode loosened(Mode mode, const std::string& user_options) {
  const Liberties liberties = liberties_in(mode, user_options);
  return liberties.is_unsafe ? Mode::kRelaxed : liberties.flushes ? Mode::kFlushing : mode;
}

bool Conditions::may_flush(Type type) const {
  if (type != Type::kHalf && liberties.flushes) return true;
  return type != Type::kDouble && !has_flag(device, type, CL_FP_DENORM);
}

bool Conditions::rounds_toward_zero(Type type) const {
  return may_be_weak(device, type) && !has_flag(device, type, CL_FP_ROUND_TO_NEAREST);
}

bool Conditions::is_finite_only(Type type) const {
  return liberties.assumes_finite || (kind != Kind::kSpecial && lacks_infinities(device, type));
}

bool Conditions::only_advises(Type type) const {
  return kind == Kind::kSpecial && lacks_infinities(device, type);
}

bool Conditions::accuracy_takes_zeros(Type type) const {
  return kind == Kind::kAccuracy && is_floating(type) && is_finite_only(type);
}

bool Conditions::has_limits(Type type) const {
  return !liberties.is_unsafe || (type == Type::kFloat && device.newest_c_version >= kLanguageTwo);
}

std::string build_options(const ocl::DeviceFacts& device, Mode mode, bool newest_language) {
  std::string options(text_of(mode).option);
  const ocl::Version& newest = device.newest_c_version;
  if (newest_language && newest >= kLanguageTwo) {
    options += fmt::format("{}-cl-std=CL{}.{}", options.empty() ? "" : " ", newest.major, newest.minor);
  }
  return options;
}

bool has_generic_pointers(const ocl::DeviceFacts& device) {
  return device.newest_c_version.major == 2 || device.has_c_feature("__opencl_c_generic_address_space");
}

std::string lack_of(const ocl::DeviceFacts& device, Type type) {
  if (type == Type::kDouble) return device.has_double() ? "" : "the device has no double";
  if (type == Type::kHalf) return device.has_half() ? "" : "the device has no cl_khr_fp16";
  return bytes_of(type) < 8 || device.has_int64() ? "" : "the device has no 64-bit integers";
}

std::string lack_of(const ocl::DeviceFacts& device, Mode mode) {
  const bool offered = device.version >= ocl::Version{1, 2} &&
                       has_flag(device, Type::kFloat, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  return mode != Mode::kRoundedDivide || offered ? "" : "the device has no correctly rounded divide and sqrt";
}

}  // namespace clproof::builtins
