#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cases/findings.hpp"
#include "clproof/ocl/device.hpp"
#include "transform_checks/data_layout.hpp"

namespace clproof::transpose_checks {

// A transpose or a permutation of axes, as the host sees it.
struct Rearrangement {
  DataLayout layout;
  Grid origins;  // see origins_of()
  std::optional<fft::Direction> twiddle;

  // If not, the device only moves bits.
  bool computes() const { return twiddle || layout.has_pre || layout.has_post; }
};

// In dense order. Where only bits move, every scalar has a pattern of its own, NaNs and subnormals among
// them. Where the device computes, they are numbers between -1 and 1.
std::vector<std::byte> make_input(const Rearrangement& rearrangement, std::uint64_t seed);

// Bit for bit, or with twiddles by the transform rule for a single product.
void judge(Findings& findings, const Rearrangement& rearrangement, std::uint64_t seed,
           std::span<const std::byte> output, const ocl::DeviceFacts& facts);

}  // namespace clproof::transpose_checks
