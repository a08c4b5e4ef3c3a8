#include <span>

#include "judge/pair_math.hpp"
#include "judge/precise.hpp"

namespace clproof::builtins {
namespace {

// Enough for the last part of the last row.
constexpr mpfr_prec_t kBits = PairTables::kExponents + 64 * PairTables::kParts;

class LongNumber {
 public:
  LongNumber() { mpfr_init2(value_, kBits); }
  ~LongNumber() { mpfr_clear(value_); }
  LongNumber(const LongNumber&) = delete;
  LongNumber& operator=(const LongNumber&) = delete;

  mpfr_ptr get() { return value_; }

  // Uses the number up.
  void split(std::span<double> parts) {
    for (double& part : parts) {
      part = mpfr_get_d(value_, MPFR_RNDN);
      mpfr_sub_d(value_, value_, part, MPFR_RNDN);
    }
  }

 private:
  mpfr_t value_;
};

PairTables make_tables() {
  constexpr int kPrecision = facts_of(Type::kDouble).precision;
  PairTables tables{};
  LongNumber per_pi;
  mpfr_const_pi(per_pi.get(), MPFR_RNDN);
  mpfr_ui_div(per_pi.get(), 1, per_pi.get(), MPFR_RNDN);
  LongNumber number;
  for (int exponent = 0; exponent < PairTables::kExponents; ++exponent) {
    mpfr_mul_2si(number.get(), per_pi.get(), exponent - kPrecision, MPFR_RNDN);
    mpfr_frac(number.get(), number.get(), MPFR_RNDN);
    mpfr_mul_2si(number.get(), number.get(), kPrecision, MPFR_RNDN);
    number.split(tables.half_turns[exponent]);
  }
  for (std::size_t k = 0; k < std::size(tables.arctangents); ++k) {
    mpfr_set_d(number.get(), static_cast<double>(k) / 4, MPFR_RNDN);
    mpfr_atan(number.get(), number.get(), MPFR_RNDN);
    number.split(tables.arctangents[k]);
  }
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  return tables;
}

}  // namespace

const PairTables& pair_tables() {
  static const PairTables kTables = make_tables();
  return kTables;
}

}  // namespace clproof::builtins
