#include "baseline/baseline.hpp"

#include "cli/program.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  Baseline baseline;
  try {
    baseline = Baseline::parse(fuzz::text_of(data, size)).for_device("cpu");
  } catch (const cli::UsageError&) {
    return 0;
  }
  const Case test{.name = "sin.float_accuracy", .topic = {"sin.float", "strict"}};
  Registry registry;
  registry.add(test);
  baseline.warnings("test_builtins", registry);

  CaseResult result{.name = test.name, .parts_done = {0}, .findings = {.compared = 10}, .topic = test.topic};
  result.findings.add_mismatch({{"x = 3", 20, 2, "ulp"}, "1", "2"});
  result.known = baseline.faults_of("test_builtins", test.name, test.topic);
  result.expected = baseline.expectation_of(test.name);
  result.conclude();
  const bool is_listed = !result.known.empty() || result.expected;
  fuzz::require(result.status == Status::kFail || (is_listed && result.status == Status::kExpectedFail),
                "a wrong value fails, unless the baseline lists its case");
  return 0;
}
