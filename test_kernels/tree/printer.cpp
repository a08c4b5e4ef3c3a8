#include "tree/printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "text/strings.hpp"
#include "tree/teamwork.hpp"

namespace clproof::kernels {
namespace {

// How tightly a piece of code holds together. Of the operators, only those that everyone knows by heart go
// without brackets.
enum class Binding { kLoose, kComparison, kSum, kProduct, kPrefix, kTight };

struct Code {
  std::string text;
  Binding binding = Binding::kTight;

  std::string at_least(Binding needed) const { return binding >= needed ? text : "(" + text + ")"; }
};

const char* space_name(Space space) {
  constexpr std::array kNames{"private", "local", "global", "constant"};
  return kNames.at(static_cast<std::size_t>(space));
}

Code cast(Type type, const Code& code) {
  return {"(" + type.name() + ")" + code.at_least(Binding::kPrefix), Binding::kPrefix};
}

Code infix(const std::string& symbol, const Code& left, const Code& right) {
  using enum Binding;
  if (symbol == "*" || symbol == "/" || symbol == "%")
    return {left.at_least(kProduct) + " " + symbol + " " + right.at_least(kPrefix), kProduct};
  if (symbol == "+" || symbol == "-")
    return {left.at_least(kSum) + " " + symbol + " " + right.at_least(kProduct), kSum};
  const bool is_logical = symbol == "&&" || symbol == "||";
  const bool is_bitwise = symbol.find_first_of("&|^") == 0 || symbol == "<<" || symbol == ">>";
  const Binding needed = is_logical ? kComparison : is_bitwise ? kPrefix : kSum;
  return {left.at_least(needed) + " " + symbol + " " + right.at_least(needed),
          is_bitwise ? kLoose : kComparison};
}

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {
    for (const Parameter& parameter : program.parameters) elements_[parameter.name] = parameter.type;
    walk_program(program, [&](const Node& node) {
      if (node.kind == Kind::kDeclare || node.kind == Kind::kPointer) elements_[node.name] = node.type;
    });
  }

  std::string function(const Node& node) const {
    std::vector<std::string> parameters;
    for (const Node& child : node.children) {
      if (child.kind != Kind::kBlock) parameters.push_back(declarator(child));
    }
    return fmt::format("{} {}({}) {}\n", node.type.name(), node.name,
                       parameters.empty() ? "void" : text::join(parameters, ", "),
                       block(node.children.back()));
  }

  std::string block(const Node& node) const {
    return node.children.empty() ? "{}" : "{\n" + text::indent(statements(node), "  ") + "\n}";
  }

 private:
  std::string list(const std::vector<Node>& nodes) const {
    std::vector<std::string> items;
    items.reserve(nodes.size());
    for (const Node& node : nodes) items.push_back(expression(node).text);
    return text::join(items, ", ");
  }

  std::string operand(const Node& node, std::size_t k, Binding needed = Binding::kLoose) const {
    return expression(node.children.at(k)).at_least(needed);
  }

  static Code literal(const Node& node) {
    std::vector<std::string> numbers;
    for (const Lane& lane : node.lanes) numbers.push_back(print_number(node.type.scalar, lane));
    const Binding binding =
        numbers[0].starts_with('-') || numbers[0].starts_with('(') ? Binding::kPrefix : Binding::kTight;
    if (node.type.width == 1) return {numbers[0], binding};
    return {fmt::format("({})({})", node.type.name(), fmt::join(numbers, ", ")), Binding::kPrefix};
  }

  bool is_vector_of_scalars(const Node& access) const {
    return access.kind == Kind::kAccess && access.member.empty() &&
           access.type.width > elements_.at(access.name).width;
  }

  Code access(const Node& node) const {
    if (is_vector_of_scalars(node))
      return {fmt::format("vload{}(0, &{}[{}])", node.type.width, node.name, operand(node, 0))};
    return {node.name + (node.children.empty() ? "" : "[" + operand(node, 0) + "]") +
            (node.member.empty() ? "" : "." + node.member)};
  }

  Code call(const Node& node) const {
    const bool is_negation = node.name == "negate";
    if (!is_negation && std::isalpha(node.name[0]) != 0) return {node.name + "(" + list(node.children) + ")"};
    const Code code =
        node.children.size() == 2
            ? infix(node.name, expression(node.children[0]), expression(node.children[1]))
            : Code{(is_negation ? "-" : node.name) + operand(node, 0, Binding::kTight), Binding::kPrefix};
    return narrowed(node, code);
  }

  // C has computed it as an int.
  static Code narrowed(const Node& node, const Code& code) {
    return node.type.promoted() == node.type ? code : cast(node.type, code);
  }

