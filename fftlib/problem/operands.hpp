#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "clproof/fft/matrix_layout.hpp"
#include "plan/recipe.hpp"

// The input and output of a transpose or a DCT, held to the same rules as those of a Fourier transform.
// Everything here throws an Error for what breaks them.
namespace clproof::fft {

struct Shape {
  std::vector<std::size_t> lengths;  // the first is the fastest axis
  Layout layout;
};

struct Operand {
  Place place;
  std::vector<Axis> grid;  // the axes, then the batch
  std::size_t offset = 0;
  std::size_t bytes = 0;
  std::size_t first_byte = 0;

  // A Point's line is the batch item, and its index counts through all axes.
  Addressing by_item() const;
};

struct Operands {
  Operand input;
  Operand output;  // in place, the input again

  // Refuses at once what the device cannot hold.
  void require_buffers(Recipe& recipe, const Target& target) const;
};

Operands checked_operands(const Shape& input, const Shape& output, std::size_t batch, Precision precision,
                          Placement placement);

Layout layout_of(const MatrixLayout& layout, std::size_t columns, Format format);

void check_callbacks(const std::optional<Callback>& pre, const std::optional<Callback>& post);
void require_valid(bool condition, const std::string& complaint);

// "complex float, batch 3, in place".
std::string describe_data(Format format, Precision precision, std::size_t batch, Placement placement);

}  // namespace clproof::fft
