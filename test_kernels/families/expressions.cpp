#include "families/expressions.hpp"

#include <algorithm>
#include <bit>

namespace clproof::kernels {
namespace {

constexpr int kDrawsOfAnOperation = 20;

// Most drawn operands would be outside the operation's domain.
void make_likely_valid(const std::string_view name, std::vector<Node>& operands, bool is_divisor_odd) {
  Node& first = operands.front();
  if (name.ends_with("24")) {
    for (std::size_t k = 0; k < 2; ++k) operands[k] = operands[k] >> (first.type.is_signed() ? 18 : 8);
  } else if (name == "clamp") {
    operands[2] = call("max", operands[1], {operands[2]});
  } else if ((name == "/" || name == "%") && first.type.is_integer() && is_divisor_odd) {
    operands[1] = operands[1] | 1;
  } else if (name.ends_with("sqrt") || name.starts_with("log")) {
    first = call("fabs", first) + 1;
  }
}

}  // namespace

Palette draw_palette(Author& author, bool has_vectors) {
  Palette palette{.percent_of_operations = author.pick({20, 50, 100})};
  palette.scalars = {author.pick({kInt, kUint})};
  for (std::size_t more = author.between(1, 3); more > 0; --more)
    palette.scalars.push_back(author.pick_scalar(author.abilities().scalars));
  for (std::size_t more = has_vectors ? author.between(1, 2) : 0; more > 0; --more)
    palette.widths.push_back(kWidths.at(author.between(1, 5)));
  return palette;
}

Expressions::Expressions(Author& author, Palette palette) : author_(author), palette_(std::move(palette)) {
  for (const auto table : {integer_operations(), real_operations()}) {
    for (const Operation& operation : table) {
      const bool is_allowed =
          operation.is_exact || (palette_.allows_inexact && !author.abilities().rules.may_reorder);
      if (operation.name == "+" || (is_allowed && author.chance(palette_.percent_of_operations)))
        operations_.insert(&operation);
    }
  }
}

Type Expressions::type() {
  return Type{author_.random().pick(palette_.scalars), author_.random().pick(palette_.widths)};
}

Type Expressions::integer_type() {
  const Type drawn = type().lane();
  return drawn.is_integer() ? drawn : Type(kInt);
}

Node Expressions::value(Type type, int depth) {
  if (depth <= 0) return leaf(type, depth);
  const std::size_t draw = author_.between(0, 99);
  if (draw < 8) return leaf(type, depth);
  if (draw < 22) return conversion(type, depth);
  if (draw < 30) return selection(type, depth);
  return draw < 40 && palette_.widths.size() > 1 ? of_lanes(type, depth) : operation(type, depth);
}

Node Expressions::condition(int depth) {
  if (depth > 0 && author_.chance(20)) {
    const Node first = condition(depth - 1);
    const Node second = condition(depth - 1);
    return call(author_.pick({"&&", "||"}), first, {second});
  }
  if (author_.chance(35)) {
    const std::size_t bound = author_.between(2, 5);
    const Node drawn = below(bound, depth);
    const std::size_t other = author_.between(1, bound - 1);
    return call(author_.pick({"==", "!=", "<", ">="}), drawn, {other});
  }
  const Node left = value(type().lane(), depth);
  const Node right = value(left.type, depth - 1);
  return call(author_.pick({"<", "<=", ">", ">=", "!="}), left, {right});
}

Node Expressions::below(std::size_t bound, int depth) {
  if (bound == 1 || author_.chance(depth < 0 ? 60 : 15)) return literal(kInt, author_.between(0, bound - 1));
  const Node any = value(integer_type(), depth);
  if (std::has_single_bit(bound) && Integer{bound} <= any.type.most()) return any & (bound - 1);
  const Node natural = any.type.is_signed() || Integer{bound} > any.type.most() ? convert(any, kUint) : any;
  return author_.chance(75) ? natural % bound : call("min", natural, {bound - 1});
}

Node Expressions::place_in(const Symbol& symbol, int depth) {
  Node place =
      symbol.array.length == 0 ? symbol.value() : symbol.array[below(symbol.array.length, depth - 1)];
  if (place.type.scalar == kStruct) {
    const Member member = author_.random().pick(author_.program().members);
    place.type = member.type;
    place.member = member.name;
  }
  return place;
}

Node Expressions::reshape(Node value, std::size_t width) {
  if (value.type.width == width) return value;
  if (value.type.width == 1) return {Kind::kVector, {value.type.scalar, width}, "", {value}};
  std::vector<std::size_t> lanes;
  while (lanes.size() < width) lanes.push_back(author_.between(0, value.type.width - 1));
  return swizzle(value, lanes);
}

Node Expressions::adapt(Node value, Type type) {
  value = reshape(std::move(value), type.width);
  if (value.type == type) return value;
  if (type.is_real()) {
    // Small whole numbers keep later arithmetic exact.
    const bool stays_whole = value.type.is_real() || (type.scalar != kHalf && author_.chance(15));
    return convert(stays_whole ? value : value % author_.pick({7, 16, 31}), type.scalar);
  }
  if (value.type.is_integer()) return convert(value, type.scalar, author_.chance(20) ? "_sat" : "");
  const std::string saturation = type.is_signed() && author_.chance(60) ? "" : "_sat";
  return convert(value, type.scalar, saturation + author_.pick({"", "", "_rte", "_rtn", "_rtp"}));
}

void Expressions::load_inputs(std::size_t count) {
  for (; count > 0; --count) {
    const Type loaded = type();
    const Fill fill =
        author_.chance(loaded.is_real() && !palette_.allows_inexact ? 20 : 65) ? Fill::kWild : Fill::kSmall;
    const bool is_packed = loaded.width == 3 || author_.chance(30);
    const std::size_t stride = is_packed ? loaded.width : 1;
    const Array input =
        author_.input("in", is_packed ? loaded.lane() : loaded, author_.launch().items() * stride, fill);
    Node element = input[stride == 1 ? author_.my_place() : author_.my_place() * stride];
    element.type = loaded;
    const Node name = author_.let("x", element);
    author_.symbols().push_back({{name.name, loaded}, true});
    if (author_.chance(30)) author_.symbols().push_back({input});
  }
}

Node Expressions::constant(Type type) {
  const Fill fill =
      author_.chance(type.is_real() && !palette_.allows_inexact ? 15 : 45) ? Fill::kWild : Fill::kSmall;
  Node node{Kind::kLiteral, type};
  for (std::size_t lanes = author_.chance(50) ? 1 : type.width; lanes > 0; --lanes)
    node.lanes.push_back(author_.draw_lane(type, fill));
  return node;
}

Node Expressions::leaf(Type type, int depth) {
  const std::vector<Symbol>& symbols = author_.symbols();
  if (symbols.empty() || author_.chance(palette_.percent_of_literals)) return constant(type);
  if (author_.chance(8)) {
    const std::string function = author_.pick({"get_local_id", "get_global_id", "get_group_id"});
    return adapt(query(author_.program(), function, author_.between(0, author_.launch().dimensions - 1)),
                 type);
  }
  // A second and a third draw favour the right type.
  Symbol symbol = author_.random().pick(symbols);
  for (int draws = 1; draws < 3 && symbol.array.type != type; ++draws)
    symbol = author_.random().pick(symbols);
  return adapt(place_in(symbol, depth), type);
}

Node Expressions::operation(Type type, int depth) {
  for (int draws = 0; draws < kDrawsOfAnOperation; ++draws) {
    // The first operand may differ from the result, as in a comparison.
    const Type first = author_.chance(75) ? type : type.with(author_.random().pick(palette_.scalars));
    const std::span<const Operation> table = operations_on(first);
    // Each table begins with the commonest operations.
    const Operation& row =
        author_.random().pick(author_.chance(30) ? table.first(first.is_real() ? 5 : 10) : table);
    if (!operations_.contains(&row) || !row.takes(first) ||
        (row.type_at(0, first) != type && !author_.chance(30)))
      continue;
    std::vector<Node> operands;
    while (operands.size() < row.operands())
      operands.push_back(value(row.type_at(operands.size() + 1, first), depth - author_.pick({1, 1, 2})));
    make_likely_valid(row.name, operands, author_.chance(60));
    return adapt(call(std::string(row.name), operands[0], {operands.begin() + 1, operands.end()}), type);
  }
  return leaf(type, depth);
}

Node Expressions::conversion(Type type, int depth) {
  const Node operand = value(type.with(author_.random().pick(palette_.scalars)), depth - 1);
  const bool can_reinterpret =
      operand.type != type && operand.type.bits() == type.bits() && type.is_integer();
  return can_reinterpret && author_.chance(40) ? Node{Kind::kReinterpret, type, "", {operand}}
                                               : adapt(operand, type);
}

Node Expressions::of_lanes(Type type, int depth) {
  const Type other(type.scalar, std::max<std::size_t>(author_.random().pick(palette_.widths), 2));
  if (type.width == 1 && author_.chance(30)) {
    const Node signs = value(other.with(integer_type().as_signed().scalar), depth - 1);
    return adapt({Kind::kAcross, kInt, author_.pick({"any", "all"}), {signs}}, type);
  }
  if (type.width == 1 || author_.chance(35)) return reshape(value(other, depth - 1), type.width);
  if (type.width != 3 && other.width != 3 && author_.chance(25))
    return {Kind::kAcross, type, "shuffle", {value(other, depth - 1), value(type.as_unsigned(), depth - 2)}};
  const Type piece(type.scalar,
                   type.width == 3 ? 1 : std::max<std::size_t>(type.width / author_.pick({2, 4}), 1));
  Node vector{Kind::kVector, type};
  while (vector.children.size() * piece.width < type.width)
    vector.children.push_back(value(piece, depth - 2));
  return vector;
}

Node Expressions::selection(Type type, int depth) {
  Node test = condition(depth - 2);
  if (type.width > 1 && author_.chance(60)) {
    const Node left = value(type, depth - 2);
    test = left < value(type, depth - 2);
  }
  return {Kind::kChoice, type, "", {test, value(type, depth - 1), value(type, depth - 1)}};
}

}  // namespace clproof::kernels
