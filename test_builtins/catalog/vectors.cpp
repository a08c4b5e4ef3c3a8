// What takes vectors apart and puts them together: swizzles, vector literals, vloadn and vstoren.

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"

namespace clproof::builtins {
namespace {

// An expression that only moves lanes. `sources` has a letter for each lane of the result: the operands'
// lanes are numbered one after another, in base 36.
struct Move {
  const char* expression;  // {0} is the type of a lane
  std::array<std::size_t, 3> operand_widths;
  std::string_view sources;
};

// clang-format off
constexpr auto kSwizzles = std::to_array<Move>({
    {"a.y", {2}, "1"},                          {"a.yxxy", {2}, "1001"},
    {"a.zxy", {3}, "201"},                      {"a.even", {3}, "02"},
    {"a.wzyx", {4}, "3210"},                    {"a.hi.yx", {4}, "32"},
    {"a.wwy", {4}, "331"},                      {"a.s70615243", {8}, "70615243"},
    {"a.odd", {8}, "1357"},                     {"a.lo", {8}, "0123"},
    {"a.sFeDcBa9876543210", {16}, "fedcba9876543210"}, {"a.hi", {16}, "89abcdef"},
    {"a.even.odd", {16}, "26ae"},               {"a.sd", {16}, "d"},
    {"(a.zx = b, a)", {3, 2}, "413"},           {"(a.wy = b, a)", {4, 2}, "0524"},
    {"(a.odd = b, a)", {8, 4}, "08294a6b"},     {"(a.hi.s70 = b, a)", {16, 2}, "01234567h9abcdeg"},
});

constexpr auto kLiterals = std::to_array<Move>({
    {"({0}2)(b, a)", {1, 1}, "10"},             {"({0}3)(a, b)", {1, 2}, "012"},
    {"({0}3)(a)", {1}, "000"},                  {"({0}4)(b, a)", {1, 3}, "1230"},
    {"({0}4)(a, b, c)", {1, 2, 1}, "0123"},     {"({0}8)(c, a, b)", {3, 1, 4}, "45670123"},
    {"({0}16)(a)", {1}, "0000000000000000"},    {"({0}16)(b, a, c, a)", {3, 8, 2}, "3456789a012bc012"},
});
// clang-format on

std::vector<Operation> moves(std::span<const Move> rows, std::string_view rule, Type type) {
  std::vector<Operation> operations;
  for (const Move& row : rows) {
    const auto reference = [&row](const Bits* x, Bits* result) {
      for (const char source : row.sources) *result++ = x[source <= '9' ? source - '0' : source - 'a' + 10];
      return true;
    };
    std::vector<Port> operands;
    for (const std::size_t width : row.operand_widths) {
      if (width != 0) operands.push_back({type, width});
    }
    operations.push_back(whole_vectors(fmt::format(fmt::runtime(row.expression), type_name(type)), operands,
                                       {type, row.sources.size()}, exact_operation({rule, reference})));
    operations.back().role = Role::kSide;
  }
  return operations;
}

// Local and private memory get a copy. Each address is no more aligned than an element.
std::string access_in(const std::string& space, bool stores, Type type, std::size_t width) {
  const std::string lane = type_name(type);
  const auto call = [&](const std::string& offset, const std::string& pointer) {
    if (stores)
      return fmt::format("vstore{}({}, {}, {});\n", width, load_text(type, width, "in_a"), offset, pointer);
    return store_text(type, width, "out_r", fmt::format("vload{}({}, {})", width, offset, pointer));
  };
  if (space == "constant") return call("i", fmt::format("(constant {}*)(in_constant + at_a)", lane));
  if (space == "global")
    return call("i",
                fmt::format(fmt::runtime(stores ? "(global {}*)out_r" : "(global const {}*)in_a"), lane));

  const std::size_t start = (width + 1) * bytes_of(type) <= 128 ? 1 : 0;
  const std::string declaration =
      space == "local"
          ? fmt::format("local {0}* mine = (local {0}*)(local_scratch + 128 * get_local_id(0)) + {1};\n",
                        lane, start)
          : fmt::format("{0} own[{1}];\nprivate {0}* mine = own + 1;\n", lane, width + 1);
  const std::string element = fmt::format("i * {} + k", width);
  const std::string each = fmt::format("for (int k = 0; k < {}; ++k) ", width);
  if (stores)
    return declaration + call("0", "mine") + each + store_text(type, 1, "out_r", "mine[k]", element);
  return declaration + each + "mine[k] = " + load_text(type, 1, "in_a", element) + ";\n" + call("0", "mine");
}

std::vector<Operation> accesses(bool stores, Type type) {
  const auto copy = [](const Bits* x, Bits* result) {
    *result = *x;
    return true;
  };
  std::vector<Operation> operations;
  for (const std::string space : {"global", "local", "private", "constant"}) {
    if (stores && space == "constant") continue;
    Operation operation = exact_operation({"OpenCL C 6.15.7 Vector Data Load and Store Functions", copy});
    operation.operands = {{.type = type, .skew = stores ? 0 : bytes_of(type)}};
    operation.results = {{.type = type, .skew = stores ? bytes_of(type) : 0}};
    operation.reads_constant_memory = space == "constant";
    for (const std::size_t width : kVectorWidths) {
      const std::string label =
          fmt::format("v{}{}({}{} {}*)", stores ? "store" : "load", width,
                      stores ? type_name(type, width) + ", " : "", space, type_name(type));
      operation.overloads.push_back({label, width, width, access_in(space, stores, type, width)});
    }
    operations.push_back(operation);
  }
  return operations;
}

}  // namespace

std::vector<Function> vector_functions() {
  std::vector<Function> functions;
  for (const Type type : kAllTypes) {
    functions.insert(
        functions.end(),
        {{"swizzle", type, {}, [=] { return moves(kSwizzles, "OpenCL C 6.3.7 Vector Components", type); }},
         {"vector_literal",
          type,
          {},
          [=] { return moves(kLiterals, "OpenCL C 6.3.6 Vector Literals", type); }},
         {"vload", type, {}, [=] { return accesses(false, type); }},
         {"vstore", type, {}, [=] { return accesses(true, type); }}});
  }
  return functions;
}

}  // namespace clproof::builtins
