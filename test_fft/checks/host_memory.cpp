#include "checks/host_memory.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cases/case_context.hpp"
#include "checks/side.hpp"

namespace clproof::fft_checks {

double host_memory() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double host_memory_needed(const fft::Problem& problem) {
  const auto stored = [&](const Side& side) {
    return static_cast<double>(side.extent() * side.components() * fft::scalar_bytes(problem.precision));
  };
  const Side input = input_side(problem);
  const auto dense = static_cast<double>(input.scalars() * fft::scalar_bytes(problem.precision));
  const double device = stored(input) + (is_in_place(problem) ? 0 : stored(output_side(problem)));
  // Input, output and a reference twice as wide; the device's buffers and two images of them.
  return 4 * dense + 3 * device;
}

void require_host_memory(const fft::Problem& problem) {
  constexpr double kGiB = 1 << 30;
  if (const double needed = host_memory_needed(problem); needed > host_memory()) {
    throw SkipCase(fmt::format("checking it needs {:.1f} GiB of host memory, and there are {:.1f}",
                               needed / kGiB, host_memory() / kGiB));
  }
}

}  // namespace clproof::fft_checks
