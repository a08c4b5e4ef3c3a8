#include "clproof/fft/any_problem.hpp"
#include "problem/operation.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  fft::AnyProblem problem;
  try {
    problem = fft::parse_any_problem(fuzz::text_of(data, size));
    fft::operation_of(problem);
  } catch (const fft::Error&) {
    return 0;
  }
  fuzz::require(fft::parse_any_problem(fft::to_text(problem)) == problem,
                "a valid problem's text parses back");
  return 0;
}
