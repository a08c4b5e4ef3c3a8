#include "cases.hpp"
#include "runner/suite.hpp"
#include "transform_checks/kernel_choice.hpp"

int main(int argc, char** argv) {
  const auto register_cases = [](clproof::Registry& registry, const clproof::Settings& /*settings*/) {
    clproof::dct_checks::add_block_cases(registry);
    clproof::dct_checks::add_general_cases(registry);
  };
  return clproof::run_suite(
      clproof::with_kernel_choice(
          {.name = "test_dct",
           .description = "Checks the 8x8 block DCT, to IEEE 1180, and DCT and DST of types I to IV.",
           .examples = "test_dct ieee1180 gpu\ntest_dct --tier standard dct2 'dst*'",
           .register_cases = register_cases}),
      argc, argv);
}
