#include "kernels/fused_cpu_kernel.hpp"

#include "kernels/tile_layout.hpp"

namespace clproof::fft {
namespace {

bool has_whole_tiles_in_a_unit(const LineKernel& work, std::size_t units) {
  const std::size_t period = cpu_tile_period(work.lines, work.tile.lines);
  return work.lines.count / units % (period == work.lines.count ? work.tile.lines : period) == 0;
}

std::size_t array_bytes(const LineKernel& work) {
  return cpu_tile_bytes(work.program, work.tile.lines, work.lines.precision);
}

}  // namespace

bool fits_fused_on_cpu(const Target& target, std::size_t units, const LineKernel& first,
                       const LineKernel& second) {
  const std::size_t room =
      target.profile.private_bytes != 0 ? target.profile.private_bytes : target.local_bytes;
  return has_whole_tiles_in_a_unit(first, units) && has_whole_tiles_in_a_unit(second, units) &&
         array_bytes(first) + array_bytes(second) <= room;
}

Step fused_cpu_step(const Target& target, std::size_t units, const LineKernel& first,
                    const LineKernel& second) {
  Kernel kernel(target.profile, first.program.name + "_" + second.program.name,
                scalar_of(first.lines.precision), units, 1);
  for (const LineKernel* work : {&first, &second}) {
    const std::size_t tiles = cpu_tiles(work->lines, work->tile.lines) / units;
    kernel.loop(tiles,
                [&](const Index& i) { emit_cpu_tile(kernel, target, *work, kernel.group_id() * tiles + i); });
  }
  return kernel.finish(describe_fused(first, second));
}

}  // namespace clproof::fft
