#include "schedule/cpu_model.hpp"

#include <algorithm>

#include "clproof/ocl/checked.hpp"
#include "codegen/butterfly.hpp"

namespace clproof::fft {
namespace {

constexpr double kBytesPerInstruction = 2;  // that a core copies in the time of one
constexpr double kLaunchBytes = 2e5;
constexpr double kSweepInstructions = 5;       // to fetch a value and put it back
constexpr double kTransposeInstructions = 14;  // for a value on its way between rows and lanes
constexpr double kScalarInstructions = 5;      // for one lane of it, where it goes lane by lane

double real(std::size_t count) {
  return static_cast<double>(count);
}

double access_instructions(std::size_t run, std::size_t lanes, Precision precision) {
  if (run == 1) return kTransposeInstructions;
  const double unused_of_cache_line = 64 - std::min(64.0, real(lanes * complex_bytes(precision)));
  return (run % lanes == 0 || run >= 2 * lanes ? 8 : kScalarInstructions * real(lanes)) +
         unused_of_cache_line / kBytesPerInstruction;
}

}  // namespace

std::size_t cpu_vectors(const LineProgram& program) {
  return 4 * program.slots;
}

std::size_t cpu_tiled_run(const Lines& lines, std::size_t lanes) {
  const std::size_t run = lines.input_run > 1 ? lines.input_run : lines.output_run;
  return run < 2 * lanes || run % lanes == 0 ? lines.count : run;
}

std::size_t cpu_tiles(const Lines& lines, std::size_t lanes) {
  const std::size_t run = cpu_tiled_run(lines, lanes);
  return lines.count / run * ceil_div(run, lanes);
}

double cpu_radices_cost(const std::vector<std::size_t>& radices) {
  double cost = 0;
  // Sixteen registers hold about six values.
  for (const std::size_t radix : radices) cost += kSweepInstructions + 4 + 0.02 * real(radix * radix);
  return cost;
}

std::optional<Tile> choose_cpu_tile(const Target& target, const Lines& lines, const LineProgram& program) {
  std::optional<Tile> best;
  const std::size_t scalar = scalar_bytes(lines.precision);
  for (std::size_t lanes = 1; lanes * scalar <= target.vector_bytes && lanes <= lines.count; lanes *= 2) {
    const std::size_t bytes = cpu_vectors(program) * lanes * scalar;
    if (bytes > std::max(target.private_bytes, target.local_bytes)) break;
    const double cache_misses = bytes <= 32 << 10 ? 0 : (bytes <= 256 << 10 ? 3 : 8);
    double instructions =
        real(program.inputs) * access_instructions(lines.input_run, lanes, lines.precision) +
        real(program.outputs) * access_instructions(lines.output_run, lanes, lines.precision);
    for (const Sweep& sweep : program.sweeps) {
      instructions += real(sweep.jobs * sweep.width) * (sweep.cost + kSweepInstructions + cache_misses);
    }
    const double copied = real((program.inputs + program.outputs) * lanes * scalar);
    const std::size_t groups = round_up(cpu_tiles(lines, lanes), target.compute_units);
    const double cost = kLaunchBytes + real(groups) * (copied + instructions * kBytesPerInstruction);
    if (!best || cost < best->cost) best = {lanes, 1, cost};
  }
  return best;
}

}  // namespace clproof::fft
