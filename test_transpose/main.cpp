#include "cases.hpp"
#include "runner/suite.hpp"
#include "transform_checks/kernel_choice.hpp"

int main(int argc, char** argv) {
  return clproof::run_suite(
      clproof::with_kernel_choice(
          {.name = "test_transpose",
           .description = "Checks transposes, bit for bit, and the extra memory that they take.",
           .examples =
               "test_transpose square gpu\ntest_transpose --tier standard 'ratio.729x*'\ntest_transpose "
               "--shape 1000x3001x2",
           .options = {{"--shape", "ROWSxCOLUMNS[xBATCH]",
                        "Check this shape, in place and in every type, instead of the usual cases"}},
           .register_cases = clproof::transpose_checks::register_cases}),
      argc, argv);
}
