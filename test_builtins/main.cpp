#include "check/registration.hpp"
#include "inputs/narrowing.hpp"
#include "runner/suite.hpp"

int main(int argc, char** argv) {
  namespace builtins = clproof::builtins;
  return clproof::run_suite(
      clproof::with_routes(
          {.name = "test_builtins",
           .description =
               "Judges the numeric built-in functions of an OpenCL device against the specification.",
           .examples = "test_builtins clamp cpu\n"
                       "test_builtins 'convert_*_sat*' --widths 1,4\n"
                       "test_builtins exp.float_accuracy --tier full\n"
                       "test_builtins pown --input=-0x1.800002p+0,126",
           .options =
               {{builtins::kRangeOption, "LO:HI", "Only first operands from LO to HI"},
                {builtins::kWidthsOption, "N,...", "Only these vector widths, of 1, 2, 3, 4, 8 and 16"},
                {builtins::kInputOption, "X[,Y,Z]",
                 "Evaluate one point, and show the device's and the host's result", true},
                {.name = builtins::kSourceOption,
                 .value_name = "FILE",
                 .help = "OpenCL C with a function of your own",
                 .replaces_subject = true},
                {builtins::kCallOption, "NAME", "Judge that function in place of the named case's built-in"},
                {builtins::kLimitOption, "ULP", "Its limit, in place of the specification's"},
                {.name = "--schedule",
                 .help = "No effect here; taken so that one command line suits all suites",
                 .choices = {"gpu", "cpu"}}},
           .selectors = {{"--kernels",
                          {"portable", "tuned"},
                          "Only the cases with these kernels; all of this suite's are portable",
                          [](const clproof::Case&, const std::string& choice) {
                            return choice == "portable";
                          }}},
           .register_cases = builtins::register_cases}),
      argc, argv);
}
