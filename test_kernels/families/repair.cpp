#include "families/repair.hpp"

#include <algorithm>
#include <utility>

#include "interpreter/interpreter.hpp"
#include "tree/build.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

bool is_one_of(const std::string& name, std::initializer_list<const char*> names) {
  return std::ranges::count(names, name) != 0;
}

// The same bits, without the overflow.
Node wrapping(const std::string& operation, const std::vector<Node>& operands) {
  const Type type = operands[0].type;
  return convert(call(operation, convert(operands[0], type.promoted().as_unsigned().scalar),
                      {operands.begin() + 1, operands.end()}),
                 type.scalar);
}

Node repaired_expression(const Node& node) {
  const std::vector<Node>& operands = node.children;
  if (node.kind == Kind::kCall && operands[0].type.is_integer()) {
    if (is_one_of(node.name, {"+", "-", "*", "negate"})) return wrapping(node.name, operands);
    if (is_one_of(node.name, {"/", "%"})) return call(node.name, operands[0], {(operands[1] & 63) + 1});
  }
  const bool is_to_integer = node.kind == Kind::kConvert && node.type.is_integer();
  if (is_to_integer && !node.name.starts_with("_sat"))
    return convert(operands[0], node.type.scalar, "_sat" + node.name);
  if (node.kind == Kind::kConvert && operands[0].type.is_integer())
    return convert(operands[0] % 16, node.type.scalar);
  const auto same = std::ranges::find(operands, node.type, &Node::type);
  return same == operands.end() ? literal(node.type, 1) : *same;
}

void repair_assignment(Node& node) {
  const std::string operation = std::exchange(node.name, "");
  if (node.children[0].type.is_integer()) node.children[1] = wrapping(operation, node.children);
}

}  // namespace

void repair(Program& program) {
  while (true) {
    number_nodes(program);
    try {
      interpret(program);
      return;
    } catch (const Undefined& flaw) {
      Node& node = node_with_id(program, flaw.node);
      const bool is_arithmetic = node.kind == Kind::kCall || node.kind == Kind::kConvert ||
                                 node.kind == Kind::kReinterpret || node.kind == Kind::kLiteral;
      if (flaw.is_of_arithmetic && is_arithmetic) {
        node = repaired_expression(node);
      } else if (flaw.is_of_arithmetic && node.kind == Kind::kAssign) {
        repair_assignment(node);
      } else {
        throw std::logic_error(std::string("a generated kernel has ") + flaw.what() + ":\n" + print(program));
      }
    }
  }
}

}  // namespace clproof::kernels
