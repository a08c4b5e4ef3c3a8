#include "schedule/gpu_model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "clproof/ocl/checked.hpp"
#include "codegen/butterfly.hpp"

// The figures are those of a current data-centre GPU. Others are near enough in their proportions.
namespace clproof::fft {
namespace {

constexpr std::size_t kWarp = 32;
constexpr std::size_t kBankRowBytes = 128;
constexpr std::size_t kSectorBytes = 32;
// Beyond it a compute unit has too little cache left.
constexpr std::size_t kCrowdedLocalBytes = 176 << 10;
constexpr std::size_t kRegisters = 65536;     // of a compute unit, 4 bytes each
constexpr double kInstructionsPerCopy = 220;  // for each point, in the time that it takes to copy it
constexpr double kExchangeInstructions = 16;  // for a value's way through local memory
constexpr double kRaggedRound = 1.15;         // a last round behind a test of its own overlaps no other
constexpr double kLaunchBytes = 8e6;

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

std::vector<Division> divisions(const std::vector<Sweep>& sweeps, Precision precision) {
  std::set<std::size_t> candidates;
  for (const Sweep& sweep : sweeps) {
    for (const std::size_t rounds : {1, 2, 3, 4, 8}) candidates.insert(ceil_div(sweep.jobs, rounds));
  }
  std::vector<Division> all;
  for (const std::size_t threads : candidates) {
    std::size_t held = 0;
    std::size_t registers = 0;
    double instructions = 0;
    for (const Sweep& sweep : sweeps) {
      const std::size_t rounds = ceil_div(sweep.jobs, threads);
      const std::size_t each = sweep.width * complex_bytes(precision) / 4;
      held = std::max(held, rounds * each);
      // Compilers overlap the rounds as far as registers allow.
      registers = std::max(registers, rounds * each + (rounds - 1) * each / 2 + 24);
      // Warps that are idle as a whole cost nothing, but they do not hide latency either.
      const double values = real((rounds * threads + sweep.jobs) * sweep.width) / 2;
      const bool is_ragged = rounds > 1 && sweep.jobs % threads != 0;
      instructions += values * (sweep.cost + kExchangeInstructions) * (is_ragged ? kRaggedRound : 1);
    }
    // Many registers leave room for few warps, and few values keep too few loads in flight.
    instructions *= 1 + std::max(0.0, real(held) - 32) / 200 + std::max(0.0, 16 - real(held)) / 30;
    if (held <= 128) all.push_back({threads, held + 28, registers, instructions});
  }
  return all;
}

bool fits(const Target& target, const Division& division, std::size_t lines) {
  const std::size_t size = division.threads * lines;
  return size <= target.max_group_size && round_up(size, 4 * kWarp) * division.least_registers <= kRegisters;
}

// The time of accesses to memory in pieces of 8, 16, 32 ... bytes, against that of long runs. Narrow reads
// mostly find what a neighbouring group has brought into the cache.
using AccessTimes = std::array<double, 6>;
constexpr AccessTimes kReadTimes{3.2, 1.8, 1.35, 1.05, 1.01, 1};
constexpr AccessTimes kWriteTimes{9, 4.5, 1.8, 1.09, 1.01, 1};

double access_time(const AccessTimes& times, std::size_t run, std::size_t tile_lines, std::size_t element) {
  if (run <= tile_lines) return 1;
  std::size_t piece = tile_lines * element;
  if (run * element % kSectorBytes != 0) piece = std::max<std::size_t>(piece / 2, 8);
  return times.at(std::min<std::size_t>(std::bit_width(piece / 16), times.size() - 1));
}

std::optional<double> tile_cost(const Target& target, const Lines& lines, const LineProgram& program,
                                const Division& division, std::size_t tile_lines) {
  const TileLayout layout(lines, program, {tile_lines, division.threads});
  const std::size_t element = complex_bytes(lines.precision);
  const std::size_t local_bytes = layout.pitch * tile_lines * element;
  if (!fits(target, division, tile_lines) || local_bytes > target.local_bytes) return std::nullopt;

  const std::size_t size = division.threads * tile_lines;
  const std::size_t occupied = round_up(size, kWarp);
  // Fewer groups than compute units take as long as one on each.
  const std::size_t groups = std::max(ceil_div(lines.count, tile_lines), target.compute_units);
  const std::size_t resident =
      std::min(std::max<std::size_t>(kRegisters / (occupied * division.registers), 1),
               std::max<std::size_t>(target.local_bytes, 96 << 10) / local_bytes);
  const double points = real(program.inputs + program.outputs) / 2;
  const double copies = (layout.copies_in ? points : 0) + (layout.copies_out ? points : 0);
  const double crowding = resident * local_bytes > kCrowdedLocalBytes ? 1.1 : 1;
  const double memory = points * crowding *
                        (access_time(kReadTimes, lines.input_run, tile_lines, element) +
                         access_time(kWriteTimes, lines.output_run, tile_lines, element)) /
                        2;
  // Each barrier waits for the slowest warp.
  const double waiting = 0.88 + 0.05 * std::log2(real(occupied / kWarp));
  const double arithmetic = waiting * (division.instructions + copies * kExchangeInstructions) /
                            kInstructionsPerCopy * real(occupied) / real(size) *
                            std::max(1.0, real(target.compute_units * 8 * kWarp) / real(groups * occupied));

  // A group waits for its loads unless others on its compute unit have work meanwhile.
  const double busy = arithmetic + 0.45 * memory / real(resident);
  double time = std::max(memory, busy) + 0.1 * std::min(memory, busy);
  time *= 1 + 0.01 * std::abs(std::log2(real(size) / 180)) + (lines.count % tile_lines == 0 ? 0 : 0.02);
  return kLaunchBytes + time * real(groups * tile_lines * element);
}

}  // namespace

TileLayout::TileLayout(const Lines& lines, const LineProgram& program, const Tile& tile) {
  const std::size_t element = complex_bytes(lines.precision);
  const bool is_narrow = tile.threads * element < 64 && tile.lines > 1;
  copies_in = program.keeps_first_slot || (lines.input_run == 1 && is_narrow);
  copies_out = program.keeps_first_slot || program.scatters_output || (lines.output_run == 1 && is_narrow);
  across_lines = lines.input_run > 1 || lines.output_run > 1 || is_narrow;

  const std::size_t banks = kBankRowBytes / element;
  const std::size_t stride = program.sweeps.front().width;
  if (stride % 2 == 0 && !(across_lines && tile.lines >= banks)) padding_period = std::lcm(stride, banks);
  if (program.row_length != 0) padding_period = program.row_length % 2 == 0 ? program.row_length : 0;
  pitch = program.slots + (padding_period == 0 ? 0 : (program.slots - 1) / padding_period);
  if (tile.lines == 1) return;

  // Each line starts in the bank after those that the work-items of the line before take.
  const std::size_t taken = across_lines ? ceil_div(banks, tile.lines) : tile.threads % banks;
  const std::size_t modulus = across_lines ? 2 * taken : banks;
  while (pitch % modulus != taken) ++pitch;
}

double gpu_radices_cost(const Target& target, Precision precision, std::size_t length,
                        const std::vector<std::size_t>& radices) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(radices.size());
  for (const std::size_t radix : radices)
    sweeps.push_back({length / radix, radix, butterfly_cost(radix) + 5});
  double least = std::numeric_limits<double>::infinity();
  for (const Division& division : divisions(sweeps, precision)) {
    if (fits(target, division, 1)) least = std::min(least, division.instructions);
  }
  return least;
}

std::optional<Tile> choose_gpu_tile(const Target& target, const Lines& lines, const LineProgram& program) {
  std::optional<Tile> best;
  for (const Division& division : divisions(program.sweeps, lines.precision)) {
    for (std::size_t tile_lines = 1; tile_lines < 2 * lines.count; tile_lines *= 2) {
      const std::optional<double> cost = tile_cost(target, lines, program, division, tile_lines);
      if (!cost) break;
      if (!best || *cost < best->cost) best = {tile_lines, division.threads, *cost};
    }
  }
  return best;
}

}  // namespace clproof::fft
