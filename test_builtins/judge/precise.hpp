#pragma once

#include <cstdint>
// MPFR declares its functions of intmax_t only after <cstdint>.
#include <mpfr.h>

#include "judge/reference.hpp"

// References from MPFR. They are rounded to odd at 64 bits: the last bit records that something was lost, so
// rounding them again, or comparing them with a limit, gives what the exact value would.
namespace clproof::builtins {

// A number of 320 bits, for formulas that MPFR has no function for.
class Big {
 public:
  Big(double value = 0);  // NOLINT(google-explicit-constructor): formulas mix it with constants.
  Big(const Big& other);
  Big& operator=(const Big& other);
  ~Big() { mpfr_clear(value_); }

  static Big pi();

  mpfr_srcptr get() const { return value_; }
  Real to_real() const;

  friend Big operator+(const Big& a, const Big& b) { return combine(mpfr_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return combine(mpfr_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return combine(mpfr_mul, a, b); }
  friend Big operator/(const Big& a, const Big& b) { return combine(mpfr_div, a, b); }
  friend Big operator%(const Big& a, const Big& b) { return combine(mpfr_fmod, a, b); }
  Big root() const;

 private:
  static Big combine(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Big& a,
                     const Big& b);

  mpfr_t value_;
};

// `compute` stores a result with the rounding that it is given, and returns MPFR's ternary value.
Real round_to_odd(const std::function<int(mpfr_ptr, mpfr_rnd_t)>& compute);

PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t));
PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t));
PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t));
PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t));
PreciseRoutine precise(Big (*formula)(const Arguments&));

// For a function with two results.
PreciseRoutine both(PreciseRoutine first, PreciseRoutine second);

}  // namespace clproof::builtins
