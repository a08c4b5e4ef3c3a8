#pragma once

#include <optional>
#include <vector>

#include "clproof/fft/problem.hpp"
#include "plan/lines.hpp"
#include "plan/target.hpp"

// How a problem falls into passes over its axes, and where the data is between them.
namespace clproof::fft {

// The data in one place. The grid is as from grid_of().
struct View {
  Place place;
  std::vector<Axis> grid;
  std::size_t offset = 0;
  std::optional<Callback> callback;
};

enum class PassKind { kComplex, kFromReal, kToReal, kCopy };

struct Pass {
  PassKind kind;
  std::vector<std::size_t> axes;  // that it transforms: one, or X and Y together
  View from;
  View to;
  std::vector<std::size_t> line_axes;  // all the others, in the order that the lines count through them

  // Their length is the real one, where there is one.
  Lines lines(const Problem& problem) const;

  Addressing addressing(const View& view) const;
};

struct Passes {
  std::vector<Pass> list;
  std::size_t scratch_bytes = 0;  // at the start of the scratch buffer

  // Whether a line's output may overwrite the input of other lines.
  bool crosses_lines = false;
};

// `problem` is resolved.
Passes passes_of(const Problem& problem, const Target& target);

}  // namespace clproof::fft
