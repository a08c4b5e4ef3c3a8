#include "reducer/tidy.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace clproof::kernels {
namespace {

using Names = std::set<std::string>;

bool names_something(const Node& node) {
  return node.kind == Kind::kAccess || node.kind == Kind::kAddress || node.kind == Kind::kInvoke;
}

bool declares(const Node& node) {
  return node.kind == Kind::kDeclare || node.kind == Kind::kPointer || node.kind == Kind::kFunction;
}

// Storing through a pointer counts as a use of it.
Names unused_variables(const Program& program) {
  std::map<std::string, int> uses;
  Names variables;
  Names pointers;
  walk_program(program, [&](const Node& node) {
    if (node.kind == Kind::kDeclare) variables.insert(node.name);
    if (node.kind == Kind::kPointer) pointers.insert(node.name);
    if (names_something(node)) ++uses[node.name];
    if (node.kind == Kind::kAssign && variables.contains(target_of(node).name)) --uses[target_of(node).name];
  });
  variables.merge(pointers);
  std::erase_if(variables, [&](const std::string& name) { return uses[name] != 0; });
  return variables;
}

bool is_dead(const Node& statement, const Names& unused) {
  const auto does_something = [](const Node& child) {
    return child.kind == Kind::kBlock && !child.children.empty();
  };
  switch (statement.kind) {
    case Kind::kDeclare:
    case Kind::kPointer:
      // A helper may store through its pointers.
      return unused.contains(statement.name) &&
             !(has_kind(statement, Kind::kInvoke) && has_kind(statement, Kind::kAddress));
    case Kind::kAssign:
      return unused.contains(target_of(statement).name);
    case Kind::kIf:
    case Kind::kLoop:
    case Kind::kSwitch:
      return std::ranges::none_of(statement.children, does_something);
    default:
      return false;
  }
}

}  // namespace

void drop_dead_code(Program& program) {
  for (std::size_t dropped = 1; dropped != 0;) {
    dropped = 0;
    const Names unused = unused_variables(program);
    walk_program(program, [&](Node& node) {
      if (node.kind == Kind::kBlock)
        dropped += std::erase_if(node.children, [&](const Node& child) { return is_dead(child, unused); });
    });
  }
}

void drop_unused(Program& program) {
  Names named;
  Names members;
  bool has_struct = false;
  const auto note = [&](const Node& node) {
    if (names_something(node)) named.insert(node.name);
    members.insert(node.member);
    has_struct = has_struct || node.type.scalar == kStruct;
  };
  walk(program.body, note);
  // A function stands before its callers.
  std::vector<Node>& functions = program.functions.children;
  for (std::size_t k = functions.size(); k-- > 0;) {
    if (named.contains(functions[k].name)) walk(functions[k], note);
  }
  std::erase_if(functions, [&](const Node& function) { return !named.contains(function.name); });
  std::erase_if(program.parameters,
                [&](const Parameter& parameter) { return !named.contains(parameter.name); });
  if (has_struct && members.size() == 1) members.insert(program.members.at(0).name);
  std::erase_if(program.members, [&](const Member& member) { return !members.contains(member.name); });
}

void polish(Program& program, Outcome& outcome) {
  std::map<std::string, std::string> new_names;
  std::map<std::string, int> uses;
  const auto rename = [&](std::string& name) {
    const std::string hint = name.substr(0, name.find_first_of("0123456789"));
    const int use = ++uses[hint];
    name = new_names[name] = use == 1 ? hint : hint + std::to_string(use);
  };
  for (std::size_t k = 0; k < program.parameters.size(); ++k) {
    Parameter& parameter = program.parameters[k];
    Contents& contents = outcome.parameters.at(k);
    const std::size_t width = parameter.type.width;
    const std::size_t lanes = std::max<std::size_t>((contents.lanes_reached + width - 1) / width, 1) * width;
    parameter.lanes.resize(lanes);
    contents.lanes.resize(lanes);
    contents.was_written.resize(lanes);
    rename(parameter.name);
  }
  walk_program(program, [&](Node& node) {
    if (names_something(node)) node.name = new_names.at(node.name);
    if (declares(node)) rename(node.name);
  });
}

}  // namespace clproof::kernels
