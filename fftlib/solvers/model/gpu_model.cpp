#include "solvers/model/gpu_model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <set>

#include "codegen/stockham.hpp"
#include "kernels/tile_layout.hpp"

// A roofline model (Williams, Waterman and Patterson, 2009) with a third roof for latency. A kernel has three
// times:
//
//   memory   its points, and more for reaching them in pieces of the tile's width;
//   work     its arithmetic and its exchanges through local memory, idle work-items of a sub-group included;
//   latency  what its groups would take one after the other, over the number that are resident on a
//            compute unit and so overlap (Little's law). Registers and local memory limit that number.
//
// The longest counts most, but a GPU does not overlap them perfectly. The cube root of the sum of their cubes
// fits 1,500 kernels on an H100 with a median error of 5%.
namespace clproof::fft {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A compiler's registers for a work-item, beyond one for each that holds a value. It is often a quarter off.
constexpr double kOtherRegisters = 10;
constexpr double kMoreForEachHeld = 0.15;
constexpr double kMoreForEachOfAJob = 0.3;
constexpr double kRegisterDoubt = 0.25;
constexpr std::size_t kRegisterStep = 8;

// The next round of a row's work-items finds its neighbours in the nearest cache.
constexpr double kShareOfShortRows = 0.4;

double real(std::size_t count) {
  return static_cast<double>(count);
}

std::size_t registers_of(const Sweep& sweep, Precision precision) {
  return sweep.width * complex_bytes(precision) / 4;
}

// With fewer work-items than a sweep has jobs, each takes several in rounds.
std::set<std::size_t> thread_counts(const std::vector<Sweep>& sweeps) {
  std::set<std::size_t> counts;
  for (const Sweep& sweep : sweeps) {
    for (const std::size_t rounds : {1, 2, 3, 4, 8}) counts.insert(ceil_div(sweep.jobs, rounds));
  }
  return counts;
}

// That each work-item of such a group can have.
std::size_t granted_registers(const GpuFigures& gpu, std::size_t group_size) {
  return gpu.registers / round_up(group_size, gpu.subgroups_per_grant * gpu.subgroup_width);
}

bool fits(const Target& target, std::size_t group_size, std::size_t held_registers) {
  const GpuFigures& gpu = target.profile.gpu;
  return group_size <= target.max_group_size && held_registers <= gpu.most_data_registers &&
         held_registers + gpu.least_other_registers <= granted_registers(gpu, group_size);
}

double time_for_pieces(const AccessTimes& times, std::size_t bytes) {
  if (bytes >= std::size_t{8} << times.size()) return 0;
  const double place = std::log2(std::max(1.0, real(bytes) / 8));
  const auto below = static_cast<std::size_t>(place);
  const auto at = [&](std::size_t i) { return i < times.size() ? times.at(i) : 0; };
  return std::lerp(at(below), at(below + 1), place - real(below));
}

// A tile of interleaved lines reaches memory in pieces of one point of each. `row_jobs` is 0 for a row that
// is copied.
double access_time(const GpuFigures& gpu, const AccessTimes& times, std::size_t interleave, const Tile& tile,
                   std::size_t row_jobs, std::size_t element) {
  if (interleave > tile.lines) {
    return 1 + time_for_pieces(times, tile.lines * element) +
           (interleave * element % gpu.sector_bytes != 0 ? gpu.misaligned_time : 0);
  }
  if (interleave > 1 || row_jobs == 0) return 1;
  return 1 + kShareOfShortRows * time_for_pieces(times, std::min(tile.threads, row_jobs) * element);
}

// The jobs of a line that take time: a sub-group is busy if any of its work-items is.
double issued_jobs(const GpuFigures& gpu, const Tile& tile, bool across_lines, std::size_t jobs) {
  const auto with_idle = [&](std::size_t threads) {
    return real(round_up(threads * tile.lines, gpu.subgroup_width)) / real(tile.lines);
  };
  const std::size_t whole_rounds = (jobs - 1) / tile.threads;
  const std::size_t rest = jobs - whole_rounds * tile.threads;
  const double last = across_lines || tile.lines == 1
                          ? with_idle(rest)
                          : std::min(with_idle(tile.threads), real(rest + gpu.subgroup_width - 1));
  return real(whole_rounds) * with_idle(tile.threads) + last;
}

// The harmonic mean over what the compiler may do.
double resident_groups(const Target& target, std::size_t group_size, double registers,
                       std::size_t local_bytes) {
  const GpuFigures& gpu = target.profile.gpu;
  const std::size_t occupied = round_up(group_size, gpu.subgroup_width);
  const std::size_t most = std::min({std::max(target.local_bytes, gpu.unit_local_bytes) / local_bytes,
                                     gpu.resident_groups, gpu.resident_items / occupied});
  double shares = 0;
  for (const double factor : {1 - kRegisterDoubt, 1.0, 1 + kRegisterDoubt}) {
    const std::size_t each = round_up(static_cast<std::size_t>(registers * factor), kRegisterStep);
    const std::size_t grant = gpu.subgroups_per_grant * gpu.subgroup_width;
    shares +=
        1 / real(std::max<std::size_t>(1, std::min(most, gpu.registers / (grant * each) * grant / occupied)));
  }
  return 3 / shares;
}

double cube(double x) {
  return x * x * x;
}

}  // namespace

