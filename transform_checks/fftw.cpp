#include "transform_checks/fftw.hpp"

#include <fftw3.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include "transform_checks/fft_traits.hpp"

namespace clproof {
namespace {

// FFTW has one set of functions for each precision, told apart by a prefix.
template <class Real>
struct Api;

#define CLPROOF_FFTW_API(Real, prefix)                                      \
  template <>                                                               \
  struct Api<Real> {                                                        \
    using Complex = prefix##_complex;                                       \
    static constexpr auto init_threads = prefix##_init_threads;             \
    static constexpr auto plan_with_nthreads = prefix##_plan_with_nthreads; \
    static constexpr auto set_timelimit = prefix##_set_timelimit;           \
    static constexpr auto plan_complex = prefix##_plan_guru64_dft;          \
    static constexpr auto plan_from_real = prefix##_plan_guru64_dft_r2c;    \
    static constexpr auto plan_to_real = prefix##_plan_guru64_dft_c2r;      \
    static constexpr auto plan_cosine = prefix##_plan_guru64_r2r;           \
    static constexpr auto execute = prefix##_execute;                       \
    static constexpr auto destroy = prefix##_destroy_plan;                  \
  }
CLPROOF_FFTW_API(float, fftwf);
CLPROOF_FFTW_API(double, fftw);
CLPROOF_FFTW_API(long double, fftwl);

// The batch, then Z, Y and X, which is FFTW's order.
std::vector<fftw_iodim64> dimensions(const Axes& counts, bool real, bool forward) {
  std::vector<fftw_iodim64> slowest_first;
  std::ptrdiff_t complex_stride = 1;
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    const auto count = static_cast<std::ptrdiff_t>(counts.at(axis));
    const std::ptrdiff_t other_stride = real && axis > 0 ? 2 * complex_stride : complex_stride;
    slowest_first.insert(slowest_first.begin(), {count, forward ? other_stride : complex_stride,
                                                 forward ? complex_stride : other_stride});
    complex_stride *= real && axis == 0 ? count / 2 + 1 : count;
  }
  return slowest_first;
}

// Sets FFTW's global options for the next plan, and returns that plan's flags.
template <class Real>
unsigned prepare(std::size_t threads, double measure_seconds) {
  using F = Api<Real>;
  static const bool has_threads = F::init_threads() != 0;
  if (has_threads) F::plan_with_nthreads(static_cast<int>(threads));
  const bool measure = measure_seconds > 0;
  F::set_timelimit(measure ? measure_seconds : FFTW_NO_TIMELIMIT);
  return measure ? FFTW_MEASURE : FFTW_ESTIMATE;
}

template <class Real, class Plan>
std::function<void()> executor_of(Plan* raw) {
  if (raw == nullptr) throw std::runtime_error("FFTW found no plan for the transform");
  return [plan = std::shared_ptr<Plan>(raw, Api<Real>::destroy)] { Api<Real>::execute(plan.get()); };
}

}  // namespace

fft::DctKind kind_along(const fft::DctProblem& problem, std::size_t axis) {
  return problem.kinds.at(problem.kinds.size() == 1 ? 0 : axis);
}

template <class Real>
FftwPlan<Real>::FftwPlan(const fft::Problem& problem, Real* data, std::size_t threads,
                         double measure_seconds) {
  using F = Api<Real>;
  const unsigned flags = prepare<Real>(threads, measure_seconds);
  const bool real = is_real(problem);
  const bool forward = is_forward(problem);
  const auto all = dimensions(logical_counts(problem), real, forward);
  const fftw_iodim64* batch = all.data();
  const fftw_iodim64* axes = batch + 1;
  auto* pairs = reinterpret_cast<typename F::Complex*>(data);
  const int sign = forward ? FFTW_FORWARD : FFTW_BACKWARD;
  execute_ = executor_of<Real>(!real     ? F::plan_complex(3, axes, 1, batch, pairs, pairs, sign, flags)
                               : forward ? F::plan_from_real(3, axes, 1, batch, data, pairs, flags)
                                         : F::plan_to_real(3, axes, 1, batch, pairs, data, flags));
}

template <class Real>
FftwPlan<Real>::FftwPlan(const fft::DctProblem& problem, Real* data) {
  constexpr std::array kKinds{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                              FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
  std::vector<fftw_r2r_kind> kinds;
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis)
    kinds.insert(kinds.begin(), kKinds.at(static_cast<std::size_t>(kind_along(problem, axis))));
  // Only the problem's own axes are passed, since a DCT of length 1 is not the identity.
  const auto all = dimensions(strided_grid(problem.lengths, problem.batch).counts, false, true);
  execute_ = executor_of<Real>(Api<Real>::plan_cosine(static_cast<int>(kinds.size()),
                                                      &all[all.size() - kinds.size()], 1, all.data(), data,
                                                      data, kinds.data(), prepare<Real>(1, 0)));
}

template class FftwPlan<float>;
template class FftwPlan<double>;
template class FftwPlan<long double>;

}  // namespace clproof
