#pragma once

#include "solvers/complex/sublines.hpp"
#include "solvers/solver.hpp"

// A convolution of long lines, each as a matrix in scratch. The spectrum is never put in order, so three
// passes do: down the columns, a whole convolution along each row, and back up the columns. After the first,
// point j of row i is on its way to point i + j * height of the spectrum.
namespace clproof::fft {

struct FilterMatrix {
  Lines lines;  // before any padding
  std::size_t height;
  std::size_t width;

  // A filter too large for the cache is read once if each of its rows serves all lines in turn.
  bool has_large_filter;

  std::size_t interleave() const { return lines.input_interleave; }
  Sublines row_order() const { return {has_large_filter ? lines.count : interleave(), height}; }

  Lines columns(Direction direction) const;
  Lines rows() const;
};

// Around `along`, which filters the rows. Its ends reach the points of lines of height * width.
std::optional<Solution> filter_as_matrix(const FilterMatrix& matrix, const Solution& along, Choice& choice);

}  // namespace clproof::fft
