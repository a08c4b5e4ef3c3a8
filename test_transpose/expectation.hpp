#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cases/findings.hpp"
#include "clproof/fft/types.hpp"
#include "transform_checks/strided_buffer.hpp"

namespace clproof::transpose_checks {

// A transpose or a permutation of axes, as the host sees it.
struct Rearrangement {
  Grid input;
  Grid output;
  std::array<std::size_t, 3> order{1, 0, 2};  // axis i of the output is axis order[i] of the input
  fft::Precision precision = fft::Precision::kSingle;
  fft::Format format = fft::Format::kReal;
  bool in_place = true;
  std::optional<fft::Direction> twiddle;
  bool has_pre = false;
  bool has_post = false;

  std::size_t planes() const { return fft::is_planar(format) ? 2 : 1; }
  std::size_t element_bytes() const { return fft::element_bytes(format, precision); }
};

// The contents of each buffer, in dense order.
using Planes = std::vector<std::vector<std::byte>>;

// Where only bits move, every scalar has a pattern of its own, NaNs and subnormals among them. Where the
// device computes, they are numbers between -1 and 1.
Planes make_input(const Rearrangement& rearrangement, std::uint64_t seed);

// Bit for bit, or with twiddles by the transform rule for a single product.
void judge(Findings& findings, const Rearrangement& rearrangement, std::uint64_t seed, const Planes& output,
           const ocl::DeviceFacts& facts);

}  // namespace clproof::transpose_checks
