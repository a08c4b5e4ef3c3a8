#include "schedule/fusion.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clproof/ocl/checked.hpp"
#include "schedule/line_kernel.hpp"
#include "schedule/ticket_order.hpp"

// Each group draws a ticket, which names a tile of the first step or of the second. A tile of the first adds
// to its chunk's counter when it is done, and a tile of the second waits until those that it needs are full.
// It waits only for lower tickets, whose groups are running already. OpenCL promises neither that they
// advance meanwhile nor that their stores can be seen; NVIDIA's hardware and the PTX memory model do.
namespace clproof::fft {
namespace {

// A wait gives up after some seconds. The caller sees the trap as an error when it waits for the run.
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

std::size_t tile_bytes(const LineKernel& work) {
  return work.tile.lines * line_bytes(work);
}

// A padded line means Bluestein's algorithm, which takes many registers whatever its cost.
bool is_bound_by_memory(const LineKernel& work) {
  return work.program.slots == work.lines.length &&
         work.tile.cost < 1.3 * static_cast<double>(work.lines.count * line_bytes(work));
}

// Arithmetic slows down in a larger group by more than the cache saves.
bool is_too_wide(const LineKernel& widened, const LineKernel& alone) {
  return !is_bound_by_memory(alone) && widened.tile.lines > 2 * alone.tile.lines;
}

// Both get the larger local memory too, and few groups keep enough loads in flight only if each fills it.
void deepen(LineKernel& work, std::size_t bytes) {
  constexpr std::size_t kMostBytesHeld = 256;  // by a work-item
  while (is_bound_by_memory(work) && 2 * tile_bytes(work) <= bytes && work.tile.threads % 2 == 0 &&
         2 * line_bytes(work) <= kMostBytesHeld * work.tile.threads) {
    work.tile.lines *= 2;
    work.tile.threads /= 2;
  }
}

bool uses_scratch(const Step& step) {
  return std::ranges::any_of(step.arguments, [](const Argument& argument) {
    const auto* role = std::get_if<Role>(&argument);
    return role != nullptr && *role == Role::kScratch;
  });
}

struct Fusion {
  LineKernel first;
  LineKernel second;
  TicketOrder order;
  std::size_t counters_offset;

  // The ticket counter, then one for each chunk.
  std::string counter(Kernel& kernel, const Index& number) const {
    kernel.access(Role::kScratch) = {.reads = true, .writes = true};
    return fmt::format("(global uint*){} + {}", kernel.parameter(Role::kScratch),
                       (number + counters_offset / 4).text());
  }

  Step clearing() const {
    constexpr std::size_t kSize = 128;
    Kernel kernel("clear", Scalar::kUint, ceil_div(order.chunks() + 1, kSize), kSize);
    kernel.when(kernel.global_id() <= order.chunks(),
                [&] { kernel.statement(fmt::format("*({}) = 0;", counter(kernel, kernel.global_id()))); });
    return kernel.finish("the next kernel's counters");
  }

  void produce(Kernel& kernel, const Index& tile) const {
    kernel.when(tile < tiles(first),
                [&] { emit_gpu_tile(kernel, first, kernel.bounded(tile, tiles(first) - 1)); });
    kernel.barrier(Fence::kLocalAndGlobal);
    kernel.when(equal(kernel.local_id(), 0) && tile < order.chunks() * order.chunk_tiles(), [&] {
      kernel.statement(fmt::format("clproof_signal({});", counter(kernel, tile / order.chunk_tiles() + 1)));
    });
  }

  // A work-item waits for each chunk.
  void consume(Kernel& kernel, const Index& tile) const {
    const TicketOrder::Chunks needed = order.needed_by(kernel, tile);
    const Index chunk = needed.first + kernel.local_id();
    kernel.when(chunk <= needed.last, [&] {
      kernel.statement(
          fmt::format("clproof_await({}, {});", counter(kernel, chunk + 1), order.chunk_tiles()));
    });
    kernel.barrier(Fence::kLocalAndGlobal);
    emit_gpu_tile(kernel, second, tile);
  }

  Step fused(const Target& target) const {
    Kernel kernel(first.program.name + "_" + second.program.name, scalar_of(first.lines.precision),
                  order.tickets(),
                  std::max({group_size(first), group_size(second), TicketOrder::kMostChunksNeeded}));
    kernel.add_preamble(kCounters);
    kernel.set_fetch_bytes(target.fetch_bytes / 2);  // more is slower when the cache is this full
    const std::string drawn = kernel.declare_local("uint", 1, 4);
    kernel.when(equal(kernel.local_id(), 0),
                [&] { kernel.statement(fmt::format("{}[0] = atomic_inc({});", drawn, counter(kernel, 0))); });
    kernel.barrier();
    const TicketOrder::Task task =
        order.task(kernel, {kernel, kernel.evaluate("uint", drawn + "[0]"), order.tickets() - 1});
    kernel.when(
        task.is_second, [&] { consume(kernel, kernel.bounded(task.second_tile, tiles(second) - 1)); },
        [&] { produce(kernel, kernel.index(task.first_tile.text(), order.tickets())); });
    return kernel.finish(fmt::format("{}; then, from the cache, {}", describe(first), describe(second)));
  }
};

}  // namespace

void fuse_last_steps(Recipe& recipe, const Target& target, std::size_t units) {
  const std::vector<Step>& steps = recipe.steps();
  if (target.shared_cache_bytes == 0 || steps.size() < 2 || !steps.back().origin ||
      !steps[steps.size() - 2].origin)
    return;
  const LineKernel& first_alone = *steps[steps.size() - 2].origin;
  const LineKernel& second_alone = *steps.back().origin;
  if (!is_bound_by_memory(first_alone) && !is_bound_by_memory(second_alone)) return;
  LineKernel first = first_alone;
  LineKernel second = second_alone;
  // Less data stays in the cache anyway.
  if (first.lines.count * line_bytes(first) < 2 * target.shared_cache_bytes) return;
  const std::size_t unit_lines = first.lines.count / units;
  // A unit that passes through scratch takes room in the cache twice.
  const bool is_light =
      is_bound_by_memory(first) && is_bound_by_memory(second) && !uses_scratch(steps.back());
  if (unit_lines * line_bytes(first) > target.shared_cache_bytes / (is_light ? 3 : 5)) return;
  widen(first, group_size(second), target);
  widen(second, group_size(first), target);
  if (is_too_wide(first, first_alone) || is_too_wide(second, second_alone)) return;
  deepen(first, tile_bytes(second));
  deepen(second, tile_bytes(first));

  // By the time that a tile's turn comes, the groups that it needs should have finished.
  const std::size_t under_way = ceil_div(target.shared_cache_bytes * 2 / 7, tile_bytes(first));
  const TicketOrder order(units, {unit_lines, first.tile.lines},
                          {second.lines.count / units, second.tile.lines}, under_way);
  const ScratchRegion counters(recipe, (order.chunks() + 1) * 4);
  const Fusion fusion{first, second, order, counters.place().byte_offset};
  Step fused = fusion.fused(target);
  if (fused.local_bytes > target.local_bytes) return;
  recipe.remove_last(2);
  recipe.add(fusion.clearing());
  recipe.add(std::move(fused));
}

}  // namespace clproof::fft
