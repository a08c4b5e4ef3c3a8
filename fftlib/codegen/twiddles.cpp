#include "codegen/twiddles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kLongestDirectTable = 4096;
constexpr std::size_t kStretch = 2048;

template <class T>
void write_rounded(std::size_t count, std::size_t stretch, const std::function<TableFill()>& make_fill,
                   const Table::Sink& sink) {
  const TableFill fill = make_fill();
  constexpr std::size_t kPiece = (std::size_t{8} << 20) / sizeof(ComplexOf<T>);
  std::vector<ComplexOf<T>> piece;
  piece.reserve(std::min(count, kPiece));
  std::vector<HostComplex> values;
  for (std::size_t first = 0; first < count; first += stretch) {
    values.resize(std::min(stretch, count - first));
    fill(first, values);
    piece.resize(piece.size() + values.size());
    std::ranges::transform(
        values, std::span(piece).last(values.size()).begin(), [](const HostComplex& value) {
          return ComplexOf<T>{static_cast<T>(value.re.high), static_cast<T>(value.im.high)};
        });
    if (piece.size() < kPiece && first + stretch < count) continue;
    sink(std::as_bytes(std::span(piece)));
    piece.clear();
  }
}

}  // namespace

Table complex_table(const std::string& key, Precision precision, std::size_t count, std::size_t stretch,
                    std::function<TableFill()> make_fill) {
  const auto write = precision == Precision::kSingle ? write_rounded<float> : write_rounded<double>;
  return {fmt::format("{}, {}-byte parts", key, scalar_bytes(precision)),
          checked_mul(count, complex_bytes(precision)),
          std::bind_front(write, count, stretch, std::move(make_fill))};
}

Table complex_table(const std::string& key, Precision precision, std::size_t count, TableFill fill) {
  return complex_table(key, precision, count, kStretch, [fill = std::move(fill)] { return fill; });
}

Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<HostComplex(std::size_t)> value_at) {
  return complex_table(key, precision, count,
                       [value_at = std::move(value_at)](std::size_t first, std::span<HostComplex> values) {
                         for (HostComplex& value : values) value = value_at(first++);
                       });
}

Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<std::vector<HostComplex>()> values) {
  return complex_table(key, precision, count, kStretch, [values = std::move(values)]() -> TableFill {
    return [all = values()](std::size_t first, std::span<HostComplex> stretch) {
      std::copy_n(&all[first], stretch.size(), stretch.begin());
    };
  });
}

Table index_table(const std::string& key, std::size_t count,
                  std::function<std::vector<std::uint32_t>()> values) {
  return {key, checked_mul(count, sizeof(std::uint32_t)),
          [values = std::move(values)](const Table::Sink& sink) {
            const std::vector<std::uint32_t> all = values();
            sink(std::as_bytes(std::span(all)));
          }};
}

Complex twiddle(Kernel& kernel, const Index& k, std::uint64_t n, Direction direction, std::uint64_t count) {
  if (k.is_constant()) return Complex{1, 0} * unit_root(k.most(), n, direction);
  if (count == 0) count = n;
  const auto roots = [&](std::uint64_t step, std::size_t entries, double less) {
    return kernel.table(complex_table(
        fmt::format("{} roots of {} in steps of {} less {}", entries, n, step, less), kernel.precision(),
        entries, [=](std::size_t i) { return unit_root(i * step, n) - HostComplex{less}; }));
  };
  if (count <= kLongestDirectTable) return directed(roots(1, count, 0).read(k), direction);

  // With k = a * step + b, w^k = w^(a * step) + w^(a * step) * (w^b - 1). The second table holds w^b - 1,
  // which is at most 2 pi step / n in size. The product's rounding errors shrink by that factor, so the
  // result has about those of one table entry and one sum. (Singleton, "On computing the fast Fourier
  // transform", 1967, uses the same form for a recurrence; here nothing accumulates, since every root is one
  // step from a table.)
  const std::uint64_t step = std::uint64_t{1} << (std::bit_width(count) / 2);
  const Complex coarse = roots(step, ceil_div(count, step), 0).read(k / step);
  const Complex fine = roots(1, step, 1).read(k % step);
  return directed(coarse + coarse * fine, direction);
}

// Tables have a column for each line, so that neighbours read neighbouring entries.
Complex CrossTwiddles::operator()(Kernel& kernel, const Index& line, const Index& index) const {
  const std::size_t entries = table_bytes / (2 * scalar_bytes(kernel.precision()));
  const auto products = [&](std::size_t rows, std::size_t row_step, std::size_t columns, double less) {
    return kernel.table(complex_table(
        fmt::format("{} by {} roots of {}, rows in steps of {}, less {}", rows, columns, n, row_step, less),
        kernel.precision(), rows * columns, [=, order = n](std::size_t i) {
          return unit_root(i / columns * row_step * (i % columns), order) - HostComplex{less};
        }));
  };

  // A butterfly's points are a variable v plus constants c, and w^(line * (v + c)) = w^(line * v) * w^(line *
  // c). So its points share one entry of the first table, and the second has a row for each constant.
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

  // Otherwise line = far * near + column. Neighbouring lines share w^(far * near * index), and each turns it
  // by the small angle of w^(column * index), in the form that twiddle() derives.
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
