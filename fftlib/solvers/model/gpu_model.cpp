#include "solvers/model/gpu_model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <set>

#include "codegen/butterfly.hpp"
#include "codegen/stockham.hpp"
#include "kernels/tile_layout.hpp"

// A roofline model (Williams, Waterman and Patterson, 2009) with corrections that were fitted to timings. A
// line has two times, both counted in points that could be copied meanwhile:
//
//   memory      its points, times the slowdown from reaching them in pieces of the tile's width;
//   arithmetic  its instructions, over the number that a copy of a point leaves time for.
//
// A GPU overlaps the two, so the longer one counts, and a small share of the shorter. It overlaps them by
// switching between the groups that are resident on a compute unit. So a share of the memory time, divided by
// their number, adds to the arithmetic. Registers and local memory limit that number.
namespace clproof::fft {
namespace {

double real(std::size_t count) {
  return static_cast<double>(count);
}

// What it means to give each line a number of work-items.
struct Division {
  std::size_t threads;
  std::size_t least_registers;  // of each
  std::size_t registers;
  double instructions;  // of the line, idle work-items included
};

// With fewer work-items than a sweep has jobs, each takes several in rounds.
Division divide(const GpuFigures& gpu, const std::vector<Sweep>& sweeps, Precision precision,
                std::size_t threads) {
  std::size_t held = 0;
  std::size_t registers = 0;
  double instructions = 0;
  for (const Sweep& sweep : sweeps) {
    const std::size_t rounds = ceil_div(sweep.jobs, threads);
    const std::size_t each = sweep.width * complex_bytes(precision) / 4;
    held = std::max(held, rounds * each);
    // Compilers overlap the rounds as far as registers allow.
    registers = std::max(registers, rounds * each + (rounds - 1) * each / 2 + gpu.usual_other_registers);
    // Idle work-items count half: whole sub-groups of them cost nothing, but they do not hide latency either.
    const double values = real((rounds * threads + sweep.jobs) * sweep.width) / 2;
    const bool is_ragged = rounds > 1 && sweep.jobs % threads != 0;
    instructions += values * (sweep.cost + gpu.exchange_instructions) * (is_ragged ? gpu.ragged_round : 1);
  }
  // Many registers leave room for few sub-groups, and few values keep too few loads in flight.
  instructions *= 1 + std::max(0.0, real(held) - gpu.many_registers) / gpu.doubling_above +
                  std::max(0.0, gpu.few_registers - real(held)) / gpu.doubling_below;
  return {threads, held + gpu.least_other_registers, registers, instructions};
}

std::vector<Division> divisions(const GpuFigures& gpu, const std::vector<Sweep>& sweeps,
                                Precision precision) {
  std::set<std::size_t> thread_counts;
  for (const Sweep& sweep : sweeps) {
    for (const std::size_t rounds : {1, 2, 3, 4, 8}) thread_counts.insert(ceil_div(sweep.jobs, rounds));
  }
  std::vector<Division> all;
  for (const std::size_t threads : thread_counts) {
    const Division division = divide(gpu, sweeps, precision, threads);
    if (division.least_registers <= gpu.most_data_registers + gpu.least_other_registers)
      all.push_back(division);
  }
  return all;
}

bool fits(const Target& target, const Division& division, std::size_t lines) {
  const GpuFigures& gpu = target.profile.gpu;
  const std::size_t size = division.threads * lines;
  const std::size_t granted = round_up(size, gpu.subgroups_per_grant * gpu.subgroup_width);
  return size <= target.max_group_size && granted * division.least_registers <= gpu.registers;
}

// A tile of interleaved lines reaches memory in pieces of one point of each. Pieces that do not start where
// sectors do are as slow as those of half the size.
double access_time(const GpuFigures& gpu, const AccessTimes& times, std::size_t interleave,
                   std::size_t tile_lines, std::size_t element) {
  if (interleave <= tile_lines) return 1;
  std::size_t piece = tile_lines * element;
  if (interleave * element % gpu.sector_bytes != 0) piece = std::max<std::size_t>(piece / 2, 8);
  return times.at(std::min<std::size_t>(std::bit_width(piece / 16), times.size() - 1));
}

std::optional<double> tile_cost(const Target& target, const Lines& lines, const LineProgram& program,
                                const Division& division, std::size_t tile_lines) {
  const GpuFigures& gpu = target.profile.gpu;
  const TileLayout layout(gpu, lines, program, {tile_lines, division.threads});
  if (!fits(target, division, tile_lines) || layout.bytes > target.local_bytes) return std::nullopt;

  const std::size_t element = complex_bytes(lines.precision);
  const std::size_t size = division.threads * tile_lines;
  const std::size_t occupied = round_up(size, gpu.subgroup_width);
  // Fewer groups than compute units take as long as one on each.
  const std::size_t groups = std::max(ceil_div(lines.count, tile_lines), target.compute_units);
  const std::size_t resident =
      std::min(std::max<std::size_t>(gpu.registers / (occupied * division.registers), 1),
               std::max(target.local_bytes, gpu.unit_local_bytes) / layout.bytes);

  const double points = real(program.inputs + program.outputs) / 2;
  const double crowding = resident * layout.bytes > gpu.crowded_local_bytes ? gpu.crowding : 1;
  const double memory = points * crowding *
                        (access_time(gpu, gpu.read_times, lines.input_interleave, tile_lines, element) +
                         access_time(gpu, gpu.write_times, lines.output_interleave, tile_lines, element)) /
                        2;

  const double copies = (layout.copies_in ? points : 0) + (layout.copies_out ? points : 0);
  // Each barrier waits for the slowest sub-group.
  const double waiting =
      gpu.barrier_base + gpu.barrier_growth * std::log2(real(occupied / gpu.subgroup_width));
  const double emptiness = std::max(
      1.0, real(target.compute_units * gpu.subgroups_to_fill * gpu.subgroup_width) / real(groups * occupied));
  const double arithmetic = waiting * (division.instructions + copies * gpu.exchange_instructions) /
                            gpu.instructions_per_copy * real(occupied) / real(size) * emptiness;

  const double busy = arithmetic + gpu.exposed_loads * memory / real(resident);
  double time = std::max(memory, busy) + gpu.lost_overlap * std::min(memory, busy);
  time *= 1 + gpu.off_best_size * std::abs(std::log2(real(size) / gpu.best_group_size)) +
          (lines.count % tile_lines == 0 ? 0 : gpu.ragged_tile);
  return gpu.launch_bytes + time * real(groups * tile_lines * element);
}

}  // namespace

double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(radices.size());
  for (const std::size_t radix : radices)
    sweeps.push_back({length / radix, radix, butterfly_cost(radix) + kTwiddleCost});
  double least = std::numeric_limits<double>::infinity();
  for (const Division& division : divisions(target.profile.gpu, sweeps, precision)) {
    if (fits(target, division, 1)) least = std::min(least, division.instructions);
  }
  return least;
}

std::vector<Tile> list_gpu_tiles(const Target& target, const Lines& lines, const LineProgram& program) {
  std::vector<Tile> tiles;
  for (const Division& division : divisions(target.profile.gpu, program.sweeps, lines.precision)) {
    for (std::size_t tile_lines = 1; tile_lines < 2 * lines.count; tile_lines *= 2) {
      const std::optional<double> cost = tile_cost(target, lines, program, division, tile_lines);
      if (!cost) break;
      tiles.push_back({tile_lines, division.threads, *cost});
    }
  }
  return tiles;
}

}  // namespace clproof::fft
