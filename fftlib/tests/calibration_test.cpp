#include <cmath>

#include "cases/random.hpp"
#include "planner/fitting.hpp"
#include "planner/probes.hpp"
#include "solvers/model/line_model.hpp"
#include "tests/invented_devices.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kBytes = std::size_t{256} << 20;

// As if they were measured on a device that `truth` describes.
std::vector<Timing> timings_on(const Target& truth, const Target& start) {
  std::vector<Timing> timings;
  for (std::size_t number = 0; number < 120; ++number) {
    const std::optional<Probe> probe = kernel_probe(start, kBytes, number);
    if (!probe) continue;
    const auto kernel = solution_of(probe->operation, start, probe->decision).kernel;
    timings.push_back(
        {[kernel](const Target& target) { return tile_cost(target, *kernel); }, tile_cost(truth, *kernel)});
  }
  return timings;
}

TEST(Calibration, FindsSlowDoublesInSpiteOfAWildTiming) {
  Target target = invented_devices().front().target;
  const Target truth = with_figures(target, "double_time=0.05,exchange_time=0.15");
  std::vector<Timing> timings = timings_on(truth, target);
  timings.front().measured *= 10;
  ASSERT_GT(median_error(target, timings), 0.1);
  fit_figures(target, MeasuredFigure::kOfKernels, timings);
  EXPECT_LT(median_error(target, timings), 0.02);
  EXPECT_NEAR(target.profile.gpu.instruction_time[1], 0.05, 0.01);
  EXPECT_LT(target.profile.gpu.instruction_time[0], 0.01);
}

TEST(Calibration, HasProbesForEveryDevice) {
  for (const InventedDevice& device : invented_devices())
    EXPECT_GE(timings_on(device.target, device.target).size(), 90) << device.name;
  for (std::size_t number = 0; number < 12; ++number) {
    for (const auto draw : {fusion_probe, problem_probe})
      EXPECT_TRUE(draw(invented_devices().front().target, kBytes, number)) << number;
  }
}

TEST(Calibration, AProfileReadsBackAndDamageIsRefused) {
  Random random(1, "profiles");
  for (InventedDevice device : invented_devices()) {
    const Target start = device.target;
    for (int i = 0; i < 50; ++i) {
      for (const MeasuredFigure& figure : measured_figures(device.target))
        *figure.value = std::exp(18 * random.signed_unit<double>());
      std::string text = figures_text(device.target);
      EXPECT_EQ(figures_text(with_figures(start, text + "\r\n")), text);
      text[random.below(text.size())] = random.pick(std::array{'#', '\0', 'x', '='});
      if (text != figures_text(device.target)) {
        EXPECT_THROW(with_figures(start, text), Error) << text;
      }
    }
  }
  for (const auto& row :
       std::vector<std::pair<std::string, const char*>>{{"copy_time=0", "is not between"},
                                                        {"copy_time=nan", "is not between"},
                                                        {"dropped_share=1", "is not a known key"},
                                                        {std::string(5000, ' '), "4 KiB"}}) {
    EXPECT_THAT([&] { with_figures({}, row.first); }, IsRefused(ErrorKind::kInvalidProblem, row.second));
  }
}

}  // namespace
}  // namespace clproof::fft
