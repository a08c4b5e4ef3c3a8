#include "fftw_reference.hpp"

#include <fftw3.h>

#include <array>
#include <cmath>
#include <memory>
#include <numbers>
#include <stdexcept>

namespace clproof::dct_checks {
namespace {

// An orthonormal transform is FFTW's over the root of its logical length, with the marked end points of the
// input multiplied by sqrt(2) and those of the output divided by it.
enum Ends : unsigned { kNeither = 0, kFirst = 1, kLast = 2, kBoth = 3 };

struct Definition {
  fftw_r2r_kind kind;
  int logical_excess;  // the logical length is 2 N plus this
  Ends input;
  Ends output;
};

constexpr std::array<Definition, 8> kDefinitions{{
    {FFTW_REDFT00, -2, kBoth, kBoth},
    {FFTW_REDFT10, 0, kNeither, kFirst},
    {FFTW_REDFT01, 0, kFirst, kNeither},
    {FFTW_REDFT11, 0, kNeither, kNeither},
    {FFTW_RODFT00, 2, kNeither, kNeither},
    {FFTW_RODFT10, 0, kNeither, kLast},
    {FFTW_RODFT01, 0, kLast, kNeither},
    {FFTW_RODFT11, 0, kNeither, kNeither},
}};

const Definition& definition_along(const fft::DctProblem& problem, std::size_t axis) {
  return kDefinitions.at(static_cast<std::size_t>(kind_along(problem, axis)));
}

std::size_t logical_length(const fft::DctProblem& problem, std::size_t axis) {
  return 2 * problem.lengths[axis] + definition_along(problem, axis).logical_excess;
}

template <class Real>
void weigh_ends(const fft::DctProblem& problem, Ends Definition::*side, Real factor,
                std::vector<Real>& data) {
  std::size_t stride = 1;
  for (std::size_t axis = 0; axis < problem.lengths.size(); stride *= problem.lengths[axis++]) {
    const std::size_t length = problem.lengths[axis];
    const Ends ends = definition_along(problem, axis).*side;
    for (std::size_t i = 0; ends != kNeither && i < data.size(); ++i) {
      const std::size_t n = i / stride % length;
      if (((ends & kFirst) != 0 && n == 0) || ((ends & kLast) != 0 && n == length - 1)) data[i] *= factor;
    }
  }
}

template <class Real>
void execute(const fft::DctProblem& problem, Real* data, auto make, auto run, auto destroy) {
  std::vector<fftw_iodim64> axes;
  std::vector<fftw_r2r_kind> kinds;
  std::ptrdiff_t stride = 1;
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis) {
    const auto length = static_cast<std::ptrdiff_t>(problem.lengths[axis]);
    axes.insert(axes.begin(), {length, stride, stride});
    kinds.insert(kinds.begin(), definition_along(problem, axis).kind);
    stride *= length;
  }
  const fftw_iodim64 batch{static_cast<std::ptrdiff_t>(problem.batch), stride, stride};
  auto* raw =
      make(static_cast<int>(axes.size()), axes.data(), 1, &batch, data, data, kinds.data(), FFTW_ESTIMATE);
  if (raw == nullptr) throw std::runtime_error("FFTW has no plan for the reference");
  const std::shared_ptr<std::remove_pointer_t<decltype(raw)>> plan(raw, destroy);
  run(plan.get());
}

}  // namespace

fft::DctKind kind_along(const fft::DctProblem& problem, std::size_t axis) {
  return problem.kinds.at(problem.kinds.size() == 1 ? 0 : axis);
}

std::vector<std::size_t> rule_lengths(const fft::DctProblem& problem) {
  std::vector<std::size_t> lengths = problem.lengths;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    if (definition_along(problem, axis).logical_excess != 0) lengths[axis] = logical_length(problem, axis);
  }
  return lengths;
}

template <class Real>
std::vector<Real> fftw_reference(const fft::DctProblem& problem, std::vector<Real> data) {
  if (problem.orthonormal) weigh_ends(problem, &Definition::input, std::numbers::sqrt2_v<Real>, data);
  if constexpr (std::is_same_v<Real, double>) {
    execute(problem, data.data(), fftw_plan_guru64_r2r, fftw_execute, fftw_destroy_plan);
  } else {
    execute(problem, data.data(), fftwl_plan_guru64_r2r, fftwl_execute, fftwl_destroy_plan);
  }
  if (!problem.orthonormal) return data;
  weigh_ends(problem, &Definition::output, 1 / std::numbers::sqrt2_v<Real>, data);
  Real points = 1;
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis)
    points *= static_cast<Real>(logical_length(problem, axis));
  for (Real& value : data) value /= std::sqrt(points);
  return data;
}

template std::vector<double> fftw_reference(const fft::DctProblem&, std::vector<double>);
template std::vector<long double> fftw_reference(const fft::DctProblem&, std::vector<long double>);

}  // namespace clproof::dct_checks
