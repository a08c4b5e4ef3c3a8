#pragma once

#include <utility>

#include "codegen/line_io.hpp"

// A real transform of an even length N as a complex one, Z, of length N/2, whose points are pairs of real
// ones. The even and the odd points have the spectra
//
//   E[k] = (Z[k] + conj Z[N/2 - k]) / 2   and   O[k] = (Z[k] - conj Z[N/2 - k]) / 2i.
//
// With w = exp(-2 pi i / N), X[k] = E[k] + w^k O[k] and X[N/2 - k] = conj(E[k] - w^k O[k]). See Sorensen,
// Jones, Heideman and Burrus, "Real-valued fast Fourier transform algorithms" (1987).
namespace clproof::fft {

// Whether point k of a real line's spectrum is also point length - k, and so is real.
inline Condition mirrors_itself(const Index& k, std::size_t length) {
  return equal(k, 0) || (length % 2 == 0 ? equal(k, length / 2) : !Condition{});
}

// From points k and length/2 - k of the half-length transform to the same of the spectrum, or backward.
std::pair<Complex, Complex> untangled(Kernel& kernel, const Complex& low, const Complex& high, const Index& k,
                                      std::size_t length, Direction direction);

// The two ends that make a complex transform of `rows` x length/2 points a forward real one of `rows` x
// `length`. All are row-major.
Load in_pairs(const Load& real);
Output unpacking(std::size_t length, std::size_t rows, const Store& spectrum);

// The same backward, for one row.
Input packing(std::size_t length, const Load& spectrum);
Store from_pairs(const Store& real);

}  // namespace clproof::fft
