#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "cases/guarded_buffer.hpp"
#include "checks/side.hpp"

// The suite's callbacks multiply each point by a weight that they find in their user data, and count their
// calls there. The host divides by the same weight, which is exact, so no reference depends on them.
namespace clproof::fft_checks {

enum class CallbackKind { kPre, kPost };

// With `local_memory`, the weight takes a detour through it.
fft::Callback counting_callback(CallbackKind kind, const fft::Problem& problem, bool local_memory = false);

constexpr std::uint32_t weight_code(std::size_t index) {
  return static_cast<std::uint32_t>(index) * 0x9E3779B1U >> 30;
}

template <class Real>
constexpr Real inverse_weight(std::size_t index) {
  constexpr std::array<Real, 4> kInverses{-1, 0.5, -2, 0.25};
  return kInverses[weight_code(index)];
}

// The user data of one callback.
class CallCounts {
 public:
  CallCounts(const ocl::OpenDevice& device, std::string label, const Side& side);

  cl_mem get() const { return buffer_.get(); }
  void reset() const;

  // Adds a fault unless there was one call for each point, and none for any gap.
  void check(Findings& findings) const;

 private:
  std::string label_;
  Side side_;
  GuardedBuffer buffer_;
};

}  // namespace clproof::fft_checks
