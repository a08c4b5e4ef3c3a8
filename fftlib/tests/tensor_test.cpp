#include "cases/random.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "tests/api_fixture.hpp"
#include "tests/invented_devices.hpp"
#include "transform_checks/drawn_array.hpp"

// The solvers work on tensors whose axes come in any order, not only in that of memory.
namespace clproof::fft {
namespace {

std::vector<std::size_t> coordinates(const Tensor& tensor, std::size_t number) {
  std::vector<std::size_t> all;
  for (const Axis& axis : tensor.axes) {
    all.push_back(number % axis.extent);
    number /= axis.extent;
  }
  return all;
}

std::size_t address(const Tensor& tensor, const std::vector<std::size_t>& point) {
  std::size_t at = tensor.offset;
  for (std::size_t axis = 0; axis < point.size(); ++axis) at += point[axis] * tensor.axes[axis].stride;
  return at;
}

std::complex<double> by_definition(const Operation& operation, const Values& input,
                                   const std::vector<std::size_t>& k) {
  std::complex<double> sum;
  for (std::size_t number = 0; number < operation.input.elements(); ++number) {
    const std::vector<std::size_t> n = coordinates(operation.input, number);
    std::vector<std::size_t> item = n;
    double turns = 0;
    for (const std::size_t axis : operation.axes) {
      turns += static_cast<double>(n[axis] * k[axis]) / static_cast<double>(operation.length(axis));
      item[axis] = k[axis];
    }
    if (item == k)
      sum += std::complex<double>(input[address(operation.input, n)]) *
             std::polar(1.0, -2 * std::numbers::pi * turns);
  }
  return sum;
}

TEST(Arrays, LargeOnesFitEveryInventedDevice) {
  Random random(1, "arrays");
  for (const auto& [name, target] : invented_devices()) {
    for (int draw = 0; draw < 20; ++draw) {
      const ArrayProblem problem = draw_array(static_cast<ArrayFamily>(draw % 2), 1 << 26, random);
      SCOPED_TRACE(name + ": " + to_text(problem));
      const Recipe recipe = make_recipe(problem, target);
      for (const Step& step : recipe.steps()) {
        EXPECT_LE(step.group_size, target.max_group_size);
        EXPECT_LE(step.local_bytes, target.local_bytes);
      }
    }
  }
}

TEST_F(Api, AnyAxesOfATensorWithSignedStridesAreTransformed) {
  const Operation operation{.input = {.axes = {{9, -1}, {4, 9}, {3, -36}, {5, 108}, {2, 540}}, .offset = 80},
                            .output = {.axes = {{9, 120}, {4, -30}, {3, 10}, {5, -2}, {2, 1}}, .offset = 98},
                            .axes = {3, 1},
                            .placement = Placement::kOutOfPlace};
  ASSERT_EQ(operation.input.first_byte(), 0);
  ASSERT_EQ(operation.output.end_byte(), 1080 * sizeof(Values::value_type));
  Random random(1, "tensor");
  Values values(1080);
  for (auto& value : values) value = {random.signed_unit<float>(), random.signed_unit<float>()};
  const ocl::Buffer input = impulse(values.size(), 0);
  ocl::write_buffer(device_.queue.get(), input.get(), std::as_bytes(std::span(values)));

  for (const Schedule schedule : {Schedule::kCpu, Schedule::kGpu}) {
    const ocl::Buffer output = impulse(values.size(), 0);
    build_plan(device_.context.get(), device_.id, {.schedule = schedule, .cache = nullptr},
               [&](const Target& target) { return make_recipe(operation, target); })
        .submit(device_.queue.get(), {.input = input.get(), .output = output.get()});
    const Values result = contents(output);
    for (std::size_t number = 0; number < result.size(); ++number) {
      const std::vector<std::size_t> k = coordinates(operation.output, number);
      const std::complex<double> got = result[address(operation.output, k)];
      ASSERT_LT(std::abs(got - by_definition(operation, values, k)), 1e-5) << number;
    }
  }
}

}  // namespace
}  // namespace clproof::fft