TileDemand demand_of(const Target& target, const Lines& lines, const LineProgram& program, const Tile& tile) {
  const GpuFigures& gpu = target.profile.gpu;
  const TileLayout layout(gpu, lines, program, tile);
  TileDemand demand{.lines = lines,
                    .tile = tile,
                    .local_bytes = layout.bytes,
                    .points = real(program.inputs + program.outputs) / 2};
  demand.access_time =
      demand.points / 2 *
      (access_time(gpu, gpu.read_times, lines.input_interleave, tile,
                   layout.copies_in ? 0 : program.sweeps.front().jobs, lines.input_piece()) +
       access_time(gpu, gpu.write_times, lines.output_interleave, tile,
                   layout.copies_out ? 0 : program.sweeps.back().jobs, lines.output_piece()));
  demand.work_time = gpu.copy_time * real((layout.copies_in ? program.inputs : 0) +
                                          (layout.copies_out ? program.outputs : 0));
  demand.path_time = demand.work_time / real(tile.threads);
  for (const Sweep& sweep : program.sweeps) {
    const std::size_t rounds = ceil_div(sweep.jobs, tile.threads);
    const double job_time =
        real(sweep.width) *
        (sweep.cost * gpu.instruction_time.at(static_cast<std::size_t>(lines.precision)) + gpu.exchange_time);
    demand.work_time += job_time * issued_jobs(gpu, tile, layout.across_lines, sweep.jobs);
    demand.path_time += job_time * real(rounds);
    demand.instructions += real(rounds * sweep.width) * sweep.cost;
    demand.held_registers = std::max(demand.held_registers, rounds * registers_of(sweep, lines.precision));
    demand.job_registers = std::max(demand.job_registers, registers_of(sweep, lines.precision));
  }
  return demand;
}

std::vector<TileDemand> list_demands(const Target& target, const Lines& lines, const LineProgram& program) {
  std::vector<TileDemand> demands;
  for (const std::size_t threads : thread_counts(program.sweeps)) {
    for (std::size_t tile_lines = 1; tile_lines < 2 * lines.count; tile_lines *= 2) {
      TileDemand demand = demand_of(target, lines, program, {tile_lines, threads});
      if (demand.local_bytes > target.local_bytes &&
          TileLayout(target.profile.gpu, lines, program, demand.tile).suits_parts(program))
        demand =
            demand_of(target, lines, program, {.lines = tile_lines, .threads = threads, .is_in_parts = true});
      if (!fits(target, demand.tile.group_size(), demand.held_registers) ||
          demand.local_bytes > target.local_bytes)
        break;
      demands.push_back(demand);
    }
  }
  return demands;
}

