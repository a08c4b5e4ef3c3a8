#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "clproof/fft/matrix_layout.hpp"
#include "clproof/fft/plan.hpp"
#include "clproof/fft/types.hpp"

// Transposes; docs/transposes.md is their manual. Without twiddles and callbacks they move bits, so elements
// may be of any type of the size that element_bytes(format, precision) gives.
namespace clproof::fft {

// Turns row-major matrices of rows x columns into ones of columns x rows.
struct TransposeProblem {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
  Format format = Format::kReal;  // or kInterleaved or kPlanar
  Placement placement = Placement::kInPlace;
  MatrixLayout input;   // in place, only a square may have padded rows
  MatrixLayout output;  // out of place only

  // Multiplies element (r, c) by exp(-/+ 2 pi i r c / (rows * columns)), as the four-step FFT needs.
  std::optional<Direction> twiddle;

  std::optional<Callback> pre;
  std::optional<Callback> post;

  bool operator==(const TransposeProblem&) const = default;
};

// Reorders the axes of packed three-dimensional arrays in place. Axis 0 is the fastest.
struct PermuteProblem {
  std::array<std::size_t, 3> lengths{};
  std::array<std::size_t, 3> order{0, 1, 2};  // axis i of the result is axis order[i] of the input
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
  Format format = Format::kReal;

  bool operator==(const PermuteProblem&) const = default;
};

// Both throw an Error for a problem that is invalid or that the device cannot do.
Plan make_plan(cl_context context, cl_device_id device, const TransposeProblem& problem,
               const Options& options = {});
Plan make_plan(cl_context context, cl_device_id device, const PermuteProblem& problem,
               const Options& options = {});

// For people: "transpose of 729 x 2187 complex float, batch 3, in place".
std::string describe(const TransposeProblem& problem);
std::string describe(const PermuteProblem& problem);

}  // namespace clproof::fft
