#include "numbers/chirps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

#include "numbers/factors.hpp"
#include "numbers/host_fft.hpp"

// A chirp that fades out within the gap has a spectrum in closed form, so the filter needs no transform.
//
// Let N be the length and M the padded one. The function G(f) = sqrt(i N) exp(-pi i N f^2) W(N f) has the
// inverse Fourier transform g(t) = exp(pi i t^2 / N) V(t), where V is the window W convolved with a Gaussian
// of the imaginary variance N / (2 pi i). Let each edge of W be erfc(u / s) / 2 at a distance u outside it.
// Variances add, so those of V are erfc(u / sqrt(s^2 - i N / pi)) / 2. They are steepest for s^2 = N / pi,
// and then within exp(-pi u^2 / (2 N)) of 0 or 1.
//
// Poisson's summation formula says that the sums of g(n + j M) over all j have the spectrum
// S[k] = 1 / M * (sum of G(k / M + m) over all m). With each edge a margin beyond the last tap that is used,
// and a gap of two margins, those sums are the filter.
//
// Where the gap is narrower, the upper edge moves down until it meets the lower one of the next period. There
// the sum is h(n) V(n) + h(n - M) (1 - V(n)) in place of the tap h(n), which lacks the patch
//
//   (h(n) - h(n - M)) (1 - V(n)).
//
// That has at most two margins of taps. A row of its spectrum takes a pass over them, and a transform of the
// row's length.
namespace clproof::fft {
namespace {

using Signed = std::int64_t;

// The function exp(-2 pi i factor x^2 / period).
struct Chirp {
  std::uint64_t factor;
  std::uint64_t period;

  HostComplex at_product(Signed a, Signed b) const {
    const std::size_t product = multiply_mod(std::abs(a), std::abs(b), period);
    return unit_root(multiply_mod(product, factor, period), period,
                     (a < 0) == (b < 0) ? Direction::kForward : Direction::kBackward);
  }

  // Calls take(j, scale times the value at first + j * step) for each j below `count`. The ratio of
  // neighbours changes by a constant factor. Errors grow with the square of j, so each run starts afresh:
  // that leaves 2^-34 of a double, and 2^-61 of unit_root()'s 2^-70.
  template <class T, class Take>
  void walk(const HostComplex& scale, Signed first, Signed step, std::size_t count, const Take& take) const {
    constexpr std::size_t kRun = std::is_same_v<T, double> ? 1024 : 32;
    const ComplexOf<T> growth = rounded_to<T>(at_product(2 * step, step));
    for (std::size_t start = 0; start < count; start += kRun) {
      const Signed x = first + static_cast<Signed>(start) * step;
      ComplexOf<T> value = rounded_to<T>(scale * at_product(x, x));
      ComplexOf<T> ratio = rounded_to<T>(at_product(2 * x + step, step));
      for (std::size_t j = start; j < std::min(count, start + kRun); ++j) {
        take(j, value);
        value = value * ratio;
        ratio = ratio * growth;
      }
    }
  }
};

// From an edge of the window to where the filter is exact, to 4 bits more than the precision has.
Signed margin_of(const ChirpFilter& filter) {
  const double bits = 4 + (filter.precision == Precision::kSingle ? 24 : 53);
  const auto length = static_cast<double>(filter.length);
  return static_cast<Signed>(std::sqrt(2 * bits * std::numbers::ln2 * length / std::numbers::pi)) + 1;
}

// The outputs whose taps lie a margin inside the window. In a short filter that may be less than none.
Signed outputs_in_window(const ChirpFilter& filter) {
  const Signed room = static_cast<Signed>(filter.padded + 2 - filter.inputs) - 2 * margin_of(filter);
  return std::min(static_cast<Signed>(filter.outputs), room);
}

// W at t = N x / M. Its edges are kept as multiples of M, so that distances from them are exact.
class Window {
 public:
  explicit Window(const ChirpFilter& filter)
      : length_(static_cast<Signed>(filter.length)),
        low_((1 - static_cast<Signed>(filter.inputs) - margin_of(filter)) *
             static_cast<Signed>(filter.padded)),
        high_((outputs_in_window(filter) - 1 + margin_of(filter)) * static_cast<Signed>(filter.padded)),
        width_(std::sqrt(static_cast<double>(length_) / std::numbers::pi) *
               static_cast<double>(filter.padded)),
        reach_(static_cast<Signed>(kErfcVanishes * width_)) {}

  // It is 0 outside these.
  Signed least() const { return (low_ - reach_) / length_; }
  Signed most() const { return (high_ + reach_) / length_; }

  bool is_one(Signed x) const { return x * length_ > low_ + reach_ && x * length_ < high_ - reach_; }

  double operator()(Signed x) const {
    const auto edge = [&](Signed at) { return std::erfc(static_cast<double>(x * length_ - at) / width_); };
    return (edge(high_) - edge(low_)) / 2;
  }

 private:
  static constexpr double kErfcVanishes = 6.5;  // below 2^-64

