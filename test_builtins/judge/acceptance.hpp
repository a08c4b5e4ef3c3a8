#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "numbers/table.hpp"

// The rules by which a floating-point result is accepted. Sections are those of the OpenCL C specification.
namespace clproof::builtins {

struct Bound {
  enum Kind {
    kUndefined,  // the input is not judged
    kRounded,    // the exact result, rounded once
    kUlps,
    kAbsolute,
  };

  Kind kind = kUndefined;
  double size = 0;
  bool binds = true;      // false: the error is only measured
  bool is_users = false;  // the whole limit: nothing is added for the width, or for relaxed math

  bool operator==(const Bound&) const = default;
};

constexpr Bound kNoVerdict{};
constexpr Bound kCorrectlyRounded{Bound::kRounded, 0.5};
constexpr Bound kNoLimit{Bound::kUlps, 1, false};

constexpr Bound ulps(double size) {
  return {Bound::kUlps, size};
}
constexpr Bound absolute(double size) {
  return {Bound::kAbsolute, size};
}

// What the device may do with one floating type.
struct Arithmetic {
  Type type = Type::kFloat;
  Rounding rounding = Rounding::kNearestEven;
  bool may_flush = false;
  bool is_finite_only = false;
  bool has_signed_zeros = true;
  bool is_embedded = false;
  std::size_t width = 1;  // of a geometric function's vectors
};

struct Ruling {
  bool accepted;
  double error;  // in the bound's unit; infinite for a NaN, an infinity or a zero's sign
  std::string_view rule;
};

namespace rules {
constexpr std::string_view kUlps = "OpenCL C 7.4 Relative Error as ULPs: the error is above the limit";
constexpr std::string_view kRounded =
    "OpenCL C 7.4 Relative Error as ULPs: the result must be exact, or correctly rounded";
constexpr std::string_view kPrescribed = "OpenCL C 7.5 Edge Case Behavior: this result is prescribed";
constexpr std::string_view kZeroSign =
    "OpenCL C 7.5 Edge Case Behavior, or the function's definition: the sign of this zero is prescribed";
constexpr std::string_view kSanity = "clproof's sanity bound (the specification sets no limit here)";
constexpr std::string_view kWithoutInfinities =
    "A device without CL_FP_INF_NAN should still give the prescribed results";
}  // namespace rules

// One ulp at the exact result [7.4].
Real ulp_at(Type type, Real exact);

// The ulp doubles just above a power of two. A fast reference that lies within this share of one may be on
// the other side of it than the exact result.
constexpr double kPowerDoubtInDouble = 0x1p-46;
constexpr Real kPowerDoubtInReal = 0x1p-56L;

// That power of two, if the error of `got` may therefore be twice or half what `fast` makes it; else 0. The
// error of the power itself is too small to matter.
double power_in_doubt(double fast, double got);
double power_in_doubt(Real fast, Real got);

// A finite-only device need not get results right that are, or may round to, an infinity or a NaN.
Real finite_ceiling(Type type);

// `exact` is the exact result, or that rounded to odd. Where it is only close to that, `doubt` is the share
// of the limit that may be its own error; a result is then accepted only if it is right beyond that doubt.
Ruling accept(Real exact, Real got, const Bound& bound, const Arithmetic& arithmetic, double doubt = 0);

bool has_subnormal(const std::vector<Type>& types, const Lanes& operands,
                   const std::function<bool(Type)>& flushable);

// Offers the operands with each choice of subnormal lanes flushed to a zero of either sign [7.5.3], until
// `accepts` takes one. `flushable` says which types may be flushed. Without signed zeros, zeros change sign
// too.
bool any_flushing(const std::vector<Type>& types, const Lanes& operands, bool has_signed_zeros,
                  const std::function<bool(Type)>& flushable,
                  const std::function<bool(const Lanes&)>& accepts);

}  // namespace clproof::builtins
