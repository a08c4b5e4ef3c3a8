#include <array>
#include <cmath>
#include <numbers>

#include "transform_checks/fftw.hpp"
#include "transform_checks/reference.hpp"

namespace clproof {
namespace {

// An orthonormal transform is FFTW's over the root of its logical length, with the marked end points of the
// input multiplied by sqrt(2) and those of the output divided by it.
enum Ends : unsigned { kNeither = 0, kFirst = 1, kLast = 2, kBoth = 3 };

struct Definition {
  int logical_excess;  // the logical length is 2 N plus this
  Ends input;
  Ends output;
};

// In the order of DctKind.
constexpr std::array<Definition, 8> kDefinitions{{
    {-2, kBoth, kBoth},
    {0, kNeither, kFirst},
    {0, kFirst, kNeither},
    {0, kNeither, kNeither},
    {2, kNeither, kNeither},
    {0, kNeither, kLast},
    {0, kLast, kNeither},
    {0, kNeither, kNeither},
}};

const Definition& definition_along(const fft::DctProblem& problem, std::size_t axis) {
  return kDefinitions.at(static_cast<std::size_t>(kind_along(problem, axis)));
}

template <class Wide>
void weigh_ends(const fft::DctProblem& problem, Ends Definition::*side, Wide factor,
                std::vector<Wide>& data) {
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

}  // namespace

std::size_t logical_length(const fft::DctProblem& problem, std::size_t axis) {
  return 2 * problem.lengths[axis] + definition_along(problem, axis).logical_excess;
}

TransformRule rule_for(const fft::DctProblem& problem, const ocl::DeviceFacts& facts) {
  std::vector<std::size_t> lengths = problem.lengths;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    if (definition_along(problem, axis).logical_excess != 0) lengths[axis] = logical_length(problem, axis);
  }
  return {.lengths = lengths,
          .is_complex = false,
          .rounds_toward_zero = rounds_toward_zero(problem.precision, facts)};
}

template <class Wide>
std::vector<Wide> dct_reference(const fft::DctProblem& problem, std::vector<Wide> data) {
  if (problem.orthonormal) weigh_ends(problem, &Definition::input, std::numbers::sqrt2_v<Wide>, data);
  FftwPlan<Wide>(problem, data.data()).execute();
  if (!problem.orthonormal) return data;
  weigh_ends(problem, &Definition::output, 1 / std::numbers::sqrt2_v<Wide>, data);
  Wide points = 1;
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis)
    points *= static_cast<Wide>(logical_length(problem, axis));
  for (Wide& value : data) value /= std::sqrt(points);
  return data;
}

template std::vector<double> dct_reference(const fft::DctProblem&, std::vector<double>);
template std::vector<long double> dct_reference(const fft::DctProblem&, std::vector<long double>);

}  // namespace clproof
