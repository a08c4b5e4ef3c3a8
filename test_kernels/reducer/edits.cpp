#include "reducer/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "interpreter/interpreter.hpp"
#include "tree/build.hpp"

namespace clproof::kernels {
namespace {

using Nodes = std::vector<Node>;

// Puts `others` in the place of `count` statements of a block.
Edit splice(const std::string& what, const Node& block, std::size_t first, std::size_t count,
            const Nodes& others = {}) {
  return {fmt::format("{} {} {}", what, block.children[first].id, count),
          [=, id = block.id](Program& program) {
            Nodes& statements = node_with_id(program, id).children;
            const auto place = statements.begin() + static_cast<std::ptrdiff_t>(first);
            statements.insert(statements.erase(place, place + static_cast<std::ptrdiff_t>(count)),
                              others.begin(), others.end());
          }};
}

void add_unwrappings(std::vector<Edit>& edits, const Node& block, std::size_t k) {
  const Node& statement = block.children[k];
  for (const Node& inner : statement.children) {
    if (inner.kind != Kind::kBlock || inner.children.empty()) continue;
    Nodes kept = inner.children;
    if (statement.kind == Kind::kLoop) kept.insert(kept.begin(), statement.children[0]);
    if (statement.kind == Kind::kSwitch && kept.back().name == "break") kept.pop_back();
    edits.push_back(splice(fmt::format("unwrap {}", inner.id), block, k, 1, kept));
  }
}

// A buffer with one value for each work-item. Returns a work-item's own.
Node add_buffer(Program& program, const std::string& hint, unsigned id, Type type, bool is_input) {
  const bool is_packed = type.width == 3;
  const Array array{fmt::format("{}{}", hint, 1000 + id), is_packed ? type.lane() : type};
  program.parameters.push_back({array.name, array.type, Space::kGlobal,
                                std::vector(program.launch.items() * type.width, lane_of(type, 0)),
                                is_input});
  Node element = array[is_packed ? global_index(program) * 3 : global_index(program)];
  element.type = type;
  return element;
}

// Ends the kernel early with a store of this value, in case it is already wrong.
Edit exposure(const Node& value, std::size_t statements_kept) {
  return {fmt::format("expose {}", value.id), [=](Program& program) {
            Nodes& statements = program.body.children;
            statements.resize(statements_kept);
            std::erase_if(statements, [&](const Node& statement) {
              return statement.kind == Kind::kAssign && target_of(statement).name.starts_with("out");
            });
            statements.push_back(
                {Kind::kAssign, {}, "", {add_buffer(program, "out", value.id, value.type, false), value}});
          }};
}

// Loads what an expression gave, so that the code before it can go while the values after it stay.
Edit capture(const Node& node) {
  const auto replace = [id = node.id, type = node.type](Program& program) {
    const Node element = add_buffer(program, "in", id, type, true);
    node_with_id(program, id) = element;
  };
  return {fmt::format("capture {}", node.id), replace, [=, id = node.id](Program& program) {
            std::vector<Lane> lanes = interpret(program, id).watched;
            require(!lanes.empty(), "an expression that never runs");
            for (Lane& lane : lanes) lane.real = real_lane(lane.real.low).real;
            replace(program);
            program.parameters.back().lanes = lanes;
          }};
}

Edit replacement(const Node& node, const std::string& how, const Node& other) {
  return {fmt::format("replace {} {}", node.id, how),
          [other, id = node.id](Program& program) { node_with_id(program, id) = other; }};
}

// What the first work-item got.
Edit folding(const Node& node) {
  Edit edit = replacement(node, "folded", literal(node.type, 1));
  edit.apply_in_full = [id = node.id, type = node.type](Program& program) {
    std::vector<Lane> lanes = interpret(program, id).watched;
    require(!lanes.empty(), "an expression that never runs");
    lanes.resize(type.width);
    for (Lane& lane : lanes) lane.real = real_lane(lane.real.low).real;
    node_with_id(program, id) = {.kind = Kind::kLiteral, .type = type, .lanes = lanes};
  };
  return edit;
}

void add_replacements(std::vector<Edit>& edits, const Node& node) {
  if (node.kind == Kind::kLiteral || node.kind == Kind::kAddress || node.type.scalar == kStruct) return;
  const auto try_part = [&](const Node& part) {
    if (part.kind == Kind::kAddress || part.type.scalar == kStruct) return;
    if (part.type.width == node.type.width || part.type.width == 1)
      edits.push_back(replacement(node, std::to_string(part.id), Operand(part).as(node.type)));
  };
  for (const Node& child : node.kind == Kind::kAccess ? Nodes() : node.children) {
    try_part(child);
    if (child.type != node.type && child.kind != Kind::kAccess)
      std::ranges::for_each(child.children, try_part);
  }
  edits.push_back(capture(node));
  edits.push_back(folding(node));
}

// `is_target`: it is assigned to, so only its index may change.
void add_expression_edits(std::vector<Edit>& edits, const Node& node, bool is_target) {
  if (node.is_expression() && !is_target) add_replacements(edits, node);
  for (std::size_t k = 0; k < node.children.size(); ++k) {
    const bool is_assigned =
        k == 0 && (node.kind == Kind::kAssign || (is_target && node.kind == Kind::kSwizzle));
    add_expression_edits(edits, node.children[k], is_assigned);
  }
  if (node.kind == Kind::kAssign && !node.name.empty())
    edits.push_back({fmt::format("plain {}", node.id),
                     [id = node.id](Program& program) { node_with_id(program, id).name.clear(); }});
}

Edit substitution(const std::string& name, const Node& value, unsigned id) {
  return {fmt::format("substitute {} {}", id, id == 0 ? name : ""), [=](Program& program) {
            walk_program(program, [&](Node& node) {
              if (node.kind == Kind::kAccess && node.name == name) node = value;
            });
          }};
}

// A variable that never changes becomes its value. A call that has effects, or that all must reach, stays
// put.
void add_substitutions(std::vector<Edit>& edits, const Program& program) {
  std::set<std::string> assigned;
  walk_program(program, [&](const Node& node) {
    if (node.kind == Kind::kAssign) assigned.insert(target_of(node).name);
  });
  walk_program(program, [&](const Node& node) {
    if (node.kind == Kind::kDeclare && !node.children.empty() && !assigned.contains(node.name) &&
        !has_kind(node, Kind::kInvoke) && !has_kind(node, Kind::kCollective)) {
      edits.push_back(substitution(node.name, node.children[0], node.id));
    }
  });
  for (const Parameter& parameter : program.parameters) {
    if (parameter.space == Space::kPrivate)
      edits.push_back(substitution(
          parameter.name, {.kind = Kind::kLiteral, .type = parameter.type, .lanes = parameter.lanes}, 0));
  }
}

// A linear index becomes that of the first dimension. Any other query of an upper one becomes its answer.
void drop_upper_dimensions(Node& node) {
  const bool is_linear_index = node.kind == Kind::kCall && node.name == "+" && node.children[0].name == "*" &&
                               node.children[1].kind == Kind::kQuery &&
                               has_kind(node.children[0], Kind::kQuery);
  if (is_linear_index) node = Node(node.children[1]);
  if (node.kind == Kind::kQuery && node.length > 0)
    node = literal(node.type, node.name.ends_with("_id") ? 0 : 1);
}

}  // namespace

Edit keep_only(const std::string& buffer) {
  return {"keep only", [=](Program& program) {
            const auto is_other = [&](const Node& statement) {
              if (statement.kind != Kind::kAssign && statement.kind != Kind::kAtomic) return false;
              const std::string& name = target_of(statement).name;
              return name != buffer && std::ranges::count(program.parameters, name, &Parameter::name) != 0;
            };
            walk_program(program, [&](Node& node) {
              if (node.kind == Kind::kBlock) std::erase_if(node.children, is_other);
            });
          }};
}

void add_exposures(std::vector<Edit>& edits, const Nodes& top) {
  for (std::size_t k = 0; k < top.size(); ++k) {
    const bool is_value =
        (top[k].kind == Kind::kDeclare && !top[k].children.empty()) || top[k].kind == Kind::kAssign;
    if (!is_value || top[k].children.back().type.scalar == kStruct) continue;
    const Node& value = top[k].children.back();
    if (!value.children.empty() && value.kind != Kind::kAccess) edits.push_back(exposure(value, k));
    for (const Node& operand :
         value.kind == Kind::kInvoke || value.kind == Kind::kAccess ? Nodes() : value.children) {
      if (operand.kind != Kind::kLiteral) edits.push_back(exposure(operand, k));
    }
  }
}

std::vector<Edit> statement_edits(const Program& program) {
  std::vector<Edit> edits;
  const auto visit = [&](const Node& block) {
    if (block.kind != Kind::kBlock) return;
    const std::size_t size = block.children.size();
    // Runs of two and three also take a store away together with its barrier.
    for (const std::size_t count : std::set<std::size_t>{1, 2, 3, std::max<std::size_t>(size / 2, 1)}) {
      const bool has_barrier = has_kind(block, Kind::kBarrier);
      for (std::size_t first = 0; first + count <= size; first += count <= 3 && has_barrier ? 1 : count)
        edits.push_back(splice("drop", block, first, count));
    }
    for (std::size_t k = 0; k < size; ++k) add_unwrappings(edits, block, k);
  };
  for (const Node& function : program.functions.children) walk(function, visit);
  walk(program.body, visit);
  add_exposures(edits, program.body.children);
  return edits;
}

std::vector<Edit> launch_edits(const Program& program) {
  std::vector<Edit> edits{{"one group",
                           [](Program& edited) {
                             edited.launch.groups = {1, 1, 1};
                           }},
                          {"one item", [](Program& edited) { edited.launch = {edited.launch.dimensions}; }}};
  for (std::size_t k = 0; k < program.launch.dimensions; ++k) {
    for (const std::size_t divisor : {8, 2}) {
      const std::size_t size = std::max<std::size_t>(program.launch.group.at(k) / divisor, 1);
      edits.push_back(
          {fmt::format("group {} {}", k, size), [=](Program& edited) { edited.launch.group.at(k) = size; }});
    }
  }
  // The same work-items in one row, or only the first row.
  for (const bool keeps_all : {true, false}) {
    edits.push_back(
        {fmt::format("one dimension {}", keeps_all), [=](Program& edited) {
           const Launch old = edited.launch;
           edited.launch = {1, {keeps_all ? old.group_size() : old.group[0], 1, 1}, {old.groups[0], 1, 1}};
           walk_program(edited, drop_upper_dimensions);
         }});
  }
  return edits;
}

std::vector<Edit> expression_edits(const Program& program) {
  std::vector<Edit> edits;
  add_expression_edits(edits, program.functions, false);
  add_expression_edits(edits, program.body, false);
  add_substitutions(edits, program);
  return edits;
}

std::vector<Edit> data_edits(const Program& program) {
  std::vector<Edit> edits;
  for (std::size_t k = 0; k < program.parameters.size(); ++k) {
    if (!program.parameters[k].is_read_only) continue;
    for (const std::size_t period : {1, 3, 9}) {
      edits.push_back({fmt::format("data {} {}", program.parameters[k].name, period), [=](Program& edited) {
                         Parameter& parameter = edited.parameters[k];
                         for (std::size_t at = 0; at < parameter.lanes.size(); ++at)
                           parameter.lanes[at] = lane_of(parameter.type, at % period + 1);
                       }});
    }
  }
  return edits;
}

}  // namespace clproof::kernels
