#include "clproof/fft/any_problem.hpp"
#include "clproof/fft/calibration.hpp"
#include "problem/words.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/stopwatch.hpp"
#include "runtime/wisdom_keys.hpp"
#include "solvers/model/line_model.hpp"
#include "tests/api_fixture.hpp"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;

class Measuring : public Api {
 protected:
  Plan plan_with_cache(const Problem& problem, Effort effort = Effort::kEstimate) const {
    return make_plan(device_.context.get(), device_.id, problem, {.cache = cache_, .effort = effort});
  }

  std::shared_ptr<ProgramCache> cache_ = std::make_shared<ProgramCache>("");
};

TEST_F(Measuring, KeepsItsWinnerAsWisdomThatLaterPlansFollowUnlessItIsStale) {
  const Problem problem{.lengths = {12}};
  const Plan measured = plan_with_cache(problem, Effort::kMeasure);
  const ocl::Buffer data = impulse(12, 5);
  measured.submit(device_.queue.get(), {.input = data.get()});
  expect_spectrum_of_impulse(data, 5);
  const std::string text = cache_->wisdom().export_text();
  ASSERT_THAT(text, HasSubstr("/c2c,f32,12/"));
  ASSERT_THAT(text, HasSubstr(measured.decision()));

  const std::string key(split_at(text, " ").at(1));
  const std::string estimated = plan_of(problem).decision();
  const std::string other = estimated.find("6x2") == std::string::npos ? "radices=6x2" : "radices=3x2x2";
  cache_->wisdom().add(key, "axes(direct(" + other + "))");
  EXPECT_THAT(plan_with_cache({.lengths = {12}, .scale = 2}).decision(), HasSubstr(other));
  EXPECT_THAT(plan_with_cache(problem, Effort::kMeasure).decision(), HasSubstr(other));
  EXPECT_EQ(plan_of(problem).decision(), estimated) << "without a cache";

  cache_->wisdom().add(key, "axes(a_solver_of_another_release)");
  EXPECT_EQ(plan_with_cache(problem).decision(), estimated);
}

TEST_F(Measuring, ACalibratedProfileIsWisdomThatPlansFollowUnlessItIsStale) {
  const Calibration calibration = calibrate(device_.context.get(), device_.id, {.cache = cache_}, 0);
  EXPECT_GE(calibration.kernels, 3);
  const std::string key = profile_key(device_.id, read_target(device_.id, {.cache = nullptr}));
  EXPECT_EQ(cache_->wisdom().find(key), calibration.is_better() ? calibration.profile : "");
  const auto launch_bytes = [&](const Options& options) {
    return launch_cost(read_target(device_.id, options));
  };
  cache_->wisdom().add(key, "launch_bytes=77");
  EXPECT_EQ(launch_bytes({.cache = cache_}), 77);
  EXPECT_EQ(launch_bytes({.cache = cache_, .profile = "launch_bytes=5"}), 5);
  cache_->wisdom().add(key, "launch_bytes=77,a_figure_of_another_release=1");
  EXPECT_EQ(launch_bytes({.cache = cache_}), launch_bytes({.cache = nullptr}));
}

TEST_F(Measuring, TakesHalves) {
  make_plan(device_.context.get(), device_.id, parse_any_problem("c2c,shape=12,in_type=f16,out_type=f16"),
            {.cache = cache_, .effort = Effort::kMeasure});
  EXPECT_THAT(cache_->wisdom().export_text(), HasSubstr("in_type=f16"));
}

TEST_F(Measuring, TellsAWrongPlanFromAnotherRightOne) {
  const Problem problem{.lengths = {64}};
  const Operation operation = operation_of(problem);
  Stopwatch stopwatch(device_.context.get(), device_.id, operation);
  const Plan right = plan_of(problem);
  const Plan split =
      make_plan(device_.context.get(), device_.id, problem, {.cache = nullptr, .decision = "axes(split)"});
  EXPECT_TRUE(stopwatch.agree(split, right));
  EXPECT_FALSE(stopwatch.agree(plan_of({.lengths = {64}, .scale = 1.0001}), right));
}

}  // namespace
}  // namespace clproof::fft
