#include "kernels/tile_layout.hpp"

#include <algorithm>
#include <numeric>

namespace clproof::fft {
namespace {

// As many neighbouring jobs as there are banks reach local memory together. They meet different banks if each
// run starts in the bank after the end of the one before. The next sweep reads neighbouring points, and loses
// a little wherever it crosses the padding.
Padding padding_for(const Sweep& sweep, std::size_t banks) {
  const Runs& runs = sweep.puts;
  if (runs.period == 0 || runs.period == sweep.jobs * sweep.width || runs.length % banks == 0) return {};
  // Single points need only an odd stride, and a longer period is crossed less often.
  if (runs.length == 1)
    return runs.period % 2 == 1 ? Padding{} : Padding{1, std::lcm(runs.period, banks), runs.first};
  const std::size_t skipped = (banks - (runs.period - runs.length) % banks) % banks;
  return skipped <= runs.period / 4 ? Padding{skipped, runs.period, runs.first} : Padding{};
}

}  // namespace

std::size_t Padding::skipped_before(std::size_t index) const {
  return index < first ? 0 : (index - first) / period * slots;
}

Index Padding::slot(const Index& index) const {
  return skipped_before(index.most()) == 0 ? index : index + (index - first) / period * slots;
}

TileLayout::TileLayout(const GpuFigures& gpu, const Lines& lines, const LineProgram& program,
                       const Tile& tile) {
  const bool is_narrow =
      tile.threads * complex_bytes(lines.precision) < gpu.least_row_bytes && tile.lines > 1;
  copies_in = program.keeps_first_slot || program.gathers_input || (lines.input_interleave == 1 && is_narrow);
  copies_out =
      program.keeps_first_slot || program.scatters_output || (lines.output_interleave == 1 && is_narrow);
  across_lines = lines.input_interleave > 1 || lines.output_interleave > 1 || is_narrow;

  const std::size_t element =
      tile.is_in_parts ? scalar_bytes(lines.precision) : complex_bytes(lines.precision);
  const std::size_t banks = gpu.bank_row_bytes / element;
  const Padding of_rows{program.row_length % 2 == 0 ? 1U : 0U, program.row_length};
  paddings.reserve(program.sweeps.size() + 1);
  paddings.push_back(program.row_length != 0 ? of_rows : Padding{});
  for (const Sweep& sweep : program.sweeps) {
    paddings.push_back(program.row_length != 0
                           ? of_rows
                           : padding_for(sweep, across_lines ? ceil_div(banks, tile.lines) : banks));
  }
  for (const Padding& padding : paddings)
    pitch = std::max(pitch, program.slots + padding.skipped_before(program.slots - 1));

  // Each line starts in the bank after those that the work-items of the line before take.
  const std::size_t taken = across_lines ? ceil_div(banks, tile.lines) : tile.threads % banks;
  const std::size_t modulus = across_lines ? 2 * taken : banks;
  while (tile.lines > 1 && pitch % modulus != taken) ++pitch;
  bytes = pitch * tile.lines * element;
}

bool TileLayout::suits_parts(const LineProgram& program) const {
  return program.has_known_ends && !copies_in && !copies_out && program.sweeps.size() > 1 &&
         std::all_of(program.sweeps.begin() + 1, program.sweeps.end(),
                     [](const Sweep& sweep) { return sweep.gets != nullptr; });
}

std::size_t cpu_vectors(const LineProgram& program) {
  return 4 * program.slots;
}

std::size_t cpu_tile_bytes(const LineProgram& program, std::size_t lanes, Precision precision) {
  return cpu_vectors(program) * lanes * scalar_bytes(precision);
}

bool has_neighbouring_lanes(std::size_t interleave, std::size_t lanes) {
  return interleave % lanes == 0 || interleave >= 2 * lanes;
}

std::size_t cpu_tile_period(const Lines& lines, std::size_t lanes) {
  const std::size_t interleave =
      lines.input_interleave > 1 ? lines.input_interleave : lines.output_interleave;
  return interleave < 2 * lanes || interleave % lanes == 0 ? lines.count : interleave;
}

std::size_t cpu_tiles(const Lines& lines, std::size_t lanes) {
  const std::size_t period = cpu_tile_period(lines, lanes);
  return lines.count / period * ceil_div(period, lanes);
}

}  // namespace clproof::fft
