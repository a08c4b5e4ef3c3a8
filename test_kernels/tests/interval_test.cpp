#include "numbers/interval.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>

#include "cases/random.hpp"
#include "numbers/lane.hpp"

namespace clproof::kernels {
namespace {

// The operands are volatile, so that the compiler cannot move the arithmetic past the change of mode.
template <class Real>
std::array<Real, 2> unfused_and_fused(int mode, const volatile Real& a, const volatile Real& b,
                                      const volatile Real& c) {
  std::fesetround(mode);
  const volatile Real product = a * b;
  const volatile Real unfused = product + c;
  const volatile Real fused = std::fma(a, b, c);
  std::fesetround(FE_TONEAREST);
  return {unfused, fused};
}

template <class Real>
void expect_sound(Scalar scalar) {
  const Arithmetic arithmetic(scalar, {});
  Random random(1, "intervals");
  for (int round = 0; round < 2000; ++round) {
    const auto a = random.signed_unit<Real>();
    const auto b = random.signed_unit<Real>() * 100;
    const Real c = std::copysign(random.signed_unit<Real>(), a * b);
    const Interval result =
        arithmetic.add(arithmetic.multiply(real_lane(a).real, real_lane(b).real), real_lane(c).real);
    EXPECT_LE(result.high - result.low, 4 * std::numeric_limits<Real>::epsilon() * std::abs(result.low));
    for (const int mode : {FE_TONEAREST, FE_TOWARDZERO}) {
      for (const Real got : unfused_and_fused<Real>(mode, a, b, c))
        ASSERT_TRUE(got >= result.low && got <= result.high) << a << " * " << b << " + " << c;
    }
  }
}

TEST(Interval, HoldsASumOfProductsInAnyRoundingFusedOrNot) {
  expect_sound<float>(kFloat);
  expect_sound<double>(kDouble);
}

TEST(Interval, IsAPointWhereNothingRounds) {
  const Arithmetic arithmetic(kHalf, {});
  EXPECT_TRUE(arithmetic.multiply(arithmetic.of(45), arithmetic.of(45)).is_exact());
  EXPECT_FALSE(arithmetic.multiply(arithmetic.of(47), arithmetic.of(47)).is_exact());
}

TEST(Interval, UnderReorderingTakesOnlyWhatIsExactInAnyOrder) {
  const Arithmetic arithmetic(kFloat, {.may_reorder = true});
  const Interval large = arithmetic.of(1 << 23);
  EXPECT_TRUE(arithmetic.add(arithmetic.of(3), arithmetic.of(-4)).is_exact());
  EXPECT_THROW(arithmetic.add(arithmetic.add(large, negated(large)), arithmetic.add(large, negated(large))),
               Undefined);
}

}  // namespace
}  // namespace clproof::kernels
