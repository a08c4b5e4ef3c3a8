#include "solvers/complex/chirp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "codegen/twiddles.hpp"
#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"

namespace clproof::fft {
namespace {

HostComplex chirp_at(std::size_t n, std::size_t length, Direction direction) {
  return unit_root(multiply_mod(n, n, 2 * length), 2 * length, direction);
}

Complex chirp(Kernel& kernel, const Lines& lines, const Index& n) {
  const Table table = complex_table(
      fmt::format("chirp of {}", lines.length), lines.precision, lines.length,
      [length = lines.length](std::size_t i) { return chirp_at(i, length, Direction::kForward); });
  return directed(kernel.table(table).read(n), lines.direction);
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
  lengths.resize(std::min<std::size_t>(lengths.size(), 5));
  lengths.push_back(power_of_two);
  return lengths;
}

Load chirped(const Lines& lines, const Load& load) {
  return [=](Kernel& kernel, const Point& point) {
    const Condition exists = point.index < lines.inputs();
    if (exists.never()) return Complex{};
    const std::vector<Complex> factors = kernel.values_if(exists, [&] {
      return std::vector{load(kernel, point), chirp(kernel, lines, point.index)};
    });
    return factors[0] * factors[1];
  };
}

Store chirped(const Lines& lines, const Store& store) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(point.index < lines.outputs(),
                [&] { store(kernel, point, value * chirp(kernel, lines, point.index)); });
  };
}

Table chirp_filter(const Lines& lines, std::size_t padded, std::size_t rows) {
  const std::string key =
      fmt::format("Bluestein's filter from {} to {} in {}, {} rows, direction {}", lines.inputs(),
                  lines.outputs(), padded, rows, static_cast<int>(lines.direction));
  return complex_table(key, lines.precision, padded, [=] {
    std::vector<HostComplex> filter(padded);
    for (std::size_t n = 0; n < lines.length; ++n) {
      const HostComplex value = conj(chirp_at(n, lines.length, lines.direction));
      if (n < lines.outputs()) filter[n] = value;
      if (n < lines.inputs()) filter[(padded - n) % padded] = value;
    }
    filter = filter_spectrum(std::move(filter), lines.precision);
    std::vector<HostComplex> by_row(padded);
    for (std::size_t k = 0; k < padded; ++k) by_row[k % rows * (padded / rows) + k / rows] = filter[k];
    return by_row;
  });
}

}  // namespace clproof::fft
