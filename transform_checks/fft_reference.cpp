#include <fmt/format.h>

#include <algorithm>

#include "transform_checks/fft_traits.hpp"
#include "transform_checks/fftw.hpp"
#include "transform_checks/reference.hpp"

namespace clproof {
namespace {

std::size_t row_scalars(fft::Format format, std::size_t length) {
  if (format == fft::Format::kReal) return length;
  return 2 * (fft::is_hermitian(format) ? 1 + length / 2 : length);
}

}  // namespace

template <class Real>
std::vector<Wider<Real>> reference_of(const fft::Problem& problem, std::span<const Real> input,
                                      std::size_t threads) {
  const std::size_t length = problem.lengths[0];
  const std::size_t from_row = row_scalars(problem.input.format, length);
  const std::size_t to_row = row_scalars(problem.output.format, length);
  const std::size_t pitch = std::max(from_row, to_row);
  const std::size_t rows = input.size() / from_row;

  std::vector<Wider<Real>> values(rows * pitch);
  for (std::size_t row = 0; row < rows; ++row) {
    std::copy_n(&input[row * from_row], from_row, &values[row * pitch]);
  }
  FftwPlan<Wider<Real>>(problem, values.data(), threads).execute();

  const auto scale = static_cast<Wider<Real>>(problem.scale);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < to_row; ++i) values[row * to_row + i] = values[row * pitch + i] * scale;
  }
  values.resize(rows * to_row);
  return values;
}

template std::vector<double> reference_of(const fft::Problem&, std::span<const float>, std::size_t);
template std::vector<long double> reference_of(const fft::Problem&, std::span<const double>, std::size_t);

TransformRule rule_for(const fft::Problem& problem, const ocl::DeviceFacts& facts) {
  return {.lengths = problem.lengths,
          .is_complex = output_side(problem).components() == 2,
          .rounds_toward_zero = rounds_toward_zero(problem.precision, facts)};
}

template <class Real>
void judge(Findings& findings, std::string_view label, const TransformRule& rule, const Side& side,
           std::span<const Real> actual, std::span<const Wider<Real>> reference) {
  Findings found;
  judge_transform(found, rule, actual, reference, [&](std::size_t index) { return side.locate(index); });
  const auto name = [&](Measurement& measurement) {
    measurement.where = fmt::format("{}: {}", label, measurement.where);
  };
  if (found.worst) name(*found.worst);
  for (Mismatch& mismatch : found.mismatches) name(mismatch.measurement);
  findings.merge(found);
}

template void judge(Findings&, std::string_view, const TransformRule&, const Side&, std::span<const float>,
                    std::span<const double>);
template void judge(Findings&, std::string_view, const TransformRule&, const Side&, std::span<const double>,
                    std::span<const long double>);

}  // namespace clproof
