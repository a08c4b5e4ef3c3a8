// The relational functions, and the others that only pick or move bits.

#include <cmath>

#include "cases/random.hpp"
#include "catalog/catalog.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"

namespace clproof::builtins {
namespace {

constexpr std::string_view kRelational = "OpenCL C 6.15.6 Relational Functions";

struct Predicate {
  const char* name;
  std::size_t operands;
  bool (*holds)(Type, Real, Real);
  const char* expression = nullptr;  // of an operator
};

// clang-format off
constexpr std::array<Predicate, 14> kPredicates{{
    {"isequal",        2, [](Type, Real x, Real y) { return x == y; }},
    {"isnotequal",     2, [](Type, Real x, Real y) { return x != y; }},
    {"isgreater",      2, [](Type, Real x, Real y) { return x > y; }},
    {"isgreaterequal", 2, [](Type, Real x, Real y) { return x >= y; }},
    {"isless",         2, [](Type, Real x, Real y) { return x < y; }},
    {"islessequal",    2, [](Type, Real x, Real y) { return x <= y; }},
    {"islessgreater",  2, [](Type, Real x, Real y) { return std::islessgreater(x, y); }},
    {"isordered",      2, [](Type, Real x, Real y) { return !std::isunordered(x, y); }},
    {"isunordered",    2, [](Type, Real x, Real y) { return std::isunordered(x, y); }},
    {"isfinite",       1, [](Type, Real x, Real) { return std::isfinite(x); }},
    {"isinf",          1, [](Type, Real x, Real) { return std::isinf(x); }},
    {"isnan",          1, [](Type, Real x, Real) { return std::isnan(x); }},
    {"isnormal",       1, [](Type type, Real x, Real) { return std::isfinite(x) && std::fabs(x) >= smallest_normal(type); }},
    {"signbit",        1, [](Type, Real x, Real) { return std::signbit(x); }},
}};

constexpr auto kComparisons = std::to_array<Predicate>({
    {"op_equal",         2, [](Type, Real x, Real y) { return x == y; }, "a == b"},
    {"op_not_equal",     2, [](Type, Real x, Real y) { return x != y; }, "a != b"},
    {"op_greater",       2, [](Type, Real x, Real y) { return x > y; }, "a > b"},
    {"op_greater_equal", 2, [](Type, Real x, Real y) { return x >= y; }, "a >= b"},
    {"op_less",          2, [](Type, Real x, Real y) { return x < y; }, "a < b"},
    {"op_less_equal",    2, [](Type, Real x, Real y) { return x <= y; }, "a <= b"},
    {"op_logical_and",   2, [](Type, Real x, Real y) { return x != 0 && y != 0; }, "a && b"},
    {"op_logical_or",    2, [](Type, Real x, Real y) { return x != 0 || y != 0; }, "a || b"},
    {"op_logical_not",   1, [](Type, Real x, Real) { return x == 0; }, "!a"},
});
// clang-format on

Type integer_like(Type type, bool is_signed) {
  return integer_type(facts_of(type).bits, is_signed);
}

void append(std::vector<Operation>& operations, const std::vector<Operation>& more) {
  operations.insert(operations.end(), more.begin(), more.end());
}

// True is 1 in an int for scalars, and all ones in a lane as wide as the operand's for vectors.
std::vector<Operation> predicate_operations(const Predicate& predicate, Type type) {
  std::vector<Operation> operations;
  for (const bool is_scalar : {true, false}) {
    const auto reference = [=](const Bits* x, Bits* result) {
      const bool holds = predicate.holds(type, decode(type, x[0]), decode(type, x[predicate.operands - 1]));
      *result = holds ? (is_scalar ? 1 : ~Bits{0}) : 0;
      return true;
    };
    const bool is_operator = predicate.expression != nullptr;
    const Signature signature{
        is_operator ? predicate.expression : call_of(predicate.name, predicate.operands),
        std::vector(predicate.operands, type),
        {is_scalar ? Type::kInt : integer_like(type, true)}};
    append(operations, lane_by_lane(signature,
                                    exact_operation({is_operator ? kOperatorRule : kRelational, reference,
                                                     is_floating(type) ? Floats::kNumbers : Floats::kBits}),
                                    is_scalar ? kScalarWidth : kVectorWidths));
  }
  return operations;
}

std::vector<Operation> any_or_all(bool is_all, Type type) {
  std::vector<Operation> operations;
  for (const std::size_t width : kWidths) {
    const auto reference = [=](const Bits* x, Bits* result) {
      const auto set = std::count_if(x, x + width, [&](Bits lane) { return (lane & top_bit(type)) != 0; });
      *result = (is_all ? static_cast<std::size_t>(set) == width : set != 0) ? 1 : 0;
      return true;
    };
    // At most one lane differs from the others, so each lane decides the result in turn.
    const auto steer = [=](Random& random, Type /*type*/, Bits* x) {
      for (std::size_t k = 0; k < width; ++k) x[k] = is_all ? x[k] | top_bit(type) : x[k] & ~top_bit(type);
      x[random.below(2 * width)] ^= top_bit(type);
    };
    operations.push_back(whole_vectors(is_all ? "all(a)" : "any(a)", {{type, width}}, {Type::kInt},
                                       exact_operation({kRelational, reference}, {.steer = steer})));
  }
  return operations;
}

std::vector<Operation> bitselect_operations(Type type) {
  const auto reference = [](const Bits* x, Bits* result) {
    *result = (x[0] & ~x[2]) | (x[1] & x[2]);
    return true;
  };
  return lane_by_lane({.expression = "bitselect(a, b, c)",
                       .operands = {type, type, type},
                       .results = {type},
                       .tries_literals = false},
                      exact_operation({kRelational, reference}));
}

// Of select(), or of the operator that does the same.
std::vector<Operation> select_operations(const std::string& expression, std::string_view rule, Type type) {
  std::vector<Operation> operations;
  for (const bool is_signed : {true, false}) {
    for (const bool is_scalar : {true, false}) {
      const auto reference = [=](const Bits* x, Bits* result) {
        *result = (is_scalar ? x[2] : x[2] & top_bit(type)) != 0 ? x[1] : x[0];
        return true;
      };
      const Signature signature{.expression = expression,
                                .operands = {type, type, integer_like(type, is_signed)},
                                .results = {type},
                                .tries_literals = false};
      append(operations, lane_by_lane(signature, exact_operation({rule, reference}),
                                      is_scalar ? kScalarWidth : kVectorWidths));
    }
  }
  return operations;
}

std::vector<Operation> shuffle_operations(const std::string& name, std::size_t sources, Type type) {
  std::vector<Operation> operations;
  for (const std::size_t from : {2, 4, 8, 16}) {
    for (const std::size_t to : {2, 4, 8, 16}) {
      const std::size_t choices = sources * from;
      const auto reference = [=](const Bits* x, Bits* result) {
        for (std::size_t k = 0; k < to; ++k) result[k] = x[x[choices + k] % choices];
        return true;
      };
      std::vector<Port> operands(sources, {type, from});
      operands.push_back({integer_like(type, false), to});
      operations.push_back(
          whole_vectors(call_of(name, sources + 1), operands, {type, to},
                        exact_operation({"OpenCL C 6.15.13 Miscellaneous Vector Functions", reference})));
    }
  }
  return operations;
}

std::vector<Operation> reinterpretations(Type from, Type to) {
  const auto copying = [](std::size_t lanes) {
    return exact_operation(
        {"OpenCL C 6.4.4 Reinterpreting Data As Another Type", [=](const Bits* x, Bits* result) {
           std::copy_n(x, lanes, result);
           return true;
         }});
  };
  const std::string name = "as_" + type_name(to);
  std::vector<Operation> operations = lane_by_lane(
      {.expression = name + "{n}(a)", .operands = {from}, .results = {to}, .tries_literals = false},
      copying(1));
  operations.push_back(whole_vectors(name + "3(a)", {{from, 4}}, {to, 3}, copying(3)));
  operations.back().role = Role::kSide;
  return operations;
}

}  // namespace

std::vector<Function> relational_functions() {
  std::vector<Function> functions;
  for (const Predicate& predicate : kPredicates) {
    for (const Type type : kFloatingTypes) {
      functions.push_back({.group = predicate.name,
                           .type = type,
                           .operations = [&predicate, type] { return predicate_operations(predicate, type); },
                           .has_special = true,
                           .has_modes = true});
    }
  }
  return functions;
}

std::vector<Function> selection_functions() {
  std::vector<Function> functions;
  for (const bool is_all : {false, true}) {
    for (const Type type : {Type::kChar, Type::kShort, Type::kInt, Type::kLong}) {
      functions.push_back(
          {is_all ? "rel_all" : "rel_any", type, {}, [=] { return any_or_all(is_all, type); }});
    }
  }
  for (const Type type : kAllTypes)
    functions.push_back({"bitselect", type, {}, [=] { return bitselect_operations(type); }});
  for (const Type type : kAllTypes)
    functions.push_back(
        {"select", type, {}, [=] { return select_operations("select(a, b, c)", kRelational, type); }});
  return functions;
}

std::vector<Function> comparison_functions() {
  std::vector<Function> functions;
  for (const Type type : kAllTypes) {
    for (const Predicate& predicate : kComparisons) {
      functions.push_back({.group = predicate.name,
                           .type = type,
                           .operations = [&predicate, type] { return predicate_operations(predicate, type); },
                           .has_special = is_floating(type)});
    }
    functions.push_back(
        {"op_select", type, {}, [=] { return select_operations("c ? b : a", kOperatorRule, type); }});
  }
  return functions;
}

std::vector<Function> shuffle_functions() {
  std::vector<Function> functions;
  for (const std::size_t sources : {1, 2}) {
    const std::string name = sources == 1 ? "shuffle" : "shuffle2";
    for (const Type type : kAllTypes) {
      functions.push_back({name, type, {}, [=] { return shuffle_operations(name, sources, type); }});
    }
  }
  return functions;
}

std::vector<Function> reinterpreting_functions() {
  std::vector<Function> functions;
  for (const Type to : kAllTypes) {
    for (const Type from : kAllTypes) {
      if (bytes_of(from) != bytes_of(to)) continue;
      functions.push_back({"as_" + type_name(to), from, {to}, [=] { return reinterpretations(from, to); }});
    }
  }
  return functions;
}

std::vector<Function> nan_functions() {
  std::vector<Function> functions;
  for (const Type type : kFloatingTypes) {
    const auto reference = [=](const Bits* /*code*/, Bits* result) {
      *result = encode(type, std::nanl(""));
      return true;
    };
    functions.push_back({"nan", type, {}, [=] {
                           return lane_by_lane({"nan(a)", {integer_like(type, false)}, {type}},
                                               exact_operation({"OpenCL C 6.15.2 Math Functions", reference,
                                                                Floats::kQuiet}));
                         }});
  }
  return functions;
}

}  // namespace clproof::builtins
