#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cases/liberties.hpp"
#include "clproof/ocl/device.hpp"
#include "numbers/types.hpp"

namespace clproof::builtins {

// What a case judges. Special and accuracy cases share no point, so a fault in one hides nothing in the
// other.
enum class Kind {
  kSpecial,   // calls with a zero, infinite or NaN operand or exact result, and pow(1, y)
  kAccuracy,  // all other calls
  kSanity,    // harmless inputs against clproof's own bound, where the specification sets none
};

enum class Mode { kStrict, kRelaxed, kFlushing, kRoundedDivide, kUnsafe };

// As a baseline has it: "strict", "ftz".
std::string_view mode_name(Mode mode);

// "float_accuracy_relaxed"
std::string variant_name(Type type, Kind kind, Mode mode);

// What the mode's build option and the user's allow together.
Liberties liberties_in(Mode mode, const std::string& user_options = {});

// The mode whose rules are nearest to those that the user's options leave.
Mode loosened(Mode mode, const std::string& user_options);

// The circumstances in which results are judged.
struct Conditions {
  const ocl::DeviceFacts& device;
  Kind kind;
  Mode mode;
  Liberties liberties = liberties_in(mode);
  std::optional<double> limit;  // in ulps: the user's, in place of the specification's

  // All of these take a floating type.
  bool may_flush(Type type) const;
  bool rounds_toward_zero(Type type) const;
  bool is_finite_only(Type type) const;

  // Whether this is the special case on a device without infinities and NaNs. Its functions keep their edge
  // cases, but its arithmetic need not make those values, so a wrong result is an advisory.
  bool only_advises(Type type) const;

  // Without infinities and NaNs no special case can fail, so the accuracy case judges zero operands too.
  bool accuracy_takes_zeros(Type type) const;

  // Relaxed math may flush them, and it waives the rules for what happens then [7.5.3].
  bool judges_subnormal_operands() const { return !liberties.is_unsafe; }

  // Relaxed math has limits only for float, and only from OpenCL C 2.0 on.
  bool has_limits(Type type) const;
};

// `newest_language` asks for the device's newest OpenCL C instead of its default.
std::string build_options(const ocl::DeviceFacts& device, Mode mode, bool newest_language);

bool has_generic_pointers(const ocl::DeviceFacts& device);

// Why the device cannot take a type or a mode; empty if it can.
std::string lack_of(const ocl::DeviceFacts& device, Type type);
std::string lack_of(const ocl::DeviceFacts& device, Mode mode);

}  // namespace clproof::builtins
