// The suites reach only the vectors of the device at hand. Any device can execute the others, more slowly.

#include "clproof/fft/any_problem.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/stopwatch.hpp"
#include "tests/api_fixture.hpp"

namespace clproof::fft {
namespace {

class Lanes : public Api {
 protected:
  Plan plan_with(const Operation& operation, Options options, std::size_t vector_bytes) const {
    options.schedule = Schedule::kCpu;
    return build_plan(device_.context.get(), device_.id, options, [&](Target target) {
      target.vector_bytes = vector_bytes;
      return make_recipe(operation, target, options);
    });
  }

  // Each # of `decision` stands for the number of lanes.
  void expect_as_with_scalars(const char* problem, const std::string& decision) const {
    const Operation operation = operation_of(parse_any_problem(problem));
    const std::size_t scalar = scalar_bytes(operation.precision());
    const Plan scalars = plan_with(operation, {.no_scratch = false, .cache = nullptr}, scalar);
    Stopwatch stopwatch(device_.context.get(), device_.id, operation);
    for (const auto& [kernels, bytes] :
         {std::pair{Kernels::kPortable, 16U}, std::pair{Kernels::kTuned, 64U}}) {
      std::string forced;
      for (const char c : decision) forced += c == '#' ? std::to_string(bytes / scalar) : std::string(1, c);
      const Options options{.kernels = kernels, .no_scratch = false, .cache = nullptr, .decision = forced};
      EXPECT_TRUE(stopwatch.agree(plan_with(operation, options, bytes), scalars)) << problem << " " << forced;
    }
  }
};

TEST_F(Lanes, HoldRowsAndColumnsAndSomeStayEmpty) {
  expect_as_with_scalars("c2c,f32,35x18", "axes(direct(tile=#x1),direct(tile=#x1))");
}

TEST_F(Lanes, HoldOneRowWhoseLastSquareIsShort) {
  expect_as_with_scalars("c2c,f32,288,batch=3", "axes(folded(lanes=#))");
  expect_as_with_scalars("c2c,f64,72,backward,planar", "axes(folded(lanes=#))");
}

TEST_F(Lanes, GoThroughTwoFusedPassesUnitByUnit) {
  expect_as_with_scalars("c2c,f32,35x16,batch=3", "axes(fused=yes,direct(tile=#x1),direct(tile=#x1))");
}

TEST_F(Lanes, CrossTheEndOfAPaddedLine) {
  expect_as_with_scalars("c2c,f32,211",
                         "axes(long_bluestein(padded=512,width=32,direct(tile=#x1),direct(tile=#x1)))");
}

}  // namespace
}  // namespace clproof::fft
