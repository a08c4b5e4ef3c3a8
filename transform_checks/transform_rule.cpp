#include "transform_checks/transform_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <stdexcept>

#include "cases/guarded_buffer.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

constexpr double kL2Limit = 3;
constexpr double kLargestErrorLimit = 16;

bool has_prime_factor_above_13(std::size_t length) {
  for (const std::size_t prime : {2, 3, 5, 7, 11, 13}) {
    while (length > 1 && length % prime == 0) length /= prime;
  }
  return length > 1;
}

template <class Real>
double error_unit(const TransformRule& rule) {
  double log2_points = 0;
  for (const std::size_t length : rule.lengths) log2_points += std::log2(static_cast<double>(length));
  const double roundoff = std::numeric_limits<Real>::epsilon() / (rule.rounds_toward_zero ? 1 : 2);
  return roundoff * std::sqrt(std::max(1.0, log2_points));
}

double allowance(const TransformRule& rule) {
  return (std::ranges::any_of(rule.lengths, has_prime_factor_above_13) ? 2 : 1) *
         (rule.round_trip ? std::numbers::sqrt2 : 1);
}

// Real or complex values, seen as squared magnitudes.
template <class Real, class Wider>
struct Comparison {
  std::span<const Real> actual;
  std::span<const Wider> reference;
  std::size_t components;

  std::size_t size() const { return actual.size() / components; }

  Wider reference_squared(std::size_t index) const {
    Wider sum = 0;
    for (const Wider part : reference.subspan(index * components, components)) sum += part * part;
    return sum;
  }

  // Infinite for a NaN, which would otherwise lose every comparison.
  Wider error_squared(std::size_t index) const {
    Wider sum = 0;
    for (std::size_t i = index * components; i < (index + 1) * components; ++i) {
      sum += (actual[i] - reference[i]) * (actual[i] - reference[i]);
    }
    return std::isnan(sum) ? std::numeric_limits<Wider>::infinity() : sum;
  }

  template <class T>
  std::string describe(std::span<const T> values, std::size_t index) const {
    const auto part = [&](std::size_t i) { return text::format_value(values[index * components + i]); };
    return components == 1 ? part(0) : fmt::format("re {}, im {}", part(0), part(1));
  }
};

// Against a reference of zeros, only zeros pass.
template <class Wider>
double relative_error(Wider error_squared, Wider scale_squared) {
  return error_squared == 0 ? 0 : static_cast<double>(std::sqrt(error_squared / scale_squared));
}

}  // namespace

TransformLimits limits_of(const TransformRule& rule, fft::Precision precision) {
  const double unit =
      precision == fft::Precision::kSingle ? error_unit<float>(rule) : error_unit<double>(rule);
  return {kL2Limit * allowance(rule) * unit, kLargestErrorLimit * allowance(rule) * unit};
}

template <class Real, class Wider>
void judge_transform(Findings& findings, const TransformRule& rule, std::span<const Real> actual,
                     std::span<const Wider> reference,
                     const std::function<std::string(std::size_t)>& locate) {
  const Comparison<Real, Wider> values{actual, reference, rule.is_complex ? 2U : 1U};
  if (actual.size() != reference.size() || actual.empty() || actual.size() % values.components != 0) {
    throw std::logic_error("a transform and its reference must have the same, non-zero number of values");
  }
  Wider energy = 0;
  Wider peak = 0;
  Wider error_energy = 0;
  Wider largest = 0;
  std::size_t largest_at = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Wider magnitude = values.reference_squared(i);
    const Wider error = values.error_squared(i);
    energy += magnitude;
    peak = std::max(peak, magnitude);
    error_energy += error;
    if (error > largest) std::tie(largest, largest_at) = std::pair(error, i);
  }
  if (!std::isfinite(energy)) throw std::logic_error("the reference is not finite");

  const Wider mean_square = energy / static_cast<Wider>(values.size());
  const Wider scale = error_scale_squared(mean_square, peak);
  const bool peaked = scale > mean_square;
  const double unit = error_unit<Real>(rule);
  const Measurement l2{"relative L2 error", relative_error(error_energy, energy) / unit,
                       kL2Limit * allowance(rule), "s"};
  const Measurement single{"largest error, at " + locate(largest_at), relative_error(largest, scale) / unit,
                           kLargestErrorLimit * allowance(rule), "s"};
  findings.compared += values.size();
  findings.measure(l2);
  findings.measure(single);
  double& worst_of_length = findings.error_by_length[std::reduce(rule.lengths.begin(), rule.lengths.end(),
                                                                 std::uint64_t{1}, std::multiplies())];
  worst_of_length = std::max(worst_of_length, l2.error);

  const auto add_mismatch = [&](const Measurement& broken, std::uint64_t count, const std::string& limit) {
    const auto worst = actual.subspan(largest_at * values.components, values.components);
    const bool is_unwritten = std::ranges::any_of(
        worst, [](const Real& part) { return is_poison(std::as_bytes(std::span(&part, 1))); });
    findings.add_mismatch({broken, values.describe(reference, largest_at),
                           is_unwritten ? kNeverWrittenText : values.describe(actual, largest_at),
                           fmt::format("{}, with s = {:.3g}", limit, unit)},
                          count);
  };
  // The values beyond a limit, which for the L2 rule is that of a value with an even share of the error.
  const auto count_beyond = [&](double limit, Wider scale_squared) {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      count += relative_error(values.error_squared(i), scale_squared) / unit > limit ? 1 : 0;
    }
    return std::max<std::uint64_t>(count, 1);
  };
  if (single.error > single.limit) {
    add_mismatch(
        single, count_beyond(single.limit, scale),
        fmt::format("no error above {:.3g} s x {}(reference)", single.limit, peaked ? "max" : "rms"));
  } else if (l2.error > l2.limit) {
    add_mismatch({l2.where + "; the worst value is at " + locate(largest_at), l2.error, l2.limit, l2.unit},
                 count_beyond(l2.limit, mean_square),
                 fmt::format("relative L2 error at most {:.3g} s", l2.limit));
  }
}

template void judge_transform(Findings&, const TransformRule&, std::span<const float>,
                              std::span<const double>, const std::function<std::string(std::size_t)>&);
template void judge_transform(Findings&, const TransformRule&, std::span<const double>,
                              std::span<const long double>, const std::function<std::string(std::size_t)>&);

}  // namespace clproof
