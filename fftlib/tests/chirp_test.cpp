#include "solvers/complex/chirp.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "cases/random.hpp"
#include "numbers/chirps.hpp"
#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"

namespace clproof::fft {
namespace {

double distance(const HostComplex& a, const HostComplex& b) {
  return std::hypot((a.re - b.re).high, (a.im - b.im).high);
}

TEST(Chirp, HasBitsToSpareAfterManySteps) {
  constexpr std::size_t kLength = 5'000'000'029;
  constexpr std::size_t kFirst = kLength - 2500;
  for (const auto& [precision, limit] :
       {std::pair{Precision::kSingle, 0x1p-33}, {Precision::kDouble, 0x1p-60}}) {
    std::vector<HostComplex> values(2500);
    fill_with_chirp(kLength, precision, kFirst, values);
    for (std::size_t n = kFirst; n < kLength; ++n)
      ASSERT_LT(distance(values[n - kFirst], unit_root(multiply_mod(n, n, 2 * kLength), 2 * kLength)), limit)
          << n;
  }
}

// The largest error of a tap that the convolution uses, in the filter whose spectrum the formula gives.
double worst_tap(const ChirpFilter& filter, std::size_t step) {
  std::vector<HostComplex> spectrum(filter.padded);
  for (std::size_t first = 0; first < step; ++first) {
    std::vector<HostComplex> row((filter.padded - first + step - 1) / step);
    filter.fill_with_spectrum(first, step, row);
    for (std::size_t j = 0; j < row.size(); ++j) spectrum[first + j * step] = row[j];
  }
  // A second forward transform reverses the taps.
  const std::vector<HostComplex> reversed = filter_spectrum(spectrum, Precision::kDouble);
  const auto error_at = [&](std::size_t n, std::size_t place) {
    return distance(reversed[place % filter.padded] * HostComplex{static_cast<double>(filter.padded)},
                    conj(unit_root(n * n, 2 * filter.length, filter.direction)));
  };
  double worst = 0;
  for (std::size_t n = 0; n < filter.inputs; ++n) worst = std::max(worst, error_at(n, n));
  for (std::size_t n = 0; n < filter.outputs; ++n) worst = std::max(worst, error_at(n, filter.padded - n));
  return worst;
}

TEST(ChirpFilter, IsRightByItsFormulaDownToTheNarrowestGap) {
  Random random(1, "chirp filters");
  for (int draw = 0; draw < 24; ++draw) {
    const bool is_single = draw % 2 == 0;
    ChirpFilter filter{.padded = std::size_t{512} << random.below(3),
                       .direction = draw % 4 < 2 ? Direction::kForward : Direction::kBackward,
                       .precision = is_single ? Precision::kSingle : Precision::kDouble};
    for (filter.length = filter.padded; filter.inputs == 0 || !filter.has_formula();) {
      --filter.length;
      filter.inputs = draw % 3 == 1 ? filter.length / 2 + 1 : filter.length;
      filter.outputs = draw % 3 == 2 ? filter.length / 2 + 1 : filter.length;
    }
    EXPECT_LT(worst_tap(filter, random.between(1, 9)), is_single ? 0x1p-28 : 0x1p-52) << draw;
    filter.inputs = filter.outputs = filter.length = filter.padded / 2;
    EXPECT_FALSE(filter.has_formula());
    EXPECT_GT(worst_tap(filter, 1), 0.1) << draw;
  }
}

TEST(ChirpFilter, OfALongLineIsStoredRowByRow) {
  constexpr std::size_t kRows = 96;
  constexpr std::size_t kWidth = 1536;
  const Lines lines{.length = 65539, .direction = Direction::kBackward};
  const ChirpFilter filter{lines.length,   lines.length,    lines.length,
                           kRows * kWidth, lines.direction, lines.precision};
  std::vector<HostComplex> spectrum(filter.padded);
  filter.fill_with_spectrum(0, 1, spectrum);
  const std::vector<std::byte> table = chirp_filter(lines, filter.padded, kRows).contents();
  for (std::size_t k = 0; k < filter.padded; ++k) {
    ComplexOf<float> stored;
    std::memcpy(static_cast<void*>(&stored), &table.at((k % kRows * kWidth + k / kRows) * sizeof stored),
                sizeof stored);
    ASSERT_LT(distance({stored.re, stored.im}, spectrum[k]), 0x1p-31) << k;  // values are about 2^-9
  }
}

TEST(ChirpFilter, OfAVeryLongLineComesInPieces) {
  const Lines lines{.length = 600011};
  const Table table = chirp_filter(lines, std::size_t{5} << 18, 1280);
  std::vector<std::size_t> sizes;
  table.write([&](std::span<const std::byte> piece) { sizes.push_back(piece.size()); });
  EXPECT_EQ(sizes, (std::vector<std::size_t>{8 << 20, 2 << 20}));
}

}  // namespace
}  // namespace clproof::fft
