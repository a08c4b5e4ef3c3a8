#include "solvers/model/fusion.hpp"

#include "kernels/fused_cpu_kernel.hpp"

// Fusion saves the second pass its read from memory and the first its write. That pays if memory is what at
// least one of them waits for, if the data would not stay in the cache anyway, and if a unit is small enough
// to stay there while the first pass moves on to the next few.
namespace clproof::fft {
namespace {

std::size_t tile_bytes(const LineKernel& work) {
  return work.tile.lines * work.line_bytes();
}

// A padded line means Bluestein's algorithm, which takes many registers whatever its cost.
bool is_bound_by_memory(const FusionFigures& figures, const LineKernel& work) {
  return work.program.slots == work.lines.length &&
         work.tile.cost < figures.memory_bound * static_cast<double>(work.lines.count * work.line_bytes());
}

// Both passes get the larger group, so the one with the smaller may as well take more lines. It may outgrow
// the other by a quarter, and leaves room for two groups in local memory.
void widen(LineKernel& work, std::size_t size, const Target& target) {
  while (2 * work.tile.group_size() <= std::min(size + size / 4, target.max_group_size) &&
         4 * tile_bytes(work) <= target.local_bytes) {
    work.tile.lines *= 2;
  }
}

// Arithmetic slows down in a larger group by more than the cache saves.
bool is_too_wide(const FusionFigures& figures, const LineKernel& widened, const LineKernel& alone) {
  return !is_bound_by_memory(figures, alone) && widened.tile.lines > 2 * alone.tile.lines;
}

// Both get the larger local memory too, and few groups keep enough loads in flight only if each fills it.
void deepen(const FusionFigures& figures, LineKernel& work, std::size_t bytes) {
  while (is_bound_by_memory(figures, work) && 2 * tile_bytes(work) <= bytes && work.tile.threads % 2 == 0 &&
         2 * work.line_bytes() <= figures.most_bytes_held * work.tile.threads) {
    work.tile.lines *= 2;
    work.tile.threads /= 2;
  }
}

bool pays(const FusionFigures& figures, const LineKernel& first, const LineKernel& second, std::size_t units,
          bool uses_scratch) {
  const bool first_is_bound = is_bound_by_memory(figures, first);
  const bool second_is_bound = is_bound_by_memory(figures, second);
  // A unit that passes through scratch takes room in the cache twice.
  const bool is_light = first_is_bound && second_is_bound && !uses_scratch;
  const std::size_t bytes = first.lines.count * first.line_bytes();
  return (first_is_bound || second_is_bound) && bytes >= 2 * figures.cache_bytes &&
         bytes / units <= figures.cache_bytes / (is_light ? figures.light_units : figures.heavy_units);
}

// On a CPU, fusion also keeps a unit on one core. But the cores then take whole units, and must stay busy.
std::optional<Fusion> pick_cpu_fusion(Choice& choice, const LineKernel& first, const LineKernel& second,
                                      std::size_t units) {
  const std::size_t cores = choice.target().compute_units;
  const bool keeps_cores_busy = units >= 2 * cores && round_up(units, cores) <= units + units / 4;
  if (!fits_fused_on_cpu(choice.target(), units, first, second) ||
      !choice.pick_flag("fused", keeps_cores_busy))
    return std::nullopt;
  return Fusion{first.tile, second.tile, units};
}

}  // namespace

std::optional<Fusion> pick_fusion(Choice& choice, const Solution& first, const Solution& second,
                                  std::size_t units, bool uses_scratch) {
  const Target& target = choice.target();
  const FusionFigures& figures = target.profile.fusion;
  if (!first.kernel || !second.kernel) return std::nullopt;
  // Real lines that are transformed in pairs may belong to two units.
  if (first.kernel->lines.count % units != 0 || second.kernel->lines.count % units != 0) return std::nullopt;
  if (target.schedule == Schedule::kCpu) return pick_cpu_fusion(choice, *first.kernel, *second.kernel, units);
  if (figures.counter_functions.empty()) return std::nullopt;
  LineKernel front = *first.kernel;
  LineKernel back = *second.kernel;
  if (!front.may_fuse || !back.may_fuse) return std::nullopt;
  widen(front, back.tile.group_size(), target);
  widen(back, front.tile.group_size(), target);
  const bool is_better = pays(figures, front, back, units, uses_scratch) &&
                         !is_too_wide(figures, front, *first.kernel) &&
                         !is_too_wide(figures, back, *second.kernel);
  deepen(figures, front, tile_bytes(back));
  deepen(figures, back, tile_bytes(front));
  if (!fits_fused(target, front, back) || !choice.pick_flag("fused", is_better)) return std::nullopt;

  // By the time that a tile's turn comes, the groups that it needs should have finished.
  const auto under_way =
      static_cast<std::size_t>(static_cast<double>(figures.cache_bytes) * figures.share_under_way);
  return Fusion{front.tile, back.tile, units, ceil_div(under_way, tile_bytes(front))};
}

}  // namespace clproof::fft
