// A suite of your own. The harness adds device filters, worker processes, baselines and reports.

#include "clproof/cases/case_context.hpp"
#include "clproof/cases/guarded_buffer.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/runner/suite.hpp"

using namespace clproof;

constexpr const char* kSource = R"(kernel void scale(global const int* x, global int* y) {
  y[get_global_id(0)] = 3 * x[get_global_id(0)] + 1;
})";

void check_scale(CaseContext& context, std::size_t count) {
  const ocl::OpenDevice& device = context.device;
  Random random = context.random();
  std::vector<int> x(count);
  for (int& value : x) value = static_cast<int>(random.below(1000));
  const GuardedBuffer input(device, "input", std::as_bytes(std::span(x)));
  const GuardedBuffer output(device, "output", count * sizeof(int));

  const auto kernel =
      ocl::create_kernel(ocl::build_program(device.context.get(), device.id, kSource), "scale");
  ocl::set_arguments(kernel, input.get(), output.get());
  ocl::wait(ocl::launch(device.queue.get(), kernel, {{count}}));

  const std::vector<int> y = output.read_all<int>();
  for (std::size_t i = 0; i < count; ++i) {
    const int expected = 3 * x[i] + 1;
    if (y[i] == expected) continue;
    context.findings.add_mismatch(
        {{"element " + std::to_string(i)}, std::to_string(expected), std::to_string(y[i])});
  }
  context.findings.compared += count;
  output.check_guards(context.findings);
}

int main(int argc, char** argv) {
  const auto register_cases = [](Registry& registry, const Settings&) {
    registry.add({"scale.short", [](CaseContext& context) { check_scale(context, 7); }});
    registry.add({"scale.long", [](CaseContext& context) { check_scale(context, 100'000); }});
  };
  return run_suite({.name = "test_scale",
                    .description = "Checks y = 3x + 1.",
                    .examples = "test_scale cpu",
                    .register_cases = register_cases},
                   argc, argv);
}
