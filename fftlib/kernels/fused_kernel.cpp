#include "kernels/fused_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/flags.hpp"
#include "kernels/tile_order.hpp"

// Each group does a tile of the first pass or of the second. A tile of the first sets its flag when it is
// done, and a tile of the second waits for the flags of those that it needs. flags.hpp says what that asks of
// the device, and tile_order.cpp why no wait lasts for ever.
namespace clproof::fft {
namespace {

std::size_t tiles(const LineKernel& work) {
  return ceil_div(work.lines.count, work.tile.lines);
}

struct FusedKernel {
  const Target& target;
  LineKernel first;
  LineKernel second;
  TileOrder order;
  std::size_t flags_offset;
  std::function<std::string(Kernel&, const Point&)> spent_place;

  // More is slower when the cache is this full.
  std::size_t fetch_bytes() const { return target.profile.fetch_bytes / 2; }

  std::string flag(Kernel& kernel, const Index& tile) const {
    kernel.access(Role::kScratch) = {.reads = true, .writes = true};
    return fmt::format("(global ulong*){} + {}", kernel.parameter(Role::kScratch),
                       (tile + flags_offset / kFlagBytes).text());
  }

  void produce(Kernel& kernel, const Index& tile) const {
    // Neighbouring tiles need what narrow or misaligned reads have brought.
    const GpuFigures& gpu = target.profile.gpu;
    const std::size_t piece = first.lines.input_piece();
    const bool is_alone = first.tile.lines * piece >= gpu.least_row_bytes &&
                          first.lines.input_interleave * piece % gpu.sector_bytes == 0;
    // Only about every second group reads from memory, so half the distance is as early.
    kernel.set_hints({.fetch_bytes = fetch_bytes(),
                      .ahead_bytes = target.profile.read_ahead_bytes / 2,
                      .streams_reads = spent_place && is_alone});
    emit_gpu_tile(kernel, target, first, tile);
    kernel.barrier(Fence::kLocalAndGlobal);
    kernel.statement(fmt::format("clproof_set_flag({}, {}, {});", flag(kernel, tile),
                                 kernel.local_id().text(), kernel.parameter(Number::kSerial)));
  }

  void consume(Kernel& kernel, const Index& tile) const {
    const TileOrder::Tiles needed = order.needed_by(kernel, tile);
    kernel.statement(fmt::format("clproof_await_flags({}, {}, {}, {}, {});", flag(kernel, 0),
                                 (needed.first + kernel.local_id()).text(), (needed.last + 1).text(),
                                 kernel.group_size(), kernel.parameter(Number::kSerial)));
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

  Step step() const {
    Kernel kernel(target.profile, first.program.name + "_" + second.program.name,
                  scalar_of(first.lines.precision), order.groups(),
                  std::max(first.tile.group_size(), second.tile.group_size()));
    kernel.add_preamble(std::string(target.profile.flag_functions));
    if (spent_place) kernel.add_preamble(std::string(target.profile.fusion.drop_function));
    const TileOrder::Task task = order.task(kernel, kernel.group_id());
    kernel.when(
        task.is_second, [&] { consume(kernel, kernel.bounded(task.second_tile, tiles(second) - 1)); },
        [&] {
          const Index tile = kernel.index(task.first_tile.text(), order.groups());
          kernel.when(tile < tiles(first), [&] { produce(kernel, kernel.bounded(tile, tiles(first) - 1)); });
        });
    return kernel.finish(describe_fused(first, second));
  }
};

}  // namespace

bool may_drop_input(const Lines& lines, const Tile& tile) {
  return tile.lines * complex_bytes(lines.precision) % kDroppedBytes == 0 &&
         lines.input_interleave % tile.lines == 0;
}

void Fusion::drop_spent(const Lines& of_second, const Place& scratch, const Addressing& layout,
                        const PointMap& map) {
  if (!may_drop_input(of_second, second)) return;
  spent_place = [=](Kernel& kernel, const Point& point) {
    return layout(map(point))
        .subscript(kernel.buffer(scratch.role, Element::kComplex, scratch.byte_offset).name);
  };
}

std::size_t flag_bytes(const Lines& lines, const Tile& tile) {
  return ceil_div(lines.count, tile.lines) * kFlagBytes;
}

void add_fused(Recipe& recipe, const Target& target, const Fusion& fusion, LineKernel first,
               LineKernel second) {
  first.tile = fusion.first;
  second.tile = fusion.second;
  const TileOrder order(fusion.units, {first.lines.count / fusion.units, first.tile.lines},
                        {second.lines.count / fusion.units, second.tile.lines}, fusion.slack);
  const ScratchRegion flags(recipe, flag_bytes(first.lines, first.tile));
  const FusedKernel kernel{target, std::move(first),          std::move(second),
                           order,  flags.place().byte_offset, fusion.spent_place};
  recipe.add(kernel.step());
}

}  // namespace clproof::fft
