#include "planner/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// A compass search (Kolda, Lewis and Torczon, "Optimization by direct search", 2003) in the figures'
// logarithms. It needs no derivatives, and keeps every figure positive.
namespace clproof::fft {
namespace {

// An error beyond it counts in proportion, not by its square: some kernels are slow for reasons that the
// model lacks.
constexpr double kUsualError = 0.05;

// Moving a figure by a factor of e costs as much as this error in one timing.
constexpr double kErrorForMoving = 0.3;

constexpr double kFirstStep = 0.5;
constexpr int kHalvings = 5;
constexpr int kMostRounds = 30;  // with one step

double error_of(const Target& target, const Timing& timing) {
  return std::log(timing.modelled(target) / timing.measured);
}

}  // namespace

void fit_figures(Target& target, MeasuredFigure::Kind kind, std::span<const Timing> timings) {
  std::vector<std::pair<double*, double>> starts;
  for (const MeasuredFigure& figure : measured_figures(target)) {
    if (figure.kind == kind) starts.emplace_back(figure.value, *figure.value);
  }
  const auto loss = [&] {
    double sum = 0;
    for (const Timing& timing : timings) sum += std::hypot(kUsualError, error_of(target, timing));
    for (const auto& [value, start] : starts)
      sum += std::hypot(kUsualError, kErrorForMoving * std::log(*value / start));
    return sum;
  };
  double least = loss();
  const auto improves = [&](double* value, double factor) {
    const double before = *value;
    *value *= factor;
    const double now = loss();
    if (!(now < least)) *value = before;
    return std::exchange(least, std::min(least, now)) > now;
  };
  for (int halvings = 0; halvings <= kHalvings; ++halvings) {
    const double factor = std::exp(std::ldexp(kFirstStep, -halvings));
    bool has_moved = true;
    for (int round = 0; round < kMostRounds && std::exchange(has_moved, false); ++round) {
      for (const auto& [value, start] : starts)
        has_moved |= improves(value, factor) || improves(value, 1 / factor);
    }
  }
}

double median_error(const Target& target, std::span<const Timing> timings) {
  std::vector<double> errors;
  for (const Timing& timing : timings) errors.push_back(std::abs(error_of(target, timing)));
  std::ranges::sort(errors);
  return std::expm1(errors.at(errors.size() / 2));
}

}  // namespace clproof::fft
