#pragma once

#include <span>

#include "transform_checks/data_layout.hpp"

// The suite's callbacks multiply each point by a weight that they find in their user data, and count their
// calls there. The host divides by the same weight, which is exact, so no reference depends on them.
namespace clproof::fft_checks {

enum class CallbackKind { kPre, kPost };

// With `local_memory`, the weight takes a detour through it.
fft::Callback counting_callback(CallbackKind kind, const fft::Problem& problem, bool local_memory = false);

double weight_at(std::size_t address);

// Divides each of a side's dense values by the weight that the callback gives it. Real is float or double.
template <class Real>
void divide_by_weights(const Side& side, std::span<Real> values);

}  // namespace clproof::fft_checks
