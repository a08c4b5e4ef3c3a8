#include "kernels/line_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "clproof/ocl/checked.hpp"
#include "kernels/tile_layout.hpp"

namespace clproof::fft {

std::string describe(const LineKernel& work) {
  return fmt::format("{} lines, {} to a group: {}", work.lines.count, work.tile.lines,
                     work.program.description);
}

std::string describe_fused(const LineKernel& first, const LineKernel& second) {
  return fmt::format("{}; then, from the cache, {}", describe(first), describe(second));
}

Step line_step(const Target& target, const LineKernel& work) {
  const bool is_gpu = target.schedule == Schedule::kGpu;
  Kernel kernel(target.profile, work.program.name, scalar_of(work.lines.precision),
                is_gpu ? ceil_div(work.lines.count, work.tile.lines) : cpu_tiles(work.lines, work.tile.lines),
                is_gpu ? work.tile.group_size() : 1);
  if (is_gpu) {
    kernel.set_hints({target.profile.fetch_bytes, target.profile.read_ahead_bytes});
    emit_gpu_tile(kernel, target, work, kernel.group_id());
  } else {
    emit_cpu_tile(kernel, target, work, kernel.group_id());
  }
  return kernel.finish(describe(work));
}

Step job_step(const Target& target, Precision precision, std::size_t lines, std::size_t jobs,
              std::size_t interleave, const std::function<void(Kernel&, const Point&)>& job) {
  const std::size_t total = checked_mul(lines, jobs);
  const std::size_t size = std::bit_floor(std::min<std::size_t>(target.max_group_size, 256));
  Kernel kernel(target.profile, "points", scalar_of(precision), ceil_div(total, size), size);
  kernel.when(kernel.global_id() < total, [&] {
    const Index number = kernel.bounded(kernel.global_id(), total - 1);
    const Index rest = number / interleave;
    const Index neighbour = number % interleave;
    job(kernel, {neighbour + rest / jobs * interleave, rest % jobs});
  });
  return kernel.finish(fmt::format("{} lines, point by point", lines));
}

}  // namespace clproof::fft
