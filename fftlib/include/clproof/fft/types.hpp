#pragma once

#include <cstddef>
#include <string>
#include <vector>

// The words that every kind of problem is described in.
namespace clproof::fft {

enum class Precision { kSingle, kDouble };

// Forward is exp(-2 pi i nk / N).
enum class Direction { kForward, kBackward };

enum class Placement { kInPlace, kOutOfPlace };

// Planar data has its real and imaginary parts in two buffers. Hermitian data holds 1 + X/2 complex values
// along axis 0.
enum class Format { kInterleaved, kPlanar, kHermitianInterleaved, kHermitianPlanar, kReal };

constexpr bool is_planar(Format format) {
  return format == Format::kPlanar || format == Format::kHermitianPlanar;
}

constexpr bool is_hermitian(Format format) {
  return format == Format::kHermitianInterleaved || format == Format::kHermitianPlanar;
}

constexpr std::size_t scalar_bytes(Precision precision) {
  return precision == Precision::kSingle ? 4 : 8;
}

constexpr std::size_t complex_bytes(Precision precision) {
  return 2 * scalar_bytes(precision);
}

// How a scalar is stored: in the type of the precision, or in 16 bits.
enum class Encoding { kNative, kHalf, kBfloat16, kInt16 };

// Of one element in one buffer.
constexpr std::size_t element_bytes(Format format, Precision precision,
                                    Encoding encoding = Encoding::kNative) {
  return (encoding == Encoding::kNative ? scalar_bytes(precision) : 2) *
         (format == Format::kReal || is_planar(format) ? 1 : 2);
}

// Where one side's data lies, counted in that side's elements.
struct Layout {
  Format format = Format::kInterleaved;
  std::vector<std::size_t> strides;  // one for each axis; empty: packed
  std::size_t distance = 0;          // between batch items; 0: one follows the other
  std::size_t offset = 0;            // of the first element

  bool operator==(const Layout&) const = default;
};

// An OpenCL C function that takes the place of each load or of each store; docs/fft-library.md has the
// signatures.
struct Callback {
  std::string function;
  std::string source;
  std::size_t local_bytes = 0;  // if not 0, the function's last parameter is that much local memory

  bool operator==(const Callback&) const = default;
};

}  // namespace clproof::fft
