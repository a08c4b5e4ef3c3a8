#include "tree/node.hpp"

#include <algorithm>

namespace clproof::kernels {

void number_nodes(Program& program) {
  unsigned last = 0;
  walk_program(program, [&](const Node& node) { last = std::max(last, node.id); });
  std::vector<bool> is_taken(last + 1);
  is_taken[0] = true;
  walk_program(program, [&](Node& node) {
    if (is_taken[node.id]) {
      node.id = ++last;
    } else {
      is_taken[node.id] = true;
    }
  });
}

Node& node_with_id(Program& program, unsigned id) {
  Node* found = nullptr;
  walk_program(program, [&](Node& node) { found = node.id == id ? &node : found; });
  if (found == nullptr) throw std::logic_error("no node has the id " + std::to_string(id));
  return *found;
}

bool has_kind(const Node& tree, Kind kind) {
  return tree.kind == kind ||
         std::ranges::any_of(tree.children, [&](const Node& child) { return has_kind(child, kind); });
}

const Node& target_of(const Node& statement) {
  const Node& target = statement.children.front();
  return target.kind == Kind::kSwizzle ? target.children.front() : target;
}

}  // namespace clproof::kernels
