#include <gmock/gmock.h>

#include "cases/random.hpp"
#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"
#include "numbers/roots.hpp"

namespace clproof::fft {
namespace {

using ::testing::ElementsAre;

double distance(const HostComplex& a, const HostComplex& b) {
  return std::hypot((a.re - b.re).high, (a.im - b.im).high);
}

TEST(DoubleDouble, KeepsTwiceTheBits) {
  EXPECT_EQ((DoubleDouble(1) + 0x1p-90 - 1).high, 0x1p-90);
  EXPECT_EQ(DoubleDouble(1 + 0x1p-40) * (1 + 0x1p-40), DoubleDouble(1 + 0x1p-39, 0x1p-80));
  EXPECT_EQ(DoubleDouble(1) / 3, DoubleDouble(0x1.5555555555555p-2, 0x1.5555555555555p-56));
  EXPECT_LT(abs(sqrt(DoubleDouble(2)) - kRootOf2).high, 0x1p-103);
  EXPECT_EQ(DoubleDouble::of_integer((std::uint64_t{1} << 60) - 1), DoubleDouble(0x1p60, -1));
  EXPECT_EQ(DoubleDouble(0) * 1e308, DoubleDouble(0));
}

TEST(UnitRoot, AgreesWithMpmath) {
  struct Known {
    std::uint64_t k;
    std::uint64_t n;
    HostComplex root;
  };
  for (const Known& known : std::vector<Known>{
           {1,
            7,
            {{0x1.3f3a0e28bedd1p-1, 0x1.b2fbc2cf229dcp-55}, {-0x1.904c37505de4bp-1, -0x1.766b339d009ffp-58}}},
           {1,
            2049,
            {{0x1.ffff623d94dfep-1, 0x1.ee9fbde7c29d1p-55}, {-0x1.91ed4e4d548f2p-9, 0x1.0e1fa2a32ad6fp-63}}},
           {255,
            2047,
            {{0x1.6b027d0a40408p-1, 0x1.d13fa5eaa5debp-56}, {-0x1.6910a49f77675p-1, -0x1.0137319438042p-56}}},
           {600001,
            1000003,
            {{-0x1.9e37dcdc8f8bfp-1, -0x1.4ea61e27fac93p-57},
             {0x1.2cf1a7d3dda41p-1, -0x1.f14e59bc6e052p-55}}},
           {3,
            36028797018963973,
            {{0x1.0000000000000p+0, -0x1.634e462f60e98p-103},
             {-0x1.2d97c7f3321d1p-51, -0x1.e1ce5684f7075p-105}}}}) {
    const HostComplex root = unit_root(known.k, known.n);
    EXPECT_LT(abs(root.re / known.root.re - 1).high, 0x1p-70) << known.k << " / " << known.n;
    EXPECT_LT(abs(root.im / known.root.im - 1).high, 0x1p-70) << known.k << " / " << known.n;
  }
}

TEST(UnitRoot, AnglesAddAndSymmetriesAreExact) {
  Random random(1, "roots");
  for (int i = 0; i < 5000; ++i) {
    const std::uint64_t n = random.between(1, std::uint64_t{2} << random.below(54));
    const std::uint64_t a = random.below(n);
    const std::uint64_t b = random.below(n);
    ASSERT_LT(distance(unit_root(a, n) * unit_root(b, n), unit_root(a + b, n)), 0x1p-75)
        << a << ", " << b << ", " << n;
    ASSERT_EQ(distance(unit_root(n - a, n), unit_root(a, n, Direction::kBackward)), 0);
  }
  EXPECT_EQ(distance(unit_root(1, 4), {0, -1}), 0);
  EXPECT_EQ(unit_root(3, 8).re, unit_root(3, 8).im);
}

TEST(FilterSpectrum, IsTheScaledTransformBeyondDoublePrecision) {
  Random random(1, "filter");
  for (const std::size_t length : {1, 2, 36, 125, 126, 286, 512}) {
    std::vector<HostComplex> values(length);
    for (HostComplex& value : values) value = {random.signed_unit<double>(), random.signed_unit<double>()};
    const std::vector<HostComplex> spectrum = filter_spectrum(values, Precision::kDouble);
    for (std::size_t k = 0; k < length; ++k) {
      HostComplex sum;
      for (std::size_t n = 0; n < length; ++n) sum = sum + values[n] * unit_root(n * k, length);
      ASSERT_LT(distance(spectrum[k] * HostComplex{static_cast<double>(length)}, sum), 0x1p-68)
          << length << ", " << k;
    }
  }
}

TEST(Factors, AreRight) {
  EXPECT_THAT(prime_factors(2 * 2 * 3 * 1000003UL), ElementsAre(2, 2, 3, 1000003));
  EXPECT_THAT(divisors(36), ElementsAre(1, 2, 3, 4, 6, 9, 12, 18, 36));
  EXPECT_THAT(smooth_numbers(20, 32, 5), ElementsAre(20, 24, 25, 27, 30, 32));
  EXPECT_EQ(primitive_root(191), 19);
  EXPECT_EQ(power_mod(3, (1UL << 61) - 2, (1UL << 61) - 1), 1);
  EXPECT_EQ(multiply_mod(SIZE_MAX - 2, SIZE_MAX - 3, SIZE_MAX), 6);
}

}  // namespace
}  // namespace clproof::fft
