#include "solvers/complex/chirp.hpp"

#include <gmock/gmock.h>

#include <bit>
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

std::vector<HostComplex> spectrum_of(const ChirpFilter& filter, std::size_t rows) {
  const ChirpFilter::RowFill fill = filter.spectrum_in_rows(rows);
  std::vector<HostComplex> spectrum(filter.padded);
  std::vector<HostComplex> row(filter.padded / rows);
  for (std::size_t first = 0; first < rows; ++first) {
    fill(first, row);
    for (std::size_t j = 0; j < row.size(); ++j) spectrum[first + j * rows] = row[j];
  }
  return spectrum;
}

// The largest error of a tap that the convolution uses.
double worst_tap(const ChirpFilter& filter, const std::vector<HostComplex>& spectrum) {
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

// The widest and the narrowest gap that take a patch, one between them, and the narrowest that takes none.
TEST(ChirpFilter, IsRightByItsFormulaWithAnyGap) {
  Random random(1, "chirp filters");
  for (int draw = 0; draw < 24; ++draw) {
    const bool is_single = draw % 2 == 0;
    const std::size_t rows = random.between(1, 9);
    const std::size_t padded = (std::size_t{512} << random.below(3)) / std::bit_floor(rows) * rows;
    const auto filter_of = [&](std::size_t length) {
      return ChirpFilter{length,
                         draw % 3 == 1 ? length / 2 + 1 : length,
                         draw % 3 == 2 ? length / 2 + 1 : length,
                         padded,
                         draw % 4 < 2 ? Direction::kForward : Direction::kBackward,
                         is_single ? Precision::kSingle : Precision::kDouble};
    };
    const std::size_t longest = draw % 3 == 0 ? padded / 2 + 1 : 2 * padded / 3;
    std::size_t unpatched = longest;
    while (!filter_of(unpatched).has_wide_gap()) --unpatched;
    ASSERT_LT(unpatched, longest);
    for (const std::size_t length : {unpatched, unpatched + 1, random.between(unpatched, longest), longest}) {
      const std::vector<HostComplex> spectrum = spectrum_of(filter_of(length), rows);
      EXPECT_LT(worst_tap(filter_of(length), spectrum), is_single ? 0x1p-28 : 0x1p-52)
          << draw << " " << length;
      EXPECT_GT(worst_tap(filter_of(length - 1), spectrum), 0.1) << draw;
    }
  }
}

TEST(ChirpFilter, IsRightWhereItsPatchIsLongerThanARow) {
  for (const auto& [precision, limit] :
       {std::pair{Precision::kSingle, 0x1p-28}, {Precision::kDouble, 0x1p-52}}) {
    const ChirpFilter filter{65537, 65537, 65537, 131072, Direction::kForward, precision};
    EXPECT_LT(worst_tap(filter, spectrum_of(filter, 512)), limit);
  }
}

TEST(ChirpFilter, OfALongLineIsStoredRowByRow) {
  constexpr std::size_t kRows = 96;
  constexpr std::size_t kWidth = 1536;
  const Lines lines{.length = 65539, .direction = Direction::kBackward};
  const ChirpFilter filter{lines.length,   lines.length,    lines.length,
                           kRows * kWidth, lines.direction, lines.precision};
  const std::vector<HostComplex> spectrum = spectrum_of(filter, 1);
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
