#include "schedule/fusion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "clproof/ocl/checked.hpp"
#include "schedule/gpu_model.hpp"
#include "schedule/line_kernel.hpp"

// Each group draws a ticket, which names a tile of the first step or of the second. A tile of the first adds
// to its chunk's counter when it is done, and a tile of the second waits until that is full. It waits only
// for lower tickets, whose groups are running already. OpenCL promises neither that they advance meanwhile
// nor that their stores can be seen; NVIDIA's hardware and the PTX memory model do.
namespace clproof::fft {
namespace {

// A wait gives up after some seconds. The trap fails the command, and the caller sees that in its event.
constexpr const char* kCounters = R"(void clproof_signal(global uint* counter) {
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" : : "l"(counter) : "memory");
}

void clproof_await(global uint* counter, uint full) {
  for (uint tries = 0; tries < (1u << 24); ++tries) {
    uint count;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(count) : "l"(counter) : "memory");
    if (count == full) return;
    asm volatile("nanosleep.u32 100;");
  }
  asm volatile("trap;");
})";

std::size_t group_size(const LineKernel& work) {
  return work.tile.lines * work.tile.threads;
}

std::size_t tiles(const LineKernel& work) {
  return ceil_div(work.lines.count, work.tile.lines);
}

std::size_t line_bytes(const LineKernel& work) {
  return work.program.slots * complex_bytes(work.lines.precision);
}

// Both steps get the larger group, so the one with the smaller may as well take more lines.
void widen(LineKernel& work, std::size_t size, const Target& target) {
  while (2 * group_size(work) <= size + size / 4 && 2 * group_size(work) <= target.max_group_size &&
         8 * work.tile.lines * line_bytes(work) <= target.local_bytes * 2) {
    work.tile.lines *= 2;
  }
}

struct Fusion {
  LineKernel first;
  LineKernel second;
  std::size_t chunks;
  std::size_t first_tiles;  // of a chunk
  std::size_t second_tiles;
  std::size_t lead;  // tiles of the first step before any of the second
  std::size_t counters_offset;

  // The ticket counter, then one for each chunk.
  std::string counter(Kernel& kernel, const Index& number) const {
    return fmt::format("(global uint*){} + {}", kernel.parameter(Role::kScratch),
                       (number + counters_offset / 4).text());
  }

  Step clearing() const {
    constexpr std::size_t kSize = 128;
    Kernel kernel("clear", Scalar::kUint, ceil_div(chunks + 1, kSize), kSize);
    kernel.when(kernel.global_id() <= chunks,
                [&] { kernel.statement(fmt::format("*({}) = 0;", counter(kernel, kernel.global_id()))); });
    return kernel.finish("the next kernel's counters");
  }

  void by_leader(Kernel& kernel, const std::string& statement) const {
    kernel.when(equal(kernel.local_id(), 0), [&] { kernel.statement(statement); });
  }

  void produce(Kernel& kernel, const Index& tile) const {
    kernel.when(tile < tiles(first),
                [&] { emit_gpu_tile(kernel, first, kernel.bounded(tile, tiles(first) - 1)); });
    kernel.barrier(Fence::kLocalAndGlobal);
    kernel.when(tile < chunks * first_tiles, [&] {
      by_leader(kernel, fmt::format("clproof_signal({});", counter(kernel, tile / first_tiles + 1)));
    });
  }

  void consume(Kernel& kernel, const Index& tile) const {
    kernel.when(tile < tiles(second), [&] {
      by_leader(kernel,
                fmt::format("clproof_await({}, {});", counter(kernel, tile / second_tiles + 1), first_tiles));
      kernel.barrier(Fence::kLocalAndGlobal);
      emit_gpu_tile(kernel, second, kernel.bounded(tile, tiles(second) - 1));
    });
  }

  // After the lead, tickets go to the two steps in the proportion of their tiles.
  Step fused() const {
    const std::size_t periods = std::gcd(first_tiles, second_tiles);
    const std::size_t firsts = first_tiles / periods;
    const std::size_t seconds = second_tiles / periods;
    const std::size_t groups = lead + chunks * (first_tiles + second_tiles);
    Kernel kernel(first.program.name + "_" + second.program.name, scalar_of(first.lines.precision), groups,
                  std::max(group_size(first), group_size(second)));
    kernel.add_preamble(kCounters);
    const std::string drawn = kernel.declare_local("uint", 1, 4);
    by_leader(kernel, fmt::format("{}[0] = atomic_inc({});", drawn, counter(kernel, 0)));
    kernel.barrier();
    const Index ticket(kernel, kernel.evaluate("uint", drawn + "[0]"), groups - 1);
    const Index later = select(ticket < lead, 0, ticket - lead, kernel);
    const Index period = later / (firsts + seconds);
    const Index place = later % (firsts + seconds);
    kernel.when(
        lead <= ticket && place < seconds, [&] { consume(kernel, period * seconds + place); },
        [&] {
          produce(kernel, select(ticket < lead, ticket, period * firsts + place + lead - seconds, kernel));
        });
    return kernel.finish(fmt::format("{}; then, from the cache, {}", describe(first), describe(second)));
  }
};

}  // namespace

void fuse_last_steps(Recipe& recipe, const Target& target, std::size_t units) {
  const std::vector<Step>& steps = recipe.steps();
  if (target.shared_cache_bytes == 0 || steps.size() < 2 || !steps.back().origin ||
      !steps[steps.size() - 2].origin)
    return;
  LineKernel first = *steps[steps.size() - 2].origin;
  LineKernel second = *steps.back().origin;
  // Less data stays in the cache anyway.
  if (first.lines.count * line_bytes(first) < 2 * target.shared_cache_bytes) return;
  widen(first, group_size(second), target);
  widen(second, group_size(first), target);

  // A chunk is the fewest units that make whole tiles of both steps, and enough to keep the counters few.
  const std::size_t first_lines = first.lines.count / units;
  const std::size_t second_lines = second.lines.count / units;
  std::size_t chunk_units = std::lcm(first.tile.lines / std::gcd(first.tile.lines, first_lines),
                                     second.tile.lines / std::gcd(second.tile.lines, second_lines));
  const std::size_t unit_bytes = first_lines * line_bytes(first);
  chunk_units = round_up(ceil_div(std::size_t{256} << 10, unit_bytes), chunk_units);
  if (chunk_units * unit_bytes > target.shared_cache_bytes / 2) return;

  const std::size_t chunks = ceil_div(units, chunk_units);
  const std::size_t first_tiles = chunk_units * first_lines / first.tile.lines;
  // By the time that a tile's turn comes, the groups that it needs should have finished.
  const std::size_t under_way = ceil_div(target.shared_cache_bytes / 5, first.tile.lines * line_bytes(first));
  const ScratchRegion counters(recipe, (chunks + 1) * 4);
  const Fusion fusion{first,
                      second,
                      chunks,
                      first_tiles,
                      chunk_units * second_lines / second.tile.lines,
                      first_tiles + under_way,
                      counters.place().byte_offset};
  Step fused = fusion.fused();
  if (fused.local_bytes > target.local_bytes) return;
  recipe.remove_last(2);
  recipe.add(fusion.clearing());
  recipe.add(std::move(fused));
}

}  // namespace clproof::fft
