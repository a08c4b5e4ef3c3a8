#pragma once

#include <cstdint>

#include "clproof/fft/types.hpp"
#include "numbers/double_double.hpp"

// The one source of every root of unity, in constants and in tables.
namespace clproof::fft {

// std::complex is only for the built-in types, and its product spends time on infinities.
template <class T>
struct ComplexOf {
  T re = 0;
  T im = 0;

  friend ComplexOf operator+(const ComplexOf& a, const ComplexOf& b) { return {a.re + b.re, a.im + b.im}; }
  friend ComplexOf operator-(const ComplexOf& a, const ComplexOf& b) { return {a.re - b.re, a.im - b.im}; }
  friend ComplexOf operator*(const ComplexOf& a, const ComplexOf& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend ComplexOf conj(const ComplexOf& a) { return {a.re, -a.im}; }
};

using HostComplex = ComplexOf<DoubleDouble>;

// To double, or to DoubleDouble.
template <class T>
ComplexOf<T> rounded_to(const HostComplex& value) {
  return {static_cast<T>(value.re), static_cast<T>(value.im)};
}

// exp(-/+ 2 pi i k / n), each part within 2^-70 of its size. Quarter turns are exact, and so are the
// symmetries between octants.
HostComplex unit_root(std::uint64_t k, std::uint64_t n, Direction direction = Direction::kForward);

}  // namespace clproof::fft