  Code expression(const Node& node) const {
    switch (node.kind) {
      case Kind::kLiteral:
        return literal(node);
      case Kind::kAccess:
        return access(node);
      case Kind::kCall:
        return call(node);
      case Kind::kConvert:
        if (node.type.width == 1 && node.name.empty()) return cast(node.type, expression(node.children[0]));
        return {fmt::format("convert_{}{}({})", node.type.name(), node.name, operand(node, 0))};
      case Kind::kReinterpret:
        return {fmt::format("as_{}({})", node.type.name(), operand(node, 0))};
      case Kind::kSwizzle:
        return {operand(node, 0, Binding::kTight) + ".s" + node.name};
      case Kind::kVector:
        return {fmt::format("({})({})", node.type.name(), list(node.children)), Binding::kPrefix};
      case Kind::kChoice:
        return narrowed(node, {fmt::format("{} ? {} : {}", operand(node, 0, Binding::kComparison),
                                           operand(node, 1, Binding::kSum), operand(node, 2, Binding::kSum)),
                               Binding::kLoose});
      case Kind::kQuery:
        return {fmt::format("{}({})", node.name, node.length)};
      case Kind::kCollective:
        return {
            fmt::format(fmt::runtime(collective_named(node.name).code), operand(node, 0, Binding::kProduct))};
      case Kind::kAddress:
        return {fmt::format("&{}[{}]", node.name, operand(node, 0)), Binding::kPrefix};
      default:
        return {node.name + "(" + list(node.children) + ")"};
    }
  }

  static std::string declarator(const Node& node) {
    if (node.kind == Kind::kPointer)
      return fmt::format("{} {}* {}", space_name(node.space), node.type.name(), node.name);
    return fmt::format("{}{} {}{}", node.space == Space::kLocal ? "local " : "", node.type.name(), node.name,
                       node.length == 0 ? "" : fmt::format("[{}]", node.length));
  }

  std::string declaration(const Node& node) const {
    if (node.space == Space::kLocal && node.kind == Kind::kDeclare) return declarator(node);
    if (!node.children.empty()) return declarator(node) + " = " + operand(node, 0);
    const bool is_struct = node.type.scalar == kStruct;
    std::string zero =
        literal({.type = is_struct ? program_.members.at(0).type : node.type, .lanes = {Lane()}}).text;
    if (is_struct) zero = "{" + zero + "}";
    return declarator(node) + " = " + (node.length == 0 ? zero : "{" + zero + "}");
  }

  std::string assignment(const Node& node) const {
    const Node& target = node.children[0];
    if (is_vector_of_scalars(target))
      return fmt::format("vstore{}({}, 0, &{}[{}])", target.type.width, operand(node, 1), target.name,
                         operand(target, 0));
    return fmt::format("{} {}= {}", operand(node, 0), node.name, operand(node, 1));
  }

  // A single short statement needs no braces.
  std::string body(const Node& node) const {
    const bool is_simple = node.children.size() == 1 &&
                           (node.children[0].kind == Kind::kAssign || node.children[0].kind == Kind::kJump);
    return is_simple ? statement(node.children[0]) : block(node);
  }

  std::string loop(const Node& node) const {
    const std::string start = declaration(node.children[0]);
    const std::string step = assignment(node.children[2]);
    if (node.name == "for")
      return fmt::format("for ({}; {}; {}) {}", start, operand(node, 1), step, body(node.children[3]));
    return fmt::format("{};\ndo {} while ({}, {});", start, block(node.children[3]), step, operand(node, 1));
  }

  std::string cases(const Node& node) const {
    std::string lines;
    for (std::size_t k = 1; k < node.children.size(); ++k) {
      const std::string label = k + 1 == node.children.size() ? "default" : fmt::format("case {}", k - 1);
      lines += text::indent(label + ": " + body(node.children[k]), "  ") + "\n";
    }
    return fmt::format("switch ({}) {{\n{}}}", operand(node, 0), lines);
  }

  std::string statement(const Node& node) const {
    switch (node.kind) {
      case Kind::kDeclare:
      case Kind::kPointer:
        return declaration(node) + ";";
      case Kind::kAssign:
        return assignment(node) + ";";
      case Kind::kIf:
        if (node.children[2].children.empty())
          return fmt::format("if ({}) {}", operand(node, 0), body(node.children[1]));
        return fmt::format("if ({}) {} else {}", operand(node, 0), block(node.children[1]),
                           block(node.children[2]));
      case Kind::kLoop:
        return loop(node);
      case Kind::kSwitch:
        return cases(node);
      case Kind::kJump:
        return node.name + (node.children.empty() ? "" : " " + operand(node, 0)) + ";";
      case Kind::kBarrier:
        return "barrier(" + node.name + ");";
      case Kind::kAtomic:
        return fmt::format(fmt::runtime(atomic_named(node.name).code), operand(node, 0),
                           operand(node, 1, Binding::kProduct), node.children[0].type.name(),
                           space_name(node.children[0].space));
      default:
        return block(node);
    }
  }

