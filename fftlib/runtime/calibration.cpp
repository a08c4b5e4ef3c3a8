#include "clproof/fft/calibration.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "planner/fitting.hpp"
#include "planner/probes.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/stopwatch.hpp"
#include "runtime/wisdom_keys.hpp"
#include "solvers/model/line_model.hpp"

namespace clproof::fft {
namespace {

// More than the caches hold.
constexpr std::size_t kGpuBytes = std::size_t{256} << 20;
constexpr std::size_t kCpuBytes = std::size_t{8} << 20;

// Of the time.
constexpr double kShareForFusion = 0.1;
constexpr double kShareForCheck = 0.3;

constexpr std::size_t kLeastProbes = 3;
constexpr std::size_t kMostProbes = 400;

struct TimedProbe {
  Probe probe;
  double seconds;
};

class Calibrator {
 public:
  Calibrator(cl_context context, cl_device_id device, const Options& options)
      : context_(context),
        device_(device),
        options_{.kernels = options.kernels,
                 .schedule = options.schedule,
                 .no_scratch = false,
                 .cache = nullptr,
                 .profile = options.profile},
        start_(read_target(device, options_)),
        target_(start_),
        bytes_(std::min(ocl::read_device_facts(device).is_cpu() ? kCpuBytes : kGpuBytes,
                        start_.max_allocation_bytes / 4)) {}

  Calibration run(double seconds) {
    const double for_fusion = target_.profile.fusion.cache_bytes == 0 ? 0 : kShareForFusion;
    const std::vector<Timing> timings = fit_to_kernels((1 - for_fusion - kShareForCheck) * seconds);
    if (for_fusion > 0) fit_to_fusion(for_fusion * seconds);
    target_ = with_figures(start_, figures_text(target_));
    return {figures_text(target_), timings.size(), median_error(start_, timings),
            median_error(target_, timings), time_share(kShareForCheck * seconds)};
  }

 private:
  double seconds_of(const Probe& probe, const Target& target) const {
    Options forced = options_;
    forced.decision = to_text(probe.decision);
    const Plan plan = build_plan(context_, device_, forced, [&](Target granted) {
      granted.profile = target.profile;
      return make_recipe(probe.operation, granted, forced);
    });
    return Stopwatch(context_, device_, probe.operation).seconds(plan);
  }

  // What `time` gives for the numbers 0, 1 and so on, where it gives anything.
  template <class Result>
  static std::vector<Result> for_seconds(double seconds,
                                         const std::function<std::optional<Result>(std::size_t)>& time) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    std::vector<Result> results;
    for (std::size_t number = 0; number < kMostProbes; ++number) {
      if (results.size() >= kLeastProbes && std::chrono::steady_clock::now() >= end) break;
      try {
        if (const std::optional<Result> result = time(number)) results.push_back(*result);
      } catch (const Error&) {
        continue;  // the driver grants this kernel less than its tile needs
      }
    }
    return results;
  }

  std::vector<TimedProbe> time_probes(decltype(kernel_probe)* draw, double seconds) const {
    return for_seconds<TimedProbe>(seconds, [&](std::size_t number) -> std::optional<TimedProbe> {
      const std::optional<Probe> probe = draw(target_, bytes_, number);
      if (!probe) return std::nullopt;
      return TimedProbe{*probe, seconds_of(*probe, target_)};
    });
  }

  double time_share(double seconds) const {
    const auto logarithms = for_seconds<double>(seconds, [&](std::size_t number) -> std::optional<double> {
      const std::optional<Probe> before = problem_probe(start_, bytes_, number);
      const std::optional<Probe> after = problem_probe(target_, bytes_, number);
      if (!before || !after || before->decision == after->decision) return std::nullopt;
      return std::log(seconds_of(*after, target_) / seconds_of(*before, start_));
    });
    if (logarithms.empty()) return 1;
    return std::exp(std::reduce(logarithms.begin(), logarithms.end()) /
                    static_cast<double>(logarithms.size()));
  }

  // Of a plan that only moves its data, since its length is a single butterfly.
  double seconds_of_columns(std::size_t bytes) const {
    constexpr std::size_t kLength = 4;
    const Operation operation = operation_of(
        ArrayProblem{.shape = {kLength, bytes / kLength / complex_bytes(Precision::kSingle)}, .axes = {0}});
    return seconds_of({operation, parse_decision("axes(direct)")}, start_);
  }

  std::vector<Timing> fit_to_kernels(double seconds) {
    constexpr std::size_t kLittleBytes = 4096;
    const double launch = seconds_of_columns(kLittleBytes);
    bytes_per_second_ = static_cast<double>(bytes_) / std::max(seconds_of_columns(bytes_) - launch, launch);
    std::vector<Timing> timings;
    for (const auto& [probe, time] : time_probes(kernel_probe, seconds)) {
      timings.push_back({[kernel = solution_of(probe.operation, target_, probe.decision).kernel](
                             const Target& target) { return tile_cost(target, *kernel); },
                         time * bytes_per_second_});
    }
    if (timings.empty())
      throw Error(ErrorKind::kUnsupported, "the device has too little local memory to calibrate");
    const std::vector<MeasuredFigure> figures = measured_figures(target_);
    *std::ranges::find(figures, MeasuredFigure::kLaunch, &MeasuredFigure::kind)->value =
        launch * bytes_per_second_;
    fit_figures(target_, MeasuredFigure::kOfKernels, timings);
    return timings;
  }

  void fit_to_fusion(double seconds) {
    std::vector<Timing> timings;
    for (const TimedProbe& timed : time_probes(fusion_probe, seconds)) {
      timings.push_back({[probe = timed.probe](const Target& target) {
                           return solution_of(probe.operation, target, probe.decision).cost;
                         },
                         timed.seconds * bytes_per_second_});
    }
    fit_figures(target_, MeasuredFigure::kOfFusion, timings);
  }

  cl_context context_;
  cl_device_id device_;
  Options options_;
  Target start_;
  Target target_;
  std::size_t bytes_;
  double bytes_per_second_ = 0;
};

}  // namespace

Calibration calibrate(cl_context context, cl_device_id device, const Options& options, double seconds) {
  const std::string key = profile_key(device, read_target(device, options));
  Calibration calibration = Calibrator(context, device, options).run(seconds);
  if (options.cache && calibration.is_better()) options.cache->wisdom().add(key, calibration.profile);
  return calibration;
}

}  // namespace clproof::fft
