#pragma once

#include <functional>
#include <string_view>

#include "model/function.hpp"

// Judges functions that have one right answer, which the host computes without error.
namespace clproof::builtins {

// Stores the results' lanes; bits beyond a lane's type are ignored. False where the call is undefined.
using ExactReference = std::function<bool(const Bits* operands, Bits* results)>;

// The title of an advisory, where the reference's result is only recommended for these operands; else empty.
using Advice = std::function<std::string_view(const ocl::DeviceFacts&, const Bits* operands)>;

enum class Floats {
  kBits,     // floating lanes are only moved, so every bit counts
  kNumbers,  // any NaN is as good as another, and the device may flush as it does in arithmetic
  kQuiet,    // the same, but a NaN must be quiet
  kStorage,  // as kNumbers, but a half is flushed only in the embedded profile
};

struct ExactRules {
  std::string_view rule;  // cited by a failure
  ExactReference reference;
  Floats floats = Floats::kBits;
  // Used instead on a device that rounds the result's type toward zero by default.
  ExactReference toward_zero;
  Advice advice;
};

// An operation that still lacks its ports and overloads.
Operation exact_operation(ExactRules rules, Hints hints = {});

}  // namespace clproof::builtins
