#include "judge/precise.hpp"

#include <cmath>

namespace clproof::builtins {
namespace {

constexpr mpfr_prec_t kBigBits = 320;
constexpr mpfr_prec_t kOddBits = 64;

// Far beyond every type, yet within a Real: larger and smaller results are judged alike.
constexpr int kFarExponent = 16000;

// MPFR keeps constants for each thread, and frees them only when asked.
void free_caches_with_thread() {
  struct Cleaner {
    ~Cleaner() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const Cleaner cleaner;
}

}  // namespace

Big::Big(double value) {
  free_caches_with_thread();
  mpfr_init2(value_, kBigBits);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

Big::Big(const Big& other) : Big() {
  *this = other;
}

Big& Big::operator=(const Big& other) {
  if (this != &other) mpfr_set(value_, other.value_, MPFR_RNDN);
  return *this;
}

Big Big::pi() {
  Big result;
  mpfr_const_pi(result.value_, MPFR_RNDN);
  return result;
}

Big Big::root() const {
  Big result;
  mpfr_sqrt(result.value_, value_, MPFR_RNDN);
  return result;
}

Big Big::combine(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Big& a,
                 const Big& b) {
  Big result;
  operation(result.value_, a.value_, b.value_, MPFR_RNDN);
  return result;
}

Real Big::to_real() const {
  return round_to_odd(
      [&](mpfr_ptr result, mpfr_rnd_t rounding) { return mpfr_set(result, value_, rounding); });
}

Real round_to_odd(const std::function<int(mpfr_ptr, mpfr_rnd_t)>& compute) {
  MPFR_DECL_INIT(result, kOddBits);
  const bool inexact = compute(result, MPFR_RNDZ) != 0;
  const Real sign = mpfr_signbit(result) ? -1 : 1;
  if (mpfr_zero_p(result)) return inexact ? std::ldexp(sign, -kFarExponent) : sign * 0;
  if (mpfr_regular_p(result)) {
    const mpfr_exp_t exponent = mpfr_get_exp(result);
    if (std::abs(exponent) > kFarExponent)
      return std::ldexp(sign, exponent < 0 ? -kFarExponent : kFarExponent);
    if (inexact && mpfr_min_prec(result) < kOddBits) (sign < 0 ? mpfr_nextbelow : mpfr_nextabove)(result);
  }
  return mpfr_get_ld(result, MPFR_RNDN);
}

PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](const Arithmetic&, const Arguments& x) {
    return Values{
        round_to_odd([&](mpfr_ptr r, mpfr_rnd_t mode) { return function(r, Big(x[0]).get(), mode); })};
  };
}

PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](const Arithmetic&, const Arguments& x) {
    return Values{round_to_odd(
        [&](mpfr_ptr r, mpfr_rnd_t mode) { return function(r, Big(x[0]).get(), Big(x[1]).get(), mode); })};
  };
}

PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t)) {
  return [=](const Arithmetic&, const Arguments& x) {
    return Values{round_to_odd(
        [&](mpfr_ptr r, mpfr_rnd_t mode) { return function(r, Big(x[0]).get(), std::lround(x[1]), mode); })};
  };
}

PreciseRoutine precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [=](const Arithmetic&, const Arguments& x) {
    return Values{round_to_odd([&](mpfr_ptr r, mpfr_rnd_t mode) {
      return function(r, Big(x[0]).get(), Big(x[1]).get(), Big(x[2]).get(), mode);
    })};
  };
}

PreciseRoutine precise(Big (*formula)(const Arguments&)) {
  return [=](const Arithmetic&, const Arguments& x) { return Values{formula(x).to_real()}; };
}

PreciseRoutine both(PreciseRoutine first, PreciseRoutine second) {
  return [first = std::move(first), second = std::move(second)](const Arithmetic& arithmetic,
                                                                const Arguments& x) {
    return Values{first(arithmetic, x)[0], second(arithmetic, x)[0]};
  };
}

}  // namespace clproof::builtins
