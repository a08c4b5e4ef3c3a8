#include "kernels/tile_layout.hpp"

#include <numeric>

namespace clproof::fft {

TileLayout::TileLayout(const GpuFigures& gpu, const Lines& lines, const LineProgram& program,
                       const Tile& tile) {
  const std::size_t element = complex_bytes(lines.precision);
  const bool is_narrow = tile.threads * element < gpu.least_row_bytes && tile.lines > 1;
  copies_in = program.keeps_first_slot || (lines.input_interleave == 1 && is_narrow);
  copies_out =
      program.keeps_first_slot || program.scatters_output || (lines.output_interleave == 1 && is_narrow);
  across_lines = lines.input_interleave > 1 || lines.output_interleave > 1 || is_narrow;

  // The first sweep writes with its width as the stride. An even one would miss half of the banks or more.
  const std::size_t banks = gpu.bank_row_bytes / element;
  const std::size_t stride = program.sweeps.front().width;
  if (stride % 2 == 0 && !(across_lines && tile.lines >= banks)) padding_period = std::lcm(stride, banks);
  if (program.row_length != 0) padding_period = program.row_length % 2 == 0 ? program.row_length : 0;
  pitch = program.slots + (padding_period == 0 ? 0 : (program.slots - 1) / padding_period);

  // Each line starts in the bank after those that the work-items of the line before take.
  const std::size_t taken = across_lines ? ceil_div(banks, tile.lines) : tile.threads % banks;
  const std::size_t modulus = across_lines ? 2 * taken : banks;
  while (tile.lines > 1 && pitch % modulus != taken) ++pitch;
  bytes = pitch * tile.lines * element;
}

std::size_t cpu_vectors(const LineProgram& program) {
  return 4 * program.slots;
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
