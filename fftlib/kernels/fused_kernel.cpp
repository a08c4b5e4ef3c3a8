#include "kernels/fused_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/ticket_order.hpp"

// Each group draws a ticket, which names a tile of the first pass or of the second. A tile of the first adds
// to its chunk's counter when it is done, and a tile of the second waits until those that it needs are full.
// ticket_order.cpp shows why no wait lasts for ever. OpenCL promises neither that groups which have started
// go on meanwhile nor that their stores can be seen; NVIDIA's hardware and the PTX memory model do.
namespace clproof::fft {
namespace {

constexpr std::size_t kTicketBytes = 4;

std::size_t tiles(const LineKernel& work) {
  return ceil_div(work.lines.count, work.tile.lines);
}

// A work-item waits for each chunk that a tile needs.
std::size_t group_size(const LineKernel& first, const LineKernel& second) {
  return std::max({first.tile.group_size(), second.tile.group_size(), TicketOrder::kMostChunksNeeded});
}

struct FusedKernel {
  const Target& target;
  LineKernel first;
  LineKernel second;
  TicketOrder order;
  std::size_t counters_offset;
  std::function<std::string(Kernel&, const Point&)> spent_place;

  // More is slower when the cache is this full.
  std::size_t fetch_bytes() const { return target.profile.fetch_bytes / 2; }

  // The ticket counter, then one for each chunk.
  std::string counter(Kernel& kernel, const Index& number) const {
    kernel.access(Role::kScratch) = {.reads = true, .writes = true};
    return fmt::format("(global uint*){} + {}", kernel.parameter(Role::kScratch),
                       (number + counters_offset / 4).text());
  }

  Step clearing() const {
    constexpr std::size_t kSize = 128;
    Kernel kernel(target.profile, "clear", Scalar::kUint, ceil_div(order.chunks() + 1, kSize), kSize);
    kernel.when(kernel.global_id() <= order.chunks(),
                [&] { kernel.statement(fmt::format("*({}) = 0;", counter(kernel, kernel.global_id()))); });
    return kernel.finish("the next kernel's counters");
  }

  void produce(Kernel& kernel, const Index& tile) const {
    // Neighbouring tiles need what narrow reads have brought.
    const bool is_wide =
        first.tile.lines * complex_bytes(first.lines.precision) >= target.profile.gpu.least_row_bytes;
    kernel.set_hints({.fetch_bytes = fetch_bytes(), .streams_reads = spent_place && is_wide});
    kernel.when(tile < tiles(first),
                [&] { emit_gpu_tile(kernel, target, first, kernel.bounded(tile, tiles(first) - 1)); });
    kernel.barrier(Fence::kLocalAndGlobal);
    kernel.when(equal(kernel.local_id(), 0) && tile < order.chunks() * order.chunk_tiles(), [&] {
      kernel.statement(fmt::format("clproof_signal({});", counter(kernel, tile / order.chunk_tiles() + 1)));
    });
  }

  void consume(Kernel& kernel, const Index& tile) const {
    const TicketOrder::Chunks needed = order.needed_by(kernel, tile);
    const Index chunk = needed.first + kernel.local_id();
    kernel.when(chunk <= needed.last, [&] {
      kernel.statement(
          fmt::format("clproof_await({}, {});", counter(kernel, chunk + 1), order.chunk_tiles()));
    });
    kernel.barrier(Fence::kLocalAndGlobal);
    kernel.set_hints({.fetch_bytes = fetch_bytes(), .streams_writes = true});
    emit_gpu_tile(kernel, target, second, tile);
    if (spent_place) drop_input(kernel, tile);
  }

  void drop_input(Kernel& kernel, const Index& tile) const {
    // With more sweeps, the loads are behind a barrier already.
    if (second.program.sweeps.size() == 1) kernel.barrier(Fence::kLocalAndGlobal);
    const std::size_t piece_lines = kDroppedBytes / complex_bytes(second.lines.precision);
    const std::size_t across = second.tile.lines / piece_lines;
    const std::size_t pieces = across * second.lines.length;
    for (std::size_t done = 0; done < pieces; done += kernel.group_size()) {
      kernel.when(kernel.local_id() + done < pieces, [&] {
        const Index piece = kernel.bounded(kernel.local_id() + done, pieces - 1);
        const Point point{tile * second.tile.lines + piece % across * piece_lines, piece / across};
        kernel.statement(fmt::format("clproof_drop(&{});", spent_place(kernel, point)));
      });
    }
  }

  Step fused() const {
    Kernel kernel(target.profile, first.program.name + "_" + second.program.name,
                  scalar_of(first.lines.precision), order.tickets(), group_size(first, second));
    kernel.add_preamble(std::string(target.profile.fusion.counter_functions));
    const std::string drawn = kernel.declare_local("uint", 1, kTicketBytes);
    kernel.when(equal(kernel.local_id(), 0),
                [&] { kernel.statement(fmt::format("{}[0] = atomic_inc({});", drawn, counter(kernel, 0))); });
    kernel.barrier();
    const TicketOrder::Task task =
        order.task(kernel, {kernel, kernel.evaluate("uint", drawn + "[0]"), order.tickets() - 1});
    kernel.when(
        task.is_second, [&] { consume(kernel, kernel.bounded(task.second_tile, tiles(second) - 1)); },
        [&] { produce(kernel, kernel.index(task.first_tile.text(), order.tickets())); });
    return kernel.finish(describe_fused(first, second));
  }
};

}  // namespace

bool may_drop_input(const Lines& lines, const Tile& tile) {
  return tile.lines * complex_bytes(lines.precision) % kDroppedBytes == 0 &&
         lines.input_interleave % tile.lines == 0;
}

bool fits_fused(const Target& target, std::size_t local_bytes) {
  return local_bytes + kTicketBytes <= target.local_bytes &&
         TicketOrder::kMostChunksNeeded <= target.max_group_size;
}

void add_fused(Recipe& recipe, const Target& target, const Fusion& fusion, LineKernel first,
               LineKernel second) {
  first.tile = fusion.first;
  second.tile = fusion.second;
  const TicketOrder order(fusion.units, {first.lines.count / fusion.units, first.tile.lines},
                          {second.lines.count / fusion.units, second.tile.lines}, fusion.slack);
  const ScratchRegion counters(recipe, (order.chunks() + 1) * 4);
  const FusedKernel kernel{
      target, std::move(first), std::move(second), order, counters.place().byte_offset, fusion.spent_place};
  recipe.add(kernel.clearing());
  recipe.add(kernel.fused());
}

}  // namespace clproof::fft
