#include "families/free_form.hpp"

#include "families/statements.hpp"

namespace clproof::kernels {
namespace {

void write_plain(Author& author, const Palette& palette, const Mix& mix, std::size_t count, int depth) {
  Expressions expressions(author, palette);
  expressions.load_inputs(author.between(2, 4));
  Statements statements(expressions, mix);
  statements.draw(count, depth);
  statements.publish_all();
}

}  // namespace

void write_expressions(Author& author) {
  Expressions expressions(author, draw_palette(author, author.chance(70)));
  expressions.load_inputs(author.between(3, 4));
  for (std::size_t count = author.between(8, 12); count > 0; --count) {
    const Node value = author.let("y", expressions.value(expressions.type(), 5));
    author.symbols().push_back({{value.name, value.type}});
    author.publish(value);
  }
}

// The compiler folds all of these.
void write_constants(Author& author) {
  Palette palette = draw_palette(author, author.chance(50));
  palette.percent_of_literals = 100;
  palette.percent_of_operations = 100;
  palette.allows_inexact = true;
  author.set_launch({});
  Expressions expressions(author, palette);
  for (std::size_t outputs = author.between(2, 4); outputs > 0; --outputs) {
    Type type = expressions.type();
    if (type.width == 3) type.width = 4;
    const Array out = author.output("out", type, author.between(6, 12));
    for (std::size_t k = 0; k < out.length; ++k)
      author.assign(out[k], expressions.value(type, author.pick({1, 2, 3})));
  }
}

void write_reals(Author& author) {
  Palette palette = draw_palette(author, author.chance(60));
  const Scalar first = author.pick_scalar({kHalf, kFloat, kFloat, kDouble});
  palette.scalars = {kInt, first, first, first, author.pick_scalar({kHalf, kFloat, kDouble})};
  palette.allows_inexact = true;
  write_plain(author, palette, {.branches = 1, .loops = 2}, author.between(10, 16), 1);
}

void write_control_flow(Author& author) {
  const Palette palette = draw_palette(author, author.chance(20));
  const Mix mix{.branches = 7, .loops = 9, .stores = 4, .returns = author.chance(25) ? 1 : 0};
  write_plain(author, palette, mix, author.between(4, 7), 3);
}

void write_aggregates(Author& author) {
  const Palette palette = draw_palette(author, author.chance(50));
  write_plain(author, palette, {.branches = 2, .loops = 3, .aggregates = 10}, author.between(5, 8), 2);
}

}  // namespace clproof::kernels
