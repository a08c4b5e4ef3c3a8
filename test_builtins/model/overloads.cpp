#include "model/overloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "model/literals.hpp"

namespace clproof::builtins {
namespace {

constexpr std::string_view kOperandNames = "abcd";
constexpr std::string_view kResultNames = "rst";

bool holds(OperandSet set, std::size_t operand) {
  return (set >> operand & 1) != 0;
}

std::string input_of(std::size_t operand) {
  return fmt::format("in_{}", kOperandNames.at(operand));
}

std::string at_width(std::string expression, std::size_t width) {
  const std::size_t place = expression.find("{n}");
  return place == std::string::npos ? expression : expression.replace(place, 3, width_suffix(width));
}

// Puts `texts` in place of the one-letter names in `names`.
std::string substitute(const std::string& expression, std::string_view names,
                       const std::vector<std::string>& texts) {
  const auto is_word = [&](std::size_t i) {
    return i < expression.size() && (std::isalnum(expression[i]) != 0 || expression[i] == '_');
  };
  std::string result;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const std::size_t name = names.find(expression[i]);
    const bool replaced = name < texts.size() && !is_word(i - 1) && !is_word(i + 1);
    result += replaced ? texts[name] : expression.substr(i, 1);
  }
  return result;
}

std::string declare_operand(std::size_t operand, const std::string& type, const std::string& value) {
  return fmt::format("{} {} = {};\n", type, kOperandNames.at(operand), value);
}

// A generic pointer takes the spaces in turn, so that no compiler can tell which.
std::string declare_pointer(const std::string& type, const std::string& space) {
  const auto scratch = [&](const std::string& named) {
    return fmt::format("({0} {1}*){0}_scratch + get_{0}_id(0)", named, type);
  };
  if (space == "private") return fmt::format("{0} mine;\nprivate {0}* p = &mine;\n", type);
  if (space != "generic") return fmt::format("{} {}* p = {};\n", space, type, scratch(space));
  return fmt::format("{0} mine;\n{0}* p = &mine;\nif (i % 3 == 1) p = {1};\nif (i % 3 == 2) p = {2};\n", type,
                     scratch("global"), scratch("local"));
}

// The pointee starts as the poison of the output, so that a missing store shows in every address space.
std::string call_with_pointer(const Signature& signature, std::size_t width, const std::string& space,
                              const std::string& call) {
  const Type type = signature.results[1];
  return declare_pointer(type_name(type, width), space) +
         fmt::format("*p = {};\n", load_text(type, width, "out_s")) + call +
         store_text(type, width, "out_s", "*p");
}

Overload make_overload(const Signature& signature, std::size_t width, OperandSet scalars,
                       const std::string& space) {
  const std::string expression = at_width(signature.expression, width);
  std::string body = signature.pragma;
  std::vector<std::string> types;
  for (std::size_t k = 0; k < signature.operands.size(); ++k) {
    const Type type = signature.operands[k];
    const bool scalar = holds(scalars, k) && width > 1;
    types.push_back(type_name(type, scalar ? 1 : width));
    body += declare_operand(k, types.back(),
                            scalar ? load_text(type, 1, input_of(k), fmt::format("i * {}", width))
                                   : load_text(type, width, input_of(k)));
  }
  std::string label = substitute(expression, kOperandNames, types);
  const std::string call = store_text(signature.results[0], width, "out_r", expression);
  if (space.empty()) {
    body += call;
  } else {
    body += call_with_pointer(signature, width, space, call);
    label = substitute(label, "p", {fmt::format("{} {}*", space, type_name(signature.results[1], width))});
  }
  for (std::size_t k = 0; k < signature.macros.size(); ++k) {
    body += store_text(Type::kInt, width, fmt::format("out_{}", kResultNames.at(k + 1)),
                       fmt::format("({})({})", type_name(Type::kInt, width), signature.macros[k]));
  }
  return {label, width, width, body};
}

Operation make_operation(const Signature& signature, Operation operation, OperandSet scalars,
                         std::span<const std::size_t> widths) {
  for (std::size_t k = 0; k < signature.operands.size(); ++k) {
    operation.operands.push_back({.type = signature.operands[k], .is_scalar = holds(scalars, k)});
  }
  for (const Type type : signature.results) operation.results.push_back({type});
  operation.results.insert(operation.results.end(), signature.macros.size(), {Type::kInt});

  using Spaces = std::vector<std::string>;
  const Spaces spaces =
      operation.has_generic_pointers ? Spaces{"generic"} : Spaces{"private", "global", "local"};
  for (const auto& space : signature.results.size() > 1 ? spaces : Spaces{""}) {
    for (const std::size_t width : widths) {
      operation.overloads.push_back(make_overload(signature, width, scalars, space));
    }
  }
  return operation;
}

// Each work-item makes one call for each literal, so no compiler can merge the calls into one. `literals` has
// a list for each operand; they are empty or of one length.
Operation with_literals(const Signature& signature, const Operation& prototype,
                        std::vector<std::vector<Bits>> literals, const std::string& words) {
  Operation operation = make_operation(signature, prototype, 0, std::span(kWidths).first(1));
  operation.role = Role::kSide;
  if (signature.divides) std::ranges::replace(literals[1], Bits{0}, Bits{5});
  const std::size_t calls = std::ranges::max(literals, {}, &std::vector<Bits>::size).size();
  const std::string expression = at_width(signature.expression, 1);
  std::string body = signature.pragma;
  for (std::size_t j = 0; j < calls; ++j) {
    const std::string index = fmt::format("i * {} + {}", calls, j);
    std::vector<std::string> operands;
    for (std::size_t k = 0; k < signature.operands.size(); ++k) {
      const Type type = signature.operands[k];
      operands.push_back(literals[k].empty() ? load_text(type, 1, input_of(k), index)
                                             : "(" + literal_text(type, literals[k][j]) + ")");
    }
    body +=
        store_text(signature.results[0], 1, "out_r", substitute(expression, kOperandNames, operands), index);
  }
  for (std::size_t k = 0; k < literals.size(); ++k) operation.operands[k].literals = literals[k];
  Overload& overload = operation.overloads.front();
  overload = {overload.label + words, 1, calls, body};
  return operation;
}

void add_literals(std::vector<Operation>& operations, const Signature& signature,
                  const Operation& prototype) {
  const std::size_t count = signature.operands.size();
  for (std::size_t k = 0; k < count && signature.tries_literals; ++k) {
    std::vector<std::vector<Bits>> literals(count);
    literals[k] =
        signature.divides && k == 1 ? literal_divisors() : literals_of(signature.operands[k], count > 1);
    operations.push_back(
        with_literals(signature, prototype, literals, fmt::format(" with operand {} a literal", k + 1)));
  }
  if (!signature.folds) return;
  operations.push_back(
      with_literals(signature, prototype, folded_operands(signature.operands), " of literals"));
  operations.back().role = Role::kFolded;
}

}  // namespace

