#pragma once

#include <cstddef>
#include <string>

#include "numbers/roots.hpp"

namespace clproof::fft {

class Kernel;

// A floating-point value of a kernel, or a vector of them. Arithmetic appends statements to that kernel.
// Constants fold, and signs travel with the value, so multiplying by 0, 1, -1 or i costs nothing.
class Real {
 public:
  Real(double constant = 0) : constant_(constant) {}
  Real(const DoubleDouble& constant) : constant_(constant) {}

  // `text` names a value that does not change: a constant variable, or a component of one.
  Real(Kernel& kernel, std::string text, std::size_t lanes = 1);

  // An OpenCL C expression. Constants are written in the precision of `kernel`.
  std::string text(const Kernel& kernel) const;
  std::size_t lanes() const { return lanes_; }

  friend Real operator-(Real a);
  friend Real operator+(const Real& a, const Real& b);
  friend Real operator*(const Real& a, const Real& b);

 private:
  bool is_constant() const { return kernel_ == nullptr; }
  bool is_negative() const { return constant_.high < 0; }
  std::string unsigned_text(const Kernel& kernel) const;

  Kernel* kernel_ = nullptr;
  std::string text_;
  DoubleDouble constant_ = 1;  // of a variable: its sign
  std::size_t lanes_ = 1;
};

inline Real operator-(const Real& a, const Real& b) {
  return a + -b;
}

// Real data travels as a Complex whose imaginary part is the constant 0.
struct Complex {
  Real re;
  Real im;
};

Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Real& b);
Complex operator*(const Complex& a, const HostComplex& b);
Complex conj(const Complex& a);
Complex times_i(const Complex& a);

}  // namespace clproof::fft
