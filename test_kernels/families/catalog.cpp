#include "families/catalog.hpp"

#include "families/free_form.hpp"
#include "families/idioms.hpp"
#include "families/repair.hpp"
#include "families/statements.hpp"

namespace clproof::kernels {
namespace {

// Drivers treat powers of two, a lone work-item and odd sizes each in a way of their own.
Launch draw_launch(Author& author, std::size_t dimensions) {
  Launch launch{dimensions};
  if (dimensions == 1) {
    launch.group[0] = author.chance(70) ? author.pick<std::size_t>({8, 16, 32, 64, 64, 128, 256})
                                        : author.pick<std::size_t>({1, 2, 3, 7, 20, 33, 96});
  }
  for (std::size_t k = 0; k < dimensions && dimensions > 1; ++k)
    launch.group.at(k) = dimensions == 2 ? author.pick<std::size_t>({1, 2, 3, 4, 8, 8, 16})
                                         : author.pick<std::size_t>({1, 2, 3, 4, 4});
  for (std::size_t k = 0; k < dimensions; ++k) {
    launch.groups.at(k) = author.between(1, 3);
    if (launch.items() > 256) launch.groups.at(k) = 1;
  }
  return launch;
}

constexpr std::array<Idiom, 9> kIdioms{
    reduction, scan, stencil, tiled_product, butterfly, histogram, sorting_network, multiword, packing};

// The idiom, with now and then other statements or a second idiom before or after it.
template <Idiom kMain>
void write_idiom(Author& author) {
  if ((kMain == tiled_product || kMain == stencil) && author.chance(70))
    author.set_launch(draw_launch(author, 2));
  Expressions expressions(author, draw_palette(author, false));
  const Type type = author.chance(kMain == butterfly ? 90 : 55)
                        ? author.pick_scalar({kFloat, kFloat, kDouble})
                        : author.pick_scalar(author.abilities().scalars);
  std::vector<Idiom> stages{kMain};
  if (author.chance(30)) {
    const Idiom other = author.random().pick(kIdioms);
    stages.insert(author.chance(50) ? stages.begin() : stages.end(), other);
  }
  Node value = gather(expressions, type);
  for (const Idiom stage : stages) {
    value = author.let("value", expressions.adapt(value, type));
    author.symbols() = {{{value.name, type}, true}};
    if (author.chance(20)) Statements(expressions, {.branches = 4, .loops = 4}).draw(1, 1);
    value = stage(expressions, value);
  }
  // A reduction has stored its results.
  if (stages.back() != reduction || author.chance(30)) author.publish(value);
}

// clang-format off
constexpr auto kFamilies = std::to_array<Family>({
    {"expressions", write_expressions, 16},
    {"constants", write_constants, 8},
    {"reals", write_reals, 8},
    {"control_flow", write_control_flow, 16},
    {"aggregates", write_aggregates, 12},
    {"barriers", write_barriers, 14},
    {"atomics", write_atomics, 8},
    {"work_groups", write_work_group_functions, 6, Feature::kWorkGroups},
    {"sub_groups", write_sub_group_functions, 6, Feature::kSubGroups},
    {"reduction", write_idiom<reduction>, 40},
    {"scan", write_idiom<scan>, 10},
    {"stencil", write_idiom<stencil>, 8},
    {"product", write_idiom<tiled_product>, 8},
    {"butterfly", write_idiom<butterfly>, 10},
    {"histogram", write_idiom<histogram>, 6},
    {"sorting", write_idiom<sorting_network>, 8},
    {"multiword", write_idiom<multiword>, 8},
    {"packing", write_idiom<packing>, 8},
});
// clang-format on

std::size_t local_bytes(const Program& program) {
  constexpr std::size_t kMostPadding = 128;
  std::size_t bytes = 0;
  walk_program(program, [&](const Node& node) {
    if (node.kind == Kind::kDeclare && node.space == Space::kLocal)
      bytes += node.length * node.type.width * node.type.lane_bytes() + kMostPadding;
  });
  return bytes;
}

}  // namespace

std::span<const Family> families() {
  return kFamilies;
}

std::optional<Program> generate(const Family& family, const Random& random, const Abilities& abilities) {
  Author author(random, abilities);
  author.set_launch(draw_launch(author, author.pick<std::size_t>({1, 1, 1, 1, 2, 3})));
  family.write(author);
  Program program = author.finish();
  if (local_bytes(program) > abilities.local_bytes) return std::nullopt;
  repair(program);
  return program;
}

}  // namespace clproof::kernels