  Signed length_;
  Signed low_;
  Signed high_;
  double width_;
  Signed reach_;
};

// The backward filter is the conjugate of the forward one, so its point k is the conjugate of point -k.
template <class T>
std::vector<ComplexOf<T>> row_by_formula(const ChirpFilter& filter, Signed first, Signed step) {
  const auto padded = static_cast<Signed>(filter.padded);
  const Signed sign = filter.direction == Direction::kForward ? 1 : -1;
  const Window window(filter);
  const Signed least = sign > 0 ? window.least() : -window.most();
  const Signed most = sign > 0 ? window.most() : -window.least();
  const Chirp chirp{filter.length, 2 * std::uint64_t{filter.padded} * filter.padded};
  const DoubleDouble size = sqrt(DoubleDouble::of_integer(filter.length)) / DoubleDouble::of_integer(padded);
  const HostComplex scale = unit_root(1, 8, Direction::kBackward) * HostComplex{size};

  std::vector<ComplexOf<T>> sums(padded / step);
  for (Signed start = first + (least / padded - 1) * padded; start <= most; start += padded) {
    const Signed from = start >= least ? 0 : (least - start + step - 1) / step;
    const Signed end = std::min((most - start) / step + 1, padded / step);
    if (from >= end) continue;
    chirp.walk<T>(scale, start + from * step, step, end - from,
                  [&](std::size_t j, const ComplexOf<T>& value) {
                    const Signed x = sign * (start + (from + static_cast<Signed>(j)) * step);
                    ComplexOf<T>& sum = sums[from + j];
                    sum = sum + (window.is_one(x) ? value : value * ComplexOf<T>{window(x)});
                  });
  }
  if (sign < 0) {
    for (ComplexOf<T>& sum : sums) sum = conj(sum);
  }
  return sums;
}

HostComplex tap_at(const ChirpFilter& filter, Signed n) {
  return Chirp{1, 2 * filter.length}.at_product(n, filter.direction == Direction::kForward ? -n : n);
}

// The taps of the patch, divided by M, from outputs_in_window() on. V is an error function of a complex
// argument. But every edge has the same shape, so it can be read from a short filter that is nothing but two
// edges.
template <class T>
std::vector<ComplexOf<T>> patch_of(const ChirpFilter& filter) {
  ChirpFilter edges = filter;
  edges.inputs = edges.outputs = 1;
  edges.padded = std::bit_ceil(4 * static_cast<std::size_t>(margin_of(filter)));
  // A second forward transform gives the taps in reverse, and these are even.
  const std::vector<ComplexOf<T>> faded = HostTransform<T>(edges.padded)(row_by_formula<T>(edges, 0, 1));

  const auto padded = static_cast<Signed>(filter.padded);
  const HostComplex scale{1 / DoubleDouble::of_integer(filter.padded)};
  std::vector<ComplexOf<T>> patch;
  for (Signed n = outputs_in_window(filter), j = 1; n < static_cast<Signed>(filter.outputs); ++n, ++j) {
    const HostComplex v = HostComplex{faded[j].re, faded[j].im} * conj(tap_at(filter, j));
    patch.push_back(
        rounded_to<T>((tap_at(filter, n) - tap_at(filter, n - padded)) * (HostComplex{1} - v) * scale));
  }
  return patch;
}

template <class T>
class SpectrumRows {
 public:
  SpectrumRows(const ChirpFilter& filter, std::size_t rows) : filter_(filter), rows_(rows) {
    if (filter.has_wide_gap()) return;
    patch_ = patch_of<T>(filter);
    transform_.emplace(filter.padded / rows);
  }

  void operator()(std::size_t row, std::span<HostComplex> values) const {
    std::vector<ComplexOf<T>> sums =
        row_by_formula<T>(filter_, static_cast<Signed>(row), static_cast<Signed>(rows_));
    if (transform_) std::ranges::transform(sums, (*transform_)(folded_patch(row)), sums.begin(), std::plus{});
    std::ranges::transform(sums, values.begin(), [](const ComplexOf<T>& sum) {
      return HostComplex{sum.re, sum.im};
    });
  }

 private:
  // Tap n enters point row + c * rows with the root n * row of M, and the root n * c of the row's length.
  std::vector<ComplexOf<T>> folded_patch(std::size_t row) const {
    const std::size_t padded = filter_.padded;
    const std::size_t first = padded + outputs_in_window(filter_);
    std::vector<ComplexOf<T>> folded(padded / rows_);
    const ComplexOf<T> ratio = rounded_to<T>(unit_root(row, padded));
    ComplexOf<T> root = rounded_to<T>(unit_root(multiply_mod(first, row, padded), padded));
    std::size_t place = first % folded.size();
    for (const ComplexOf<T>& tap : patch_) {
      folded[place] = folded[place] + tap * root;
      root = root * ratio;
      if (++place == folded.size()) place = 0;
    }
    return folded;
  }

  ChirpFilter filter_;
  std::size_t rows_;
  std::vector<ComplexOf<T>> patch_;
  std::optional<HostTransform<T>> transform_;
};

}  // namespace

void fill_with_chirp(std::size_t length, Precision precision, std::size_t first,
                     std::span<HostComplex> values) {
  const Chirp chirp{1, 2 * length};
  const auto keep = [&](std::size_t j, const auto& value) { values[j] = {value.re, value.im}; };
  if (precision == Precision::kSingle) {
    chirp.walk<double>({1}, static_cast<Signed>(first), 1, values.size(), keep);
  } else {
    chirp.walk<DoubleDouble>({1}, static_cast<Signed>(first), 1, values.size(), keep);
  }
}

bool ChirpFilter::has_formula() const {
  // Beyond this, 2 M^2 is too large for unit_root().
  constexpr std::size_t kLongest = std::size_t{1} << 29;
  return padded <= kLongest;
}

bool ChirpFilter::has_wide_gap() const {
  return outputs_in_window(*this) == static_cast<Signed>(outputs);
}

ChirpFilter::RowFill ChirpFilter::spectrum_in_rows(std::size_t rows) const {
  if (precision == Precision::kSingle) return SpectrumRows<double>(*this, rows);
  return SpectrumRows<DoubleDouble>(*this, rows);
}

}  // namespace clproof::fft
