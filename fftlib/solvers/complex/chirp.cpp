#include "solvers/complex/chirp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "codegen/lanes.hpp"
#include "codegen/twiddles.hpp"
#include "numbers/chirps.hpp"
#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"

namespace clproof::fft {
namespace {

// The formula's filter has taps in the gap, which add to the rounding errors. From here on that is below 2%.
constexpr std::size_t kLeastLengthForFormula = std::size_t{1} << 16;

Complex chirp(Kernel& kernel, const Lines& lines, const Index& n) {
  const Table table = complex_table(fmt::format("chirp of {}", lines.length), lines.precision, lines.length,
                                    [=](std::size_t first, std::span<HostComplex> values) {
                                      fill_with_chirp(lines.length, lines.precision, first, values);
                                    });
  return directed(kernel.table(table).read(n), lines.direction);
}

ChirpFilter filter_of(const Lines& lines, std::size_t padded) {
  return {lines.length, lines.inputs(), lines.outputs(), padded, lines.direction, lines.precision};
}

// With zeros in the gap.
std::vector<HostComplex> spectrum_by_transform(const ChirpFilter& filter) {
  std::vector<HostComplex> taps(filter.padded);
  const std::span first_taps = std::span(taps).first(std::max(filter.inputs, filter.outputs));
  fill_with_chirp(filter.length, filter.precision, 0, first_taps);
  if (filter.direction == Direction::kForward) {
    for (HostComplex& tap : first_taps) tap = conj(tap);
  }
  const std::vector<HostComplex> mirrored(taps.begin() + 1,
                                          taps.begin() + static_cast<std::ptrdiff_t>(filter.inputs));
  std::ranges::fill(first_taps.subspan(filter.outputs), HostComplex{});
  std::ranges::copy(mirrored, taps.rbegin());
  return filter_spectrum(std::move(taps), filter.precision);
}

}  // namespace

std::size_t least_padded_length(const Lines& lines) {
  // With I inputs and O outputs, k - n takes the I + O - 1 values from 1 - I to O - 1. They need places of
  // their own modulo M. But c is even, so if I = O the two extremes have one value, and may share a place.
  return lines.inputs() + lines.outputs() - (lines.inputs() == lines.outputs() ? 2 : 1);
}

std::vector<std::size_t> padded_lengths(const Lines& lines) {
  const std::size_t least = least_padded_length(lines);
  const std::size_t power_of_two = std::bit_ceil(least);
  std::vector<std::size_t> lengths = smooth_numbers(least, power_of_two - 1, 7);
  // Whole vectors and sub-groups need factors of two.
  std::erase_if(lengths, [&](std::size_t n) { return n % (least < 4096 ? 4 : 256) != 0; });
  // From here on, a wide gap adds under 1% to the length, and saves most of the time to make the filter.
  if (lines.length >= 8 * kLeastLengthForFormula && filter_of(lines, power_of_two).has_wide_gap())
    std::erase_if(lengths, [&](std::size_t n) { return !filter_of(lines, n).has_wide_gap(); });
  lengths.resize(std::min<std::size_t>(lengths.size(), 5));
  lengths.push_back(power_of_two);
  return lengths;
}

Load chirped(const Lines& lines, const Load& load) {
  return parting_lanes_at(lines.inputs(), [=](Kernel& kernel, const Point& point) {
    const Condition exists = point.index < lines.inputs();
    if (exists.never()) return Complex{};
    const std::vector<Complex> factors = kernel.values_if(exists, [&] {
      return std::vector{load(kernel, point), chirp(kernel, lines, point.index)};
    });
    return factors[0] * factors[1];
  });
}

Store chirped(const Lines& lines, const Store& store) {
  return parting_lanes_at(lines.outputs(), [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(point.index < lines.outputs(),
                [&] { store(kernel, point, value * chirp(kernel, lines, point.index)); });
  });
}

Table chirp_filter(const Lines& lines, std::size_t padded, std::size_t rows) {
  const std::string key =
      fmt::format("Bluestein's filter from {} to {} in {}, {} rows, direction {}", lines.inputs(),
                  lines.outputs(), padded, rows, static_cast<int>(lines.direction));
  const ChirpFilter filter = filter_of(lines, padded);
  const std::size_t width = padded / rows;
  if (lines.length < kLeastLengthForFormula || !filter.has_formula()) {
    return complex_table(key, lines.precision, padded, [=] {
      const std::vector<HostComplex> spectrum = spectrum_by_transform(filter);
      std::vector<HostComplex> by_row(padded);
      for (std::size_t k = 0; k < padded; ++k) by_row[k % rows * width + k / rows] = spectrum[k];
      return by_row;
    });
  }
  return complex_table(key, lines.precision, padded, width, [=]() -> TableFill {
    return [width, fill = filter.spectrum_in_rows(rows)](std::size_t first, std::span<HostComplex> values) {
      fill(first / width, values);
    };
  });
}

}  // namespace clproof::fft
