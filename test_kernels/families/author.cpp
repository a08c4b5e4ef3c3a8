#include "families/author.hpp"

#include <algorithm>
#include <utility>

namespace clproof::kernels {
namespace {

constexpr int kMarker = 77;

// Well within the 1 KiB and the four arguments that an embedded device must have.
constexpr std::size_t kMostConstantLanes = 64;

}  // namespace

Author::Author(Random random, const Abilities& abilities)
    : random_(random),
      abilities_(abilities),
      program_{.size_type = abilities.size_type, .rules = abilities.rules},
      blocks_(1),
      index_type_(pick({kUint, kInt, abilities.size_type})),
      uses_restrict_(chance(50)) {}

Scalar Author::pick_scalar(std::vector<Scalar> choices) {
  std::erase_if(choices, [&](Scalar scalar) { return std::ranges::count(abilities_.scalars, scalar) == 0; });
  return random_.pick(choices);
}

Lane Author::draw_lane(Type type, Fill fill) {
  if (fill == Fill::kZero || fill == Fill::kMarker) return lane_of(type, fill == Fill::kZero ? 0 : kMarker);
  const bool is_unsigned = type.is_integer() && !type.is_signed();
  const Integer small = Integer{between(0, 24)} - (is_unsigned ? 0 : 12);
  if (fill == Fill::kSmall || chance(25) || (type.is_real() && abilities_.rules.may_reorder))
    return lane_of(type, small);
  if (type.is_real()) return real_lane((static_cast<double>(between(0, 1024)) - 512) / 16);
  if (chance(40)) return lane_of(type, random_.bits64());
  // Next to a power of two, which includes both ends of the type.
  const Integer power = Integer{1} << (chance(50) ? type.bits() - 1 : between(0, type.bits()));
  return lane_of(type, power + between(0, 2) - 1);
}

void Author::set_launch(const Launch& launch) {
  program_.launch = launch;
  Extent& group = program_.launch.group;
  for (std::size_t k = 0; k < 3; ++k) group.at(k) = std::min(group.at(k), abilities_.group.at(k));
  while (group_size() > abilities_.group_size) *std::ranges::max_element(group) /= 2;
}

std::string Author::fresh(const std::string& hint) {
  const int use = ++uses_[hint];
  return use == 1 ? hint : hint + std::to_string(use);
}

Node Author::index_variable(const std::string& hint, const Node& value) {
  if (!uses_.contains(hint))
    preamble_.children.push_back({Kind::kDeclare, index_type_, fresh(hint), {convert(value, index_type_)}});
  return variable(hint, index_type_);
}

Node Author::me() {
  return index_variable("me", local_index(program_));
}

Node Author::my_group() {
  return index_variable("group", group_index(program_));
}

Node Author::my_place() {
  return index_variable("place", global_index(program_));
}

Node Author::size_of_group(Type type) {
  if (chance(35)) return literal(type, group_size());
  Node size = query(program_, "get_local_size", 0);
  for (std::size_t k = 1; k < launch().dimensions; ++k) size = size * query(program_, "get_local_size", k);
  return convert(size, type.scalar);
}

Node Author::number(const std::string& hint, Type type, Integer value) {
  constexpr std::size_t kMostParameters = 16;
  if (is_in_helper_ || type.scalar == kHalf || program_.parameters.size() >= kMostParameters || chance(45))
    return literal(type, value);
  program_.parameters.push_back({fresh(hint), type, Space::kPrivate, {lane_of(type, value)}, true});
  return variable(program_.parameters.back().name, type);
}

Array Author::buffer(const std::string& hint, Type type, std::size_t length, Fill fill, bool is_read_only) {
  const bool is_constant =
      is_read_only && length * type.width <= kMostConstantLanes &&
      std::ranges::count(program_.parameters, Space::kConstant, &Parameter::space) == 0 && chance(40);
  Parameter parameter{fresh(hint), type,         is_constant ? Space::kConstant : Space::kGlobal,
                      {},          is_read_only, uses_restrict_};
  while (parameter.lanes.size() < length * type.width) parameter.lanes.push_back(draw_lane(type, fill));
  program_.parameters.push_back(parameter);
  return {parameter.name, type, length, parameter.space};
}

Array Author::input(const std::string& hint, Type type, std::size_t length, Fill fill) {
  return buffer(hint, type, length, fill, true);
}

Array Author::output(const std::string& hint, Type type, std::size_t length, Fill fill) {
  return buffer(hint, type, length, fill, false);
}

Array Author::array(const std::string& hint, Type type, std::size_t length, Space space) {
  const Node declaration{
      .kind = Kind::kDeclare, .type = type, .name = fresh(hint), .length = length, .space = space};
  // Local memory is declared at the kernel's top level.
  (space == Space::kLocal ? preamble_ : blocks_.back()).children.push_back(declaration);
  return {declaration.name, type, length, space};
}

void Author::publish(const Node& value) {
  const Type type = value.type;
  if (type.width == 1 || (type.width != 3 && chance(60)))
    return assign(output("out", type, launch().items())[my_place()], value);
  Node target = output("out", type.lane(), launch().items() * type.width)[my_place() * type.width];
  target.type = type;
  assign(target, value);
}

Node Author::let(const std::string& hint, const Node& value) {
  const std::string name = fresh(hint);
  add({Kind::kDeclare, value.type, name, {value}});
  return variable(name, value.type);
}

Array Author::point_to(const Array& array, std::size_t length, const Operand& offset) {
  Array pointer{fresh("p"), array.type, length, array.space};
  add({.kind = Kind::kPointer,
       .type = array.type,
       .name = pointer.name,
       .children = {array.address(offset)},
       .space = array.space});
  return pointer;
}

void Author::assign(const Node& target, const Operand& value, const std::string& operation) {
  add({Kind::kAssign, {}, operation, {target, value.as(target.type)}});
}

void Author::barrier(Space space) {
  const std::string needed = space == Space::kLocal ? kLocalFence : kGlobalFence;
  add({Kind::kBarrier, {}, chance(10) ? std::string(kLocalFence) + " | " + kGlobalFence : needed});
}

Node Author::block(const Body& body) {
  const std::size_t visible = symbols_.size();
  blocks_.emplace_back();
  body();
  Node done = std::move(blocks_.back());
  blocks_.pop_back();
  symbols_.resize(visible);
  return done;
}

void Author::when(const Node& condition, const Body& if_true, const Body& if_false) {
  add({Kind::kIf, {}, "", {condition, block(if_true), block(if_false)}});
}

void Author::loop(const std::string& hint, const Header& header, const BodyOf& body) {
  const Type type = header.first.type;
  const Node counter = variable(fresh(hint), type);
  const Node inside = block([&] {
    symbols_.push_back({{counter.name, type}, false, header.is_small});
    body(counter);
  });
  add({Kind::kLoop,
       {},
       header.tests_at_end ? "do" : "for",
       {{Kind::kDeclare, type, counter.name, {header.first}},
        header.condition(counter),
        {Kind::kAssign, {}, header.operation, {counter, Operand(header.step).as(type)}},
        inside}});
}

void Author::count(const std::string& hint, const Node& first, const Operand& end, const Operand& step,
                   const BodyOf& body) {
  loop(hint, {first, [&](const Node& counter) { return counter < end; }, "+", step.as(first.type)}, body);
}

Node Author::helper(const std::vector<std::pair<Node, std::size_t>>& arguments, const HelperBody& body) {
  Node function{Kind::kFunction, {}, fresh("helper")};
  Node invocation{Kind::kInvoke, {}, function.name};
  std::vector<Symbol> parameters;
  for (const auto& [argument, length] : arguments) {
    const bool is_pointer = argument.kind == Kind::kAddress;
    const Array array{fresh(is_pointer ? "p" : "arg"), argument.type, length, argument.space};
    function.children.push_back({.kind = is_pointer ? Kind::kPointer : Kind::kDeclare,
                                 .type = array.type,
                                 .name = array.name,
                                 .space = array.space});
    parameters.push_back({array, true});
    invocation.children.push_back(argument);
  }
  std::vector<Symbol> callers = std::exchange(symbols_, {});
  const bool was_in_helper = std::exchange(is_in_helper_, true);
  function.children.push_back(block([&] {
    const Node result = body(parameters);
    function.type = invocation.type = result.type;
    add({Kind::kJump, {}, "return", {result}});
  }));
  is_in_helper_ = was_in_helper;
  symbols_ = std::move(callers);
  program_.functions.children.push_back(std::move(function));
  return invocation;
}

Program Author::finish() {
  program_.body = std::move(preamble_);
  for (Node& statement : blocks_.front().children) program_.body.children.push_back(std::move(statement));
  return std::move(program_);
}

}  // namespace clproof::kernels