double gpu_kernel_cost(const Target& target, std::span<const TileDemand> passes) {
  const GpuFigures& gpu = target.profile.gpu;
  const auto largest = [&](const auto& part) {
    return std::invoke(part, *std::ranges::max_element(passes, {}, part));
  };
  const std::size_t group_size = largest([](const TileDemand& pass) { return pass.tile.group_size(); });
  const std::size_t held = largest(&TileDemand::held_registers);
  if (!fits(target, group_size, held)) return kInfinity;
  const double registers = kOtherRegisters + (1 + kMoreForEachHeld) * real(held) +
                           kMoreForEachOfAJob * real(largest(&TileDemand::job_registers));
  const double spilling =
      std::max(1.0, registers / real(std::min(gpu.item_registers, granted_registers(gpu, group_size))));
  const double resident = resident_groups(target, group_size, registers, largest(&TileDemand::local_bytes));
  double instructions = 0;
  for (const TileDemand& pass : passes) instructions += pass.instructions;
  const double fetched_share = 1 / (1 + cube(gpu.cached_instructions / instructions));

  double memory = 0;
  double work = 0;
  double latency = 0;
  for (const TileDemand& pass : passes) {
    // Fewer groups than compute units take as long as one on each.
    const double groups = real(std::max(ceil_div(pass.lines.count, pass.tile.lines), target.compute_units));
    const double element = real(complex_bytes(pass.lines.precision));
    const double tile_bytes = real(pass.tile.lines) * element;
    const double group_work =
        pass.work_time * spilling * tile_bytes + fetched_share * pass.instructions * gpu.fetch_bytes;
    memory += groups * pass.access_time * tile_bytes;
    work += groups * group_work;
    // A group waits for its own narrow accesses, and the first groups start one after the other.
    const double waiting = std::max(0.0, pass.access_time - pass.points) * tile_bytes + gpu.latency_bytes;
    const double at_once = std::min(groups, resident * real(target.compute_units));
    latency += groups * real(target.compute_units) / at_once *
                   (group_work + pass.path_time * gpu.lone_item_slowdown * element + waiting) +
               at_once * gpu.start_bytes;
  }
  // The last bits of a root or a logarithm differ between hosts, and must not decide between equal plans.
  return gpu.launch_bytes * real(passes.size()) +
         static_cast<float>(std::cbrt(cube(memory) + cube(work) + cube(latency)));
}

// As for many rows in groups of a usual size, if memory took no time.
double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices) {
  constexpr std::size_t kUsualGroupSize = 128;
  constexpr std::size_t kManyLines = std::size_t{1} << 30;
  const LineProgram program{.inputs = length,
                            .outputs = length,
                            .slots = length,
                            .sweeps = stockham_sweeps({radices}, Direction::kForward)};
  double least = kInfinity;
  for (const std::size_t threads : thread_counts(program.sweeps)) {
    const std::size_t lines =
        std::bit_floor(ceil_div(std::min(kUsualGroupSize, target.max_group_size), threads));
    TileDemand demand = demand_of(target, {length, kManyLines, precision}, program,
                                  {lines * threads <= target.max_group_size ? lines : 1, threads});
    demand.access_time = 0;
    least = std::min(least, gpu_kernel_cost(target, std::span(&demand, 1)));
  }
  return least;
}

std::vector<Tile> list_gpu_tiles(const Target& target, const Lines& lines, const LineProgram& program) {
  std::vector<Tile> tiles;
  for (const TileDemand& demand : list_demands(target, lines, program))
    tiles.emplace_back(demand.tile).cost = gpu_kernel_cost(target, std::span(&demand, 1));
  return tiles;
}

}  // namespace clproof::fft
