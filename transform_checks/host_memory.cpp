#include "transform_checks/host_memory.hpp"

#include <fmt/format.h>

#include "cases/case_context.hpp"
#include "os/host.hpp"

namespace clproof {

double host_memory_needed(const DataLayout& layout) {
  const auto stored = [&](const Side& side) {
    return static_cast<double>(side.extent() * side.planes() * layout.element_bytes(side));
  };
  const auto dense = static_cast<double>(layout.dense_bytes(layout.input));
  const double device = stored(layout.input) + (layout.in_place ? 0 : stored(layout.output));
  // The host holds the input, the output, a reference of twice the size, and two images of the buffers.
  return 4 * dense + 3 * device;
}

void require_host_memory(const DataLayout& layout) {
  constexpr double kGiB = 1 << 30;
  const auto present = static_cast<double>(os::physical_memory_bytes());
  if (const double needed = host_memory_needed(layout); needed > present) {
    throw SkipCase(fmt::format("checking it needs {:.1f} GiB of host memory, and there are {:.1f}",
                               needed / kGiB, present / kGiB));
  }
}

}  // namespace clproof
