#include "solvers/model/cpu_model.hpp"

#include <algorithm>

#include "kernels/tile_layout.hpp"

// A core does not overlap memory with arithmetic well, so a tile's time is the sum of the two: the bytes that
// it copies, and its instructions at so many bytes each. An instruction works on all lanes at once, so wider
// tiles are cheaper for each line until their arrays fall out of a cache. The cores take whole tiles, so the
// number of tiles is rounded up to a multiple of theirs.
namespace clproof::fft {
namespace {

double real(std::size_t count) {
  return static_cast<double>(count);
}

// To bring one value of each lane from memory, or to take it there.
double access_instructions(const CpuFigures& cpu, std::size_t interleave, std::size_t lanes,
                           Precision precision) {
  if (interleave == 1) return cpu.transpose_instructions;
  const bool has_vectors = has_neighbouring_lanes(interleave, lanes);
  const double unused_bytes =
      real(cpu.cache_line_bytes - std::min(cpu.cache_line_bytes, lanes * complex_bytes(precision)));
  return (has_vectors ? cpu.vector_instructions : cpu.scalar_instructions * real(lanes)) +
         unused_bytes / cpu.bytes_per_instruction;
}

double miss_instructions(const CpuFigures& cpu, std::size_t bytes) {
  if (bytes <= cpu.cache_bytes[0]) return 0;
  return bytes <= cpu.cache_bytes[1] ? cpu.miss_instructions[0] : cpu.miss_instructions[1];
}

}  // namespace

double cpu_radices_cost(const CpuFigures& cpu, const std::vector<std::size_t>& radices) {
  double cost = 0;
  for (const std::size_t radix : radices)
    cost += cpu.sweep_instructions + cpu.twiddle_instructions + cpu.spill_instructions * real(radix * radix);
  return cost;
}

std::vector<Tile> list_cpu_tiles(const Target& target, const Lines& lines, const LineProgram& program) {
  const CpuFigures& cpu = target.profile.cpu;
  std::vector<Tile> tiles;
  const std::size_t scalar = scalar_bytes(lines.precision);
  for (std::size_t lanes = 1; lanes * scalar <= target.vector_bytes && lanes <= lines.count; lanes *= 2) {
    const std::size_t bytes = cpu_tile_bytes(program, lanes, lines.precision);
    if (bytes > std::max(target.profile.private_bytes, target.local_bytes)) break;
    if (program.lanes != 0 && lanes != program.lanes) continue;
    double instructions =
        real(program.inputs) * access_instructions(cpu, lines.input_interleave, lanes, lines.precision) +
        real(program.outputs) * access_instructions(cpu, lines.output_interleave, lanes, lines.precision);
    for (const Sweep& sweep : program.sweeps) {
      instructions += real(sweep.jobs * sweep.width) *
                      (sweep.cost + cpu.sweep_instructions + miss_instructions(cpu, bytes));
    }
    const double copied = real((program.inputs + program.outputs) * lanes * scalar);
    const std::size_t groups = round_up(cpu_tiles(lines, lanes), target.compute_units);
    tiles.push_back(
        {lanes, 1, cpu.launch_bytes + real(groups) * (copied + instructions * cpu.bytes_per_instruction)});
  }
  return tiles;
}

}  // namespace clproof::fft
