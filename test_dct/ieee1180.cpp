#include "ieee1180.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "text/units.hpp"
#include "transform_checks/reference.hpp"

namespace clproof::dct_checks::ieee1180 {
namespace {

double rounded_and_clipped(double value, double bound) {
  return std::clamp(std::floor(value + 0.5), -bound, bound - 1);
}

using PerPixel = std::array<double, kPixels>;

void judge_means(Findings& findings, const std::string& name, const PerPixel& means, double pixel_limit,
                 double overall_limit) {
  const auto* const worst = std::ranges::max_element(means, {}, [](double mean) { return std::abs(mean); });
  const auto pixel = worst - means.begin();
  const double overall = std::accumulate(means.begin(), means.end(), 0.0) / kPixels;
  for (const Measurement& measured :
       {Measurement{fmt::format("{} of pixel ({}, {})", name, pixel % 8, pixel / 8), std::abs(*worst),
                    pixel_limit, "levels"},
        Measurement{"overall " + name, std::abs(overall), overall_limit, "levels"}}) {
    findings.measure(measured);
    if (measured.error <= measured.limit) continue;
    findings.add_mismatch({measured, fmt::format("at most {}", measured.limit),
                           text::format_value(measured.error), "IEEE 1180"});
  }
}

}  // namespace

std::vector<double> pixels(const PixelRange& range) {
  std::vector<double> values(kBlocks * kPixels);
  std::uint32_t state = 1;
  for (double& value : values) {
    state = state * 1103515245U + 12345U;
    const double fraction = static_cast<double>(state & 0x7ffffffeU) / 0x7fffffff;
    value = range.sign * (std::floor(fraction * (range.low + range.high + 1)) - range.low);
  }
  return values;
}

std::vector<double> coefficients(const PixelRange& range) {
  std::vector<double> values =
      dct_reference(fft::BlockDctProblem{.width = 8, .height = 8, .batch = kBlocks}, pixels(range));
  for (double& value : values) value = rounded_and_clipped(value, 2048);
  return values;
}

void judge(Findings& findings, std::span<const float> actual, std::span<const double> reference) {
  PerPixel sums{};
  PerPixel squares{};
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const double expected = rounded_and_clipped(reference[i], 256);
    const double got = rounded_and_clipped(actual[i], 256);
    const double error = std::isnan(got) ? kUnbounded : got - expected;
    if (std::abs(error) > 1) {
      findings.add_mismatch({{fmt::format("block {}, pixel ({}, {})", i / kPixels, i % 8, i / 8 % 8),
                              std::abs(error), 1, "levels"},
                             text::format_value(expected),
                             text::format_value(got),
                             "IEEE 1180: a peak error of at most 1"});
    }
    sums[i % kPixels] += error;
    squares[i % kPixels] += error * error;
  }
  const std::size_t blocks = reference.size() / kPixels;
  for (PerPixel* totals : {&sums, &squares}) {
    for (double& total : *totals) total /= static_cast<double>(blocks);
  }
  judge_means(findings, "mean square error", squares, 0.06, 0.02);
  judge_means(findings, "mean error", sums, 0.015, 0.0015);
  findings.compared += reference.size();
}

}  // namespace clproof::dct_checks::ieee1180
