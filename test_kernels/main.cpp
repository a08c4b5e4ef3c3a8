#include "check/cases.hpp"
#include "check/choices.hpp"

int main(int argc, char** argv) {
  return clproof::run_suite(
      clproof::with_routes(
          {.name = "test_kernels",
           .description = "Finds miscompiles with generated kernels, and reduces each to a bug report.",
           .examples = "test_kernels reduction scan cpu\n"
                       "test_kernels --duration 8h --seed random --results hunt\n"
                       "test_kernels --build-options=-cl-fast-relaxed-math\n"
                       "test_kernels butterfly.0003 --show",
           .options = clproof::kernels::suite_options(),
           .selectors = {{"--kernels",
                          {"portable", "tuned"},
                          "Only the cases with these kernels; all of this suite's are portable",
                          [](const clproof::Case&, const std::string& choice) {
                            return choice == "portable";
                          }}},
           .register_cases = clproof::kernels::register_cases}),
      argc, argv);
}
