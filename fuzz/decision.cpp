#include "planner/decision.hpp"

#include "clproof/fft/error.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  fft::Decision decision;
  try {
    decision = fft::parse_decision(fuzz::text_of(data, size));
  } catch (const fft::Error&) {
    return 0;
  }
  fuzz::require(fft::parse_decision(fft::to_text(decision)) == decision, "a decision's text parses back");
  fuzz::require(fft::outline(decision).starts_with(decision.solver), "an outline begins with the solver");
  return 0;
}
