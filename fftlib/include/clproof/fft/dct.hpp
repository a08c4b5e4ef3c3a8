#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "clproof/fft/matrix_layout.hpp"
#include "clproof/fft/plan.hpp"
#include "clproof/fft/types.hpp"

// Cosine and sine transforms of real data; docs/dct.md is their manual.
namespace clproof::fft {

// The orthonormal DCT-II of each 8x8 block of an image; backward is its inverse. A partial block at the right
// or bottom edge gets the orthonormal DCT of its own size.
struct BlockDctProblem {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
  Direction direction = Direction::kForward;
  Placement placement = Placement::kInPlace;
  MatrixLayout input;
  MatrixLayout output;  // out of place only

  bool operator==(const BlockDctProblem&) const = default;
};

// FFTW's REDFT00, REDFT10, REDFT01 and REDFT11, then RODFT00, RODFT10, RODFT01 and RODFT11.
enum class DctKind { kDct1, kDct2, kDct3, kDct4, kDst1, kDst2, kDst3, kDst4 };

struct DctProblem {
  std::vector<std::size_t> lengths;  // one to three; axis 0 is the fastest
  std::vector<DctKind> kinds;        // one for each axis, or one for all
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
  bool orthonormal = false;  // false: unnormalised, as in FFTW
  Placement placement = Placement::kInPlace;
  Layout input{.format = Format::kReal};
  Layout output{.format = Format::kReal};  // out of place only

  bool operator==(const DctProblem&) const = default;
};

// Both throw an Error for a problem that is invalid or that the device cannot do.
Plan make_plan(cl_context context, cl_device_id device, const BlockDctProblem& problem,
               const Options& options = {});
Plan make_plan(cl_context context, cl_device_id device, const DctProblem& problem,
               const Options& options = {});

// For people: "DCT-II of 512 x 512 float, batch 4, in place".
std::string describe(const BlockDctProblem& problem);
std::string describe(const DctProblem& problem);

}  // namespace clproof::fft
