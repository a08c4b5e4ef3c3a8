#pragma once

#include <array>
#include <string_view>

#include "clproof/fft/types.hpp"

namespace clproof::transpose_checks {

struct Type {
  std::string_view name;  // in the names of cases
  fft::Precision precision;
  fft::Format format;
};

constexpr Type kFloat{"float", fft::Precision::kSingle, fft::Format::kReal};
constexpr Type kDouble{"double", fft::Precision::kDouble, fft::Format::kReal};
constexpr Type kFloat2{"float2", fft::Precision::kSingle, fft::Format::kInterleaved};
constexpr Type kDouble2{"double2", fft::Precision::kDouble, fft::Format::kInterleaved};
constexpr Type kPlanarFloat{"planar_float", fft::Precision::kSingle, fft::Format::kPlanar};
constexpr Type kPlanarDouble{"planar_double", fft::Precision::kDouble, fft::Format::kPlanar};

// The first three need no 64-bit integers.
constexpr std::array kTypes{kFloat, kDouble, kFloat2, kDouble2, kPlanarFloat, kPlanarDouble};

}  // namespace clproof::transpose_checks
