#include "numbers/chirps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "numbers/factors.hpp"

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

// W at t = N x / M. Its edges are kept as multiples of M, so that distances from them are exact.
class Window {
 public:
  explicit Window(const ChirpFilter& filter)
      : length_(static_cast<Signed>(filter.length)),
        low_((1 - static_cast<Signed>(filter.inputs) - margin_of(filter)) *
             static_cast<Signed>(filter.padded)),
        high_((static_cast<Signed>(filter.outputs) - 1 + margin_of(filter)) *
              static_cast<Signed>(filter.padded)),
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
void fill_from_formula(const ChirpFilter& filter, Signed first, Signed step, std::span<HostComplex> values) {
  const auto padded = static_cast<Signed>(filter.padded);
  const Signed sign = filter.direction == Direction::kForward ? 1 : -1;
  const Window window(filter);
  const Signed least = sign > 0 ? window.least() : -window.most();
  const Signed most = sign > 0 ? window.most() : -window.least();
  const Chirp chirp{filter.length, 2 * std::uint64_t{filter.padded} * filter.padded};
  const DoubleDouble size = sqrt(DoubleDouble::of_integer(filter.length)) / DoubleDouble::of_integer(padded);
  const HostComplex scale = unit_root(1, 8, Direction::kBackward) * HostComplex{size};

  std::vector<ComplexOf<T>> sums(values.size());
  for (Signed start = first + (least / padded - 1) * padded; start <= most; start += padded) {
    const Signed from = start >= least ? 0 : (least - start + step - 1) / step;
    const Signed end = std::min((most - start) / step + 1, static_cast<Signed>(values.size()));
    if (from >= end) continue;
    chirp.walk<T>(scale, start + from * step, step, end - from,
                  [&](std::size_t j, const ComplexOf<T>& value) {
                    const Signed x = sign * (start + (from + static_cast<Signed>(j)) * step);
                    ComplexOf<T>& sum = sums[from + j];
                    sum = sum + (window.is_one(x) ? value : value * ComplexOf<T>{window(x)});
                  });
  }
  for (std::size_t j = 0; j < values.size(); ++j)
    values[j] = {sums[j].re, sign > 0 ? sums[j].im : -sums[j].im};
}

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
  return padded <= kLongest && inputs + outputs - 2 + 2 * margin_of(*this) <= padded;
}

void ChirpFilter::fill_with_spectrum(std::size_t first, std::size_t step,
                                     std::span<HostComplex> values) const {
  const auto fill =
      precision == Precision::kSingle ? fill_from_formula<double> : fill_from_formula<DoubleDouble>;
  fill(*this, static_cast<Signed>(first), static_cast<Signed>(step), values);
}

}  // namespace clproof::fft
