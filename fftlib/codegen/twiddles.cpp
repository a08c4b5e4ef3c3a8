#include "codegen/twiddles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kLongestDirectTable = 4096;

template <class T>
std::vector<std::byte> bytes_of(const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

template <class T>
std::vector<std::byte> rounded(const std::vector<HostComplex>& values) {
  return bytes_of(std::vector<std::complex<T>>(values.begin(), values.end()));
}

}  // namespace

HostComplex unit_root(std::uint64_t k, std::uint64_t n, Direction direction) {
  // The angle is reduced to the first octant in integers, where nothing is lost.
  const std::uint64_t quarters = checked_mul(k % n, 4);
  const std::uint64_t within = quarters % n;
  const bool mirrored = 2 * within > n;
  const long double angle = std::numbers::pi_v<long double> / 2 *
                            static_cast<long double>(mirrored ? n - within : within) /
                            static_cast<long double>(n);
  const long double cosine = std::cos(angle);
  const long double sine = 2 * within == n ? cosine : std::sin(angle);
  HostComplex root = mirrored ? HostComplex(sine, cosine) : HostComplex(cosine, sine);
  for (std::uint64_t turn = 0; turn < quarters / n; ++turn) root = {-root.imag(), root.real()};
  return direction == Direction::kForward ? std::conj(root) : root;
}

Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<std::vector<HostComplex>()> values) {
  return {fmt::format("{}, {}-byte parts", key, scalar_bytes(precision)),
          checked_mul(count, 2 * scalar_bytes(precision)), [precision, values = std::move(values)] {
            return precision == Precision::kSingle ? rounded<float>(values()) : rounded<double>(values());
          }};
}

Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<HostComplex(std::size_t)> value_at) {
  return complex_table(key, precision, count, [count, value_at = std::move(value_at)] {
    std::vector<HostComplex> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = value_at(i);
    return values;
  });
}

Table index_table(const std::string& key, std::size_t count,
                  std::function<std::vector<std::uint32_t>()> values) {
  return {key, checked_mul(count, sizeof(std::uint32_t)),
          [values = std::move(values)] { return bytes_of(values()); }};
}

Complex twiddle(Kernel& kernel, const Index& k, std::uint64_t n, Direction direction, std::uint64_t count) {
  if (k.is_constant()) return Complex{1, 0} * unit_root(k.most(), n, direction);
  if (count == 0) count = n;
  const auto roots = [&](std::uint64_t step, std::size_t entries, long double less) {
    return kernel.table(complex_table(
        fmt::format("{} roots of {} in steps of {} less {}", entries, n, step, less), kernel.precision(),
        entries, [=](std::size_t i) { return unit_root(i * step, n) - less; }));
  };
  if (count <= kLongestDirectTable) return directed(roots(1, count, 0).read(k), direction);

  // The fine table holds its roots less 1: these are small, so the product adds hardly any error.
  const std::uint64_t step = std::uint64_t{1} << (std::bit_width(count) / 2);
  const Complex coarse = roots(step, ceil_div(count, step), 0).read(k / step);
  const Complex fine = roots(1, step, 1).read(k % step);
  return directed(coarse + coarse * fine, direction);
}

// Tables have a column for each line, so that neighbours read neighbouring entries.
Complex CrossTwiddles::operator()(Kernel& kernel, const Index& line, const Index& index) const {
  const std::size_t entries = table_bytes / (2 * scalar_bytes(kernel.precision()));
  const auto products = [&](std::size_t rows, std::size_t row_step, std::size_t columns, long double less) {
    return kernel.table(complex_table(
        fmt::format("{} by {} roots of {}, rows in steps of {}, less {}", rows, columns, n, row_step, less),
        kernel.precision(), rows * columns, [=, order = n](std::size_t i) {
          return unit_root(i / columns * row_step * (i % columns), order) - less;
        }));
  };

  // A butterfly's points are a variable plus constants, and share the root of the variable.
  const Index variable = index - index.constant_part();
  const std::size_t step = variable.most() + 1;
  const auto constant = static_cast<std::size_t>(index.constant_part());
  if (index.constant_part() >= 0 && constant % step == 0 &&
      step + ceil_div(length, step) <= entries / lines) {
    const Complex shared =
        step == 1 ? Complex{1, 0} : products(step, 1, lines, 0).read(variable * lines + line);
    if (constant == 0) return directed(shared, direction);
    const Complex own = products(ceil_div(length, step), step, lines, 0).read(line + constant / step * lines);
    return directed(shared * own, direction);
  }

  // Otherwise a few neighbouring lines share one root, and each adds a small angle to it.
  std::size_t near = std::bit_floor(std::clamp<std::size_t>(entries / length, 1, 16));
  if (lines < 8 * near) near = 1;
  const std::size_t most = (lines - 1) / near * (length - 1);
  const Index far = line / near;
  Complex shared = n % near == 0 ? twiddle(kernel, far * index, n / near, direction, most + 1)
                                 : twiddle(kernel, far * index * near, n, direction, most * near + 1);
  if (near == 1) return shared;
  const Index column = line % near;
  return shared + shared * directed(products(length, 1, near, 1).read(index * near + column), direction);
}

}  // namespace clproof::fft
