#include "checks/fftw.hpp"

#include <fftw3.h>

#include <stdexcept>
#include <type_traits>
#include <vector>

namespace clproof::fft_checks {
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

}  // namespace

template <class Real>
FftwPlan<Real>::FftwPlan(const Request& request, Real* data) {
  using F = Api<Real>;
  static const bool has_threads = F::init_threads() != 0;
  if (has_threads) F::plan_with_nthreads(static_cast<int>(request.threads));
  const bool measure = request.measure_seconds > 0;
  F::set_timelimit(measure ? request.measure_seconds : FFTW_NO_TIMELIMIT);

  const unsigned flags = measure ? FFTW_MEASURE : FFTW_ESTIMATE;
  const auto all = dimensions(request.counts, request.real, request.forward);
  const fftw_iodim64* batch = all.data();
  const fftw_iodim64* axes = batch + 1;
  auto* pairs = reinterpret_cast<typename F::Complex*>(data);
  const int sign = request.forward ? FFTW_FORWARD : FFTW_BACKWARD;
  auto* raw = !request.real     ? F::plan_complex(3, axes, 1, batch, pairs, pairs, sign, flags)
              : request.forward ? F::plan_from_real(3, axes, 1, batch, data, pairs, flags)
                                : F::plan_to_real(3, axes, 1, batch, pairs, data, flags);
  if (raw == nullptr) throw std::runtime_error("FFTW found no plan for the transform");
  const std::shared_ptr<std::remove_pointer_t<decltype(raw)>> plan(raw, F::destroy);
  execute_ = [plan] { F::execute(plan.get()); };
}

template class FftwPlan<float>;
template class FftwPlan<double>;
template class FftwPlan<long double>;

}  // namespace clproof::fft_checks