  std::string statements(const Node& node) const {
    std::vector<std::string> lines;
    lines.reserve(node.children.size());
    for (const Node& child : node.children) lines.push_back(statement(child));
    return text::join(lines, "\n");
  }

  const Program& program_;
  std::map<std::string, Type> elements_;  // each name is declared once in a program
};

std::set<Feature> features_of(const Program& program) {
  std::set<Feature> features;
  walk_program(program, [&](const Node& node) {
    if (node.kind == Kind::kAtomic) features.insert(atomic_named(node.name).feature);
    if (node.kind == Kind::kCollective) features.insert(collective_named(node.name).feature);
  });
  return features;
}

std::string pragmas(const Program& program) {
  std::set<Scalar> scalars;
  walk_program(program, [&](const Node& node) { scalars.insert(node.type.scalar); });
  for (const Parameter& parameter : program.parameters) scalars.insert(parameter.type.scalar);
  for (const Member& member : program.members) scalars.insert(member.type.scalar);
  const std::set<Feature> features = features_of(program);
  std::string lines;
  for (const auto& [is_needed, extension] :
       {std::pair{scalars.contains(kHalf), "fp16"},
        {scalars.contains(kDouble), "fp64"},
        {features.contains(Feature::kLongAtomics), "int64_base_atomics"},
        {features.contains(Feature::kLongExtendedAtomics), "int64_extended_atomics"},
        {features.contains(Feature::kSubGroups) || features.contains(Feature::kSubGroupShuffles),
         "subgroups"}}) {
    if (is_needed) lines += fmt::format("#pragma OPENCL EXTENSION cl_khr_{} : enable\n", extension);
  }
  return lines;
}

std::string declarator(const Parameter& parameter) {
  if (parameter.space == Space::kPrivate) return parameter.type.name() + " " + parameter.name;
  return fmt::format("{} {}{}* {}{}", space_name(parameter.space),
                     parameter.is_read_only && parameter.space == Space::kGlobal ? "const " : "",
                     parameter.type.name(), parameter.is_restrict ? "restrict " : "", parameter.name);
}

std::string print_real(Scalar scalar, double value) {
  // Nine digits hold a multiple of 1/256 below 10, or a whole number, without rounding.
  const std::string decimal = fmt::format("{:.9g}", value);
  const bool is_short =
      value * 256 == std::trunc(value * 256) && text::parse_number<double>(decimal) == value;
  std::string number = is_short ? decimal : fmt::format("{:a}", value);
  if (number.find_first_of(".ep") == std::string::npos) number += ".0";
  return scalar == kDouble ? number : number + "f";
}

}  // namespace

std::string print_number(Scalar scalar, const Lane& lane, bool is_for_host) {
  const Type type(scalar);
  if (scalar == kHalf && is_for_host) return fmt::format("{:#06x}", encode(kHalf, lane.real.low));
  const std::string prefix =
      (scalar < kInt || scalar == kHalf) && !is_for_host ? "(" + type.name() + ")" : "";
  if (type.is_real()) return prefix + print_real(scalar, lane.real.low);
  constexpr std::array kSuffixes{"", "", "", "", "", "u", "L", "UL"};
  const Integer value = lane.integer(type);
  // Its magnitude is not of the type.
  if (scalar >= kInt && value < 0 && value == type.least())
    return fmt::format("({}{} - 1)", value + 1, kSuffixes.at(scalar));
  if (!type.is_signed() && value > 0xffff) return fmt::format("{:#x}{}", value, kSuffixes.at(scalar));
  return fmt::format("{}{}{}", prefix, value, kSuffixes.at(scalar));
}

bool needs_opencl_2(const Program& program) {
  return std::ranges::any_of(features_of(program),
                             [](Feature feature) { return feature >= Feature::kC11Atomics; });
}

std::string print(const Program& program) {
  const Printer printer(program);
  std::string source = pragmas(program);
  if (!program.members.empty()) {
    source += Type(kStruct).name() + " {";
    for (const Member& member : program.members)
      source += fmt::format(" {} {};", member.type.name(), member.name);
    source += " };\n";
  }
  for (const Node& function : program.functions.children) source += printer.function(function);
  std::vector<std::string> parameters;
  parameters.reserve(program.parameters.size());
  for (const Parameter& parameter : program.parameters) parameters.push_back(declarator(parameter));
  return fmt::format("{}kernel void {}({}) {}\n", source, kKernelName, fmt::join(parameters, ", "),
                     printer.block(program.body));
}

}  // namespace clproof::kernels
