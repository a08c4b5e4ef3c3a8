#include "clproof/fft/error.hpp"
#include "device/measured_figures.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  for (const fft::Schedule schedule : {fft::Schedule::kGpu, fft::Schedule::kCpu}) {
    const fft::Target start{.schedule = schedule, .profile = fft::h100_profile()};
    std::string text;
    try {
      text = fft::figures_text(fft::with_figures(start, fuzz::text_of(data, size)));
    } catch (const fft::Error&) {
      continue;
    }
    fuzz::require(fft::figures_text(fft::with_figures(start, text)) == text, "a profile's text parses back");
  }
  return 0;
}
