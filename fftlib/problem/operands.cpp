#include "problem/operands.hpp"

#include <fmt/core.h>

#include "problem/grid.hpp"

namespace clproof::fft {
namespace {

// A complex transform of that shape stands in for the problem. Only its output may not overlap itself.
Operand checked_operand(const Shape& shape, std::size_t batch, Precision precision, Role role, Side side) {
  Problem stand_in{
      .lengths = shape.lengths, .batch = batch, .precision = precision, .placement = Placement::kOutOfPlace};
  Layout& layout = side == Side::kInput ? stand_in.input : stand_in.output;
  layout = shape.layout;
  layout.format = Format::kInterleaved;
  const std::size_t elements = buffer_bytes(stand_in, side) / element_bytes(layout.format, precision);
  return {{role, shape.layout.format},
          grid_of(resolved(stand_in), side),
          layout.offset,
          elements * element_bytes(shape.layout.format, precision),
          layout.offset * element_bytes(shape.layout.format, precision)};
}

}  // namespace

Addressing Operand::by_item() const {
  return {{grid.begin(), grid.end() - 1}, {grid.back()}, offset};
}

void Operands::require_buffers(Recipe& recipe, const Target& target) const {
  for (const Operand* operand : {&input, &output})
    recipe.require_buffer(operand->place, operand->bytes, operand->first_byte);
  recipe.check_memory(target);
}

Operands checked_operands(const Shape& input, const Shape& output, std::size_t batch, Precision precision,
                          Placement placement) {
  if (placement == Placement::kOutOfPlace) {
    return {checked_operand(input, batch, precision, Role::kInput, Side::kInput),
            checked_operand(output, batch, precision, Role::kOutput, Side::kOutput)};
  }
  require_valid(output.layout == Layout{input.layout.format} || output.layout == input.layout,
                "in place, the output has no layout of its own");
  const Operand both = checked_operand(input, batch, precision, Role::kInput, Side::kOutput);
  return {both, both};
}

Layout layout_of(const MatrixLayout& layout, std::size_t columns, Format format) {
  require_valid(layout.pitch == 0 || layout.pitch >= columns,
                fmt::format("a pitch of {} is less than a row of {}", layout.pitch, columns));
  return {format, layout.pitch == 0 ? std::vector<std::size_t>{} : std::vector<std::size_t>{1, layout.pitch},
          layout.distance, layout.offset};
}

void check_callbacks(const std::optional<Callback>& pre, const std::optional<Callback>& post) {
  resolved({.lengths = {1}, .pre = pre, .post = post});
}

void require_valid(bool condition, const std::string& complaint) {
  if (!condition) throw Error(ErrorKind::kInvalidProblem, complaint);
}

std::string describe_data(Format format, Precision precision, std::size_t batch, Placement placement) {
  const char* kind = is_planar(format) ? "planar " : "complex ";
  return fmt::format("{}{}, batch {}, {}", format == Format::kReal ? "" : kind,
                     precision == Precision::kSingle ? "float" : "double", batch,
                     placement == Placement::kInPlace ? "in place" : "out of place");
}

}  // namespace clproof::fft
