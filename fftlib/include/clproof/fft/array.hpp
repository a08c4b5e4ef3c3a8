#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "clproof/fft/dct.hpp"
#include "clproof/fft/problem.hpp"

// Transforms and convolutions along any axes of an array; docs/arrays.md is their manual.
namespace clproof::fft {

constexpr std::size_t kMostDimensions = 8;
constexpr std::size_t kMostScalars = 8;

// Which direction is divided by N, the product of the logical lengths. kOrtho divides both by its root.
enum class Normalization { kNone, kBackward, kOrtho, kForward };

// Where one side's array lies, counted in that side's elements.
struct ArrayLayout {
  Format format = Format::kInterleaved;
  std::vector<std::ptrdiff_t> strides;  // one for each dimension; empty: packed, with the last as the fastest
  std::size_t offset = 0;               // of the element whose indices are all 0

  Encoding encoding = Encoding::kNative;

  // The array may hold a window of the points alone: along each dimension `extents` of them from `starts` on,
  // wrapping around. The input's other points are zero, and the output's are dropped.
  std::vector<std::size_t> extents;  // empty: all
  std::vector<std::size_t> starts;   // empty: 0

  // In place of `starts`: point 0 is stored at extent / 2, as after fftshift. A Hermitian axis stays as it
  // is.
  bool shifted = false;

  bool operator==(const ArrayLayout&) const = default;
};

// OpenCL C functions that change each value after it is loaded, or before it is stored. They never see the
// data's buffers. With V for the side's float or float2, in two dimensions and with one scalar:
//
//   V f(V value, uint i, uint j, global void* user, float scalar)
struct ArrayCallbacks {
  std::string source;  // of both
  std::string pre;     // a function's name; empty: none
  std::string post;
  std::size_t scalars = 0;  // that both take, from Arguments::scalars

  bool operator==(const ArrayCallbacks&) const = default;
};

// What Plan::with() may change.
struct Adjustable {
  bool direction = false;
  bool batch = false;  // the length of dimension 0
  bool offsets = false;
  bool scale = false;

  bool operator==(const Adjustable&) const = default;
};

// A forward transform, a product with Buffers::spectrum or its conjugate, and the inverse transform.
enum class Product { kNone, kConvolution, kCorrelation };

// The formats say which kind of transform it is, as in a Problem. With kReal on both sides it is a cosine or
// sine transform, or a product of real data.
struct ArrayProblem {
  std::vector<std::size_t> shape;  // of a real Fourier transform, that of the real side

  // The dimensions that are transformed; empty: all. Hermitian data has 1 + N/2 values along the last of
  // them.
  std::vector<std::size_t> axes;

  std::vector<DctKind> kinds;  // of a cosine or sine transform: one for each of the axes, or one for all
  Precision precision = Precision::kSingle;

  // The sign of the exponent, for real data too; or whether each of the kinds stands for its inverse, and a
  // product for the other one. Without one, a Hermitian input goes backward and all else forward.
  std::optional<Direction> direction;

  Normalization normalization = Normalization::kNone;
  Placement placement = Placement::kInPlace;
  ArrayLayout input;
  ArrayLayout output;
  double scale = 1;  // multiplies the result, on top of the normalisation

  // Whether the end points are weighted so that a cosine or sine transform's matrix is orthogonal. Without a
  // value, they are under kOrtho.
  std::optional<bool> orthogonalize;

  Product product = Product::kNone;

  // One for each dimension, in complex values. Empty: packed along the axes, and the same for all batches.
  std::vector<std::size_t> spectrum_strides;

  ArrayCallbacks callbacks;
  Adjustable adjustable;

  bool operator==(const ArrayProblem&) const = default;
};

// The problem with every default spelled out. Throws an Error if it is wrong on any device. The functions
// below resolve their argument themselves.
ArrayProblem resolved(const ArrayProblem& problem);

// The shape of that side's array.
std::vector<std::size_t> extents(const ArrayProblem& problem, Side side);

// The least size of that side's buffer, or of each of the two for planar data. In place, both sides give the
// size of the buffer that they share.
std::size_t buffer_bytes(const ArrayProblem& problem, Side side);

// The least size of Buffers::spectrum; 0 without a product.
std::size_t spectrum_bytes(const ArrayProblem& problem);

// The problem in the other direction, which reads what this one writes and writes what it reads.
ArrayProblem reversed(const ArrayProblem& problem);

// Throws an Error for a problem that is invalid or that the device cannot do.
Plan make_plan(cl_context context, cl_device_id device, const ArrayProblem& problem,
               const Options& options = {});

}  // namespace clproof::fft
