#include "tree/build.hpp"

#include "numbers/operations.hpp"

namespace clproof::kernels {
namespace {

Node linear_index(const Program& program, const std::string& id, const std::string& size) {
  std::size_t dimension = program.launch.dimensions - 1;
  Node index = query(program, id, dimension);
  while (dimension-- > 0) index = index * query(program, size, dimension) + query(program, id, dimension);
  return index;
}

}  // namespace

Node literal(Type type, Integer value) {
  return {.kind = Kind::kLiteral, .type = type, .lanes = {lane_of(type, value)}};
}

Node real_literal(Type type, double value) {
  return {.kind = Kind::kLiteral, .type = type, .lanes = {real_lane(value)}};
}

Node Operand::as(Type type) const {
  if (!node_) return literal(type, number_);
  if (node_->type.width != 1 && node_->type.width != type.width)
    throw std::logic_error("a " + node_->type.name() + " in place of a " + type.name());
  Node converted = convert(*node_, type.scalar);
  return converted.type == type ? converted : Node{Kind::kVector, type, "", {converted}};
}

Node call(const std::string& operation, const Node& first, const std::vector<Operand>& others) {
  const Operation& row = operation_named(operation, first.type);
  if (others.size() + 1 != row.operands())
    throw std::logic_error("the wrong number of operands for " + operation);
  Node node{Kind::kCall, row.type_at(0, first.type), operation, {first}};
  for (const Operand& other : others)
    node.children.push_back(other.as(row.type_at(node.children.size() + 1, first.type)));
  return node;
}

Node convert(const Node& value, Scalar to, const std::string& suffix) {
  return value.type.scalar == to ? value : Node{Kind::kConvert, value.type.with(to), suffix, {value}};
}

Node swizzle(const Node& value, const std::vector<std::size_t>& lanes) {
  std::string digits;
  for (const std::size_t lane : lanes) digits += std::string_view("0123456789abcdef").at(lane);
  return {Kind::kSwizzle, {value.type.scalar, lanes.size()}, digits, {value}};
}

Node choice(const Node& condition, const Node& if_true, const Operand& if_false) {
  return {Kind::kChoice, if_true.type, "", {condition, if_true, if_false.as(if_true.type)}};
}

Node variable(const std::string& name, Type type) {
  return {Kind::kAccess, type, name};
}

Node query(const Program& program, const std::string& function, std::size_t dimension) {
  return {.kind = Kind::kQuery, .type = program.size_type, .name = function, .length = dimension};
}

Node local_index(const Program& program) {
  return linear_index(program, "get_local_id", "get_local_size");
}

Node group_index(const Program& program) {
  return linear_index(program, "get_group_id", "get_num_groups");
}

Node global_index(const Program& program) {
  return linear_index(program, "get_global_id", "get_global_size");
}

}  // namespace clproof::kernels
