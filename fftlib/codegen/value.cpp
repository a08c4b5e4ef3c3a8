#include "codegen/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "codegen/kernel.hpp"

namespace clproof::fft {
namespace {

// Hexadecimal, so that the value does not depend on how a driver reads decimals. fmt 9 leaves that form to
// printf, which follows the host program's locale.
std::string hexadecimal(double size) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), size, std::chars_format::hex).ptr;
  return "0x" + std::string(digits.data(), end);
}

}  // namespace

Real::Real(Kernel& kernel, std::string text, std::size_t lanes)
    : kernel_(&kernel), text_(std::move(text)), lanes_(lanes) {}

std::string Real::unsigned_text(const Kernel& kernel) const {
  if (!is_constant()) return text_;
  const double size = std::abs(constant_.high);
  switch (kernel.scalar()) {
    case Scalar::kFloat:
      return hexadecimal(static_cast<float>(size)) + "f";
    case Scalar::kDouble:
      return hexadecimal(size);
    default:
      return fmt::format("({}){}", kernel.type(), static_cast<std::uint64_t>(size));
  }
}

std::string Real::text(const Kernel& kernel) const {
  return (is_negative() ? "-" : "") + unsigned_text(kernel);
}

Real operator-(Real a) {
  a.constant_ = -a.constant_;
  return a;
}

Real operator+(const Real& a, const Real& b) {
  if (a.is_constant() && b.is_constant()) return a.constant_ + b.constant_;
  if (a.constant_ == 0) return b;
  if (b.constant_ == 0) return a;
  Kernel& kernel = a.is_constant() ? *b.kernel_ : *a.kernel_;
  const Real& first = a.is_negative() ? b : a;
  const Real& second = a.is_negative() ? a : b;
  const Real sum =
      kernel.real(fmt::format("{} {} {}", first.unsigned_text(kernel),
                              a.is_negative() == b.is_negative() ? '+' : '-', second.unsigned_text(kernel)),
                  std::max(a.lanes_, b.lanes_));
  return first.is_negative() ? -sum : sum;
}

Real operator*(const Real& a, const Real& b) {
  if (a.is_constant() && b.is_constant()) return a.constant_ * b.constant_;
  if (a.is_constant()) return b * a;
  if (b.constant_ == 0) return 0;
  if (b.is_constant() && abs(b.constant_) == 1) return b.is_negative() ? -a : a;
  // A product stays an expression, because OpenCL C fuses it with a sum only inside one.
  const std::string right = b.unsigned_text(*a.kernel_);
  const bool is_product = right.find('*') != std::string::npos;
  const Real product(*a.kernel_, fmt::format("{} * {}", a.text_, is_product ? "(" + right + ")" : right),
                     std::max(a.lanes_, b.lanes_));
  return a.is_negative() == b.is_negative() ? product : -product;
}

// Braces evaluate from left to right, and arguments in any order. Only braces hold operations that append
// statements, so every compiler generates the same source.

Complex operator+(const Complex& a, const Complex& b) {
  return {a.re + b.re, a.im + b.im};
}

Complex operator-(const Complex& a, const Complex& b) {
  return {a.re - b.re, a.im - b.im};
}

Complex operator*(const Complex& a, const Complex& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Complex operator*(const Complex& a, const Real& b) {
  return {a.re * b, a.im * b};
}

Complex operator*(const Complex& a, const HostComplex& b) {
  // Odd eighths of a turn take two products instead of four.
  if (b.re != 0 && abs(b.re) == abs(b.im)) {
    return a * Complex{1, b.im / b.re} * Real(b.re);
  }
  return a * Complex{b.re, b.im};
}

Complex conj(const Complex& a) {
  return {a.re, -a.im};
}

Complex times_i(const Complex& a) {
  return {-a.im, a.re};
}

}  // namespace clproof::fft
