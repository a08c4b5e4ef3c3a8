#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "tree/node.hpp"

// Expressions, written as they read in OpenCL C.
namespace clproof::kernels {

Node literal(Type type, Integer value);
Node real_literal(Type type, double value);

// An expression, or a number that takes the type of its place.
class Operand {
 public:
  Operand(Node node) : node_(std::move(node)) {}
  Operand(std::integral auto number) : number_(number) {}

  // Converts, and repeats a scalar over the lanes.
  Node as(Type type) const;

  // A number is an int, and an expression is what it is.
  Node alone() const { return node_ ? *node_ : literal(kInt, number_); }

 private:
  std::optional<Node> node_;
  Integer number_ = 0;
};

// The operands after the first are converted to what the operation takes.
Node call(const std::string& operation, const Node& first, const std::vector<Operand>& others = {});

Node convert(const Node& value, Scalar to, const std::string& suffix = "");
Node swizzle(const Node& value, const std::vector<std::size_t>& lanes);
Node choice(const Node& condition, const Node& if_true, const Operand& if_false);
Node variable(const std::string& name, Type type);

// An array, a buffer or a pointer.
struct Array {
  std::string name;
  Type type;
  std::size_t length = 0;
  Space space = Space::kPrivate;

  Node operator[](const Operand& index) const { return {Kind::kAccess, type, name, {index.alone()}}; }
  Node address(const Operand& index) const {
    return {.kind = Kind::kAddress, .type = type, .name = name, .children = {index.alone()}, .space = space};
  }
};

// clang-format off
inline Node operator+(const Node& a, const Operand& b) { return call("+", a, {b}); }
inline Node operator-(const Node& a, const Operand& b) { return call("-", a, {b}); }
inline Node operator*(const Node& a, const Operand& b) { return call("*", a, {b}); }
inline Node operator/(const Node& a, const Operand& b) { return call("/", a, {b}); }
inline Node operator%(const Node& a, const Operand& b) { return call("%", a, {b}); }
inline Node operator&(const Node& a, const Operand& b) { return call("&", a, {b}); }
inline Node operator|(const Node& a, const Operand& b) { return call("|", a, {b}); }
inline Node operator^(const Node& a, const Operand& b) { return call("^", a, {b}); }
inline Node operator<<(const Node& a, const Operand& b) { return call("<<", a, {b}); }
inline Node operator>>(const Node& a, const Operand& b) { return call(">>", a, {b}); }
inline Node operator<(const Node& a, const Operand& b) { return call("<", a, {b}); }
inline Node operator>(const Node& a, const Operand& b) { return call(">", a, {b}); }
inline Node operator>=(const Node& a, const Operand& b) { return call(">=", a, {b}); }
inline Node operator&&(const Node& a, const Operand& b) { return call("&&", a, {b}); }
inline Node operator-(const Node& a) { return call("negate", a); }
inline Node equal(const Node& a, const Operand& b) { return call("==", a, {b}); }
// clang-format on

Node query(const Program& program, const std::string& function, std::size_t dimension);

// A work-item's number in its group, its group's number, and its number in the launch. The first dimension
// varies fastest.
Node local_index(const Program& program);
Node group_index(const Program& program);
Node global_index(const Program& program);

}  // namespace clproof::kernels