std::vector<Type> lane_types(const std::vector<Port>& ports) {
  std::vector<Type> types;
  for (const Port& port : ports) types.insert(types.end(), port.lanes, port.type);
  return types;
}

std::string call_of(const std::string& name, std::size_t operands, bool with_pointer) {
  return fmt::format("{}({}{})", name, std::string_view("a, b, c, d").substr(0, operands * 3 - 2),
                     with_pointer ? ", p" : "");
}

std::string load_text(Type type, std::size_t width, const std::string& bytes, const std::string& index) {
  if (width == 3) return fmt::format("vload3({}, (global const {}*){})", index, type_name(type), bytes);
  return fmt::format("((global const {}*){})[{}]", type_name(type, width), bytes, index);
}

std::string store_text(Type type, std::size_t width, const std::string& bytes, const std::string& value,
                       const std::string& index) {
  if (width == 3)
    return fmt::format("vstore3({}, {}, (global {}*){});\n", value, index, type_name(type), bytes);
  return fmt::format("((global {}*){})[{}] = {};\n", type_name(type, width), bytes, index, value);
}

std::vector<Operation> lane_by_lane(const Signature& signature, const Operation& prototype,
                                    std::span<const std::size_t> widths) {
  std::vector<Operation> operations{make_operation(signature, prototype, signature.scalars, widths)};
  const bool has_scalar = widths.front() == 1;
  if (has_scalar && signature.varies_launch) {
    operations.front().overloads.front().wants_own_kernel = true;
    Operation single = operations.front();
    single.role = Role::kSingleItem;
    single.overloads.resize(1);
    single.overloads.front().label += " in a launch of one work-item";
    operations.push_back(single);
  }
  for (const OperandSet scalars : signature.broadcasts) {
    operations.push_back(make_operation(signature, prototype, scalars, widths.subspan(has_scalar ? 1 : 0)));
    operations.back().role = Role::kSide;
  }
  if (has_scalar && signature.results.size() == 1 && signature.macros.empty())
    add_literals(operations, signature, prototype);
  if (signature.results.size() > 1) {
    Operation generic = prototype;
    generic.role = Role::kSide;
    generic.has_generic_pointers = true;
    operations.push_back(make_operation(signature, generic, signature.scalars, widths));
  }
  return operations;
}

Operation whole_vectors(const std::string& expression, std::vector<Port> operands, Port result,
                        Operation prototype) {
  std::string body;
  std::vector<std::string> types;
  std::size_t width = result.lanes;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const Port& port = operands[k];
    types.push_back(type_name(port.type, port.lanes));
    body += declare_operand(k, types.back(), load_text(port.type, port.lanes, input_of(k)));
    if (result.lanes == 1) width = std::max(width, port.lanes);
  }
  body += store_text(result.type, result.lanes, "out_r", expression);
  prototype.operands = std::move(operands);
  prototype.results = {std::move(result)};
  prototype.overloads = {{substitute(expression, kOperandNames, types), width, 1, body}};
  return prototype;
}

}  // namespace clproof::builtins
