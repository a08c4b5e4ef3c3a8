#include "families/statements.hpp"

#include <algorithm>
#include <utility>

namespace clproof::kernels {
namespace {

constexpr std::size_t kSlots = 8;
constexpr int kMostHelpers = 3;
constexpr std::size_t kMostOutputs = 6;

}  // namespace

Statements::Statements(Expressions& expressions, Mix mix)
    : expressions_(expressions), author_(expressions.author()), mix_(std::move(mix)) {}

void Statements::draw(std::size_t count, int depth) {
  for (; count > 0; --count) one(depth);
}

void Statements::one(int depth) {
  const bool in_kernel = !author_.is_in_helper();
  const std::array<std::pair<int, Author::Body>, 9> kinds{{
      {8, [&] { assignment(); }},
      {2, [&] { declaration(); }},
      {depth > 0 ? mix_.branches : 0, [&] { author_.chance(80) ? branch(depth) : cases(depth); }},
      {depth > 0 ? mix_.loops : 0,
       [&] {
         ++loops_;
         loop(false, [&](const Node&) { draw(author_.between(1, 3), depth - 1); });
         --loops_;
       }},
      {loops_ > 0 ? mix_.branches / 2 : 0, [&] { jump(); }},
      {mix_.aggregates, [&] { aggregate(depth); }},
      {in_kernel ? mix_.stores : 0, [&] { store(); }},
      {in_kernel ? mix_.specials : 0, mix_.special},
      {in_kernel ? mix_.returns : 0,
       [&] {
         author_.when(equal(expressions_.below(7, 1), 3), [&] { author_.add({Kind::kJump, {}, "return"}); });
       }},
  }};
  std::vector<const Author::Body*> lots;
  for (const auto& [parts, kind] : kinds) lots.insert(lots.end(), parts, &kind);
  (*author_.random().pick(lots))();
}

const Symbol* Statements::writable() {
  std::vector<const Symbol*> found;
  for (const Symbol& symbol : author_.symbols()) {
    if (symbol.is_writable) found.push_back(&symbol);
  }
  return found.empty() ? nullptr : author_.random().pick(found);
}

void Statements::assignment() {
  const Symbol* symbol = writable();
  if (symbol == nullptr) return declaration();
  if (symbol->array.type.scalar == kStruct && symbol->array.length > 1 && author_.chance(30)) {
    const Node from = symbol->array[expressions_.below(symbol->array.length, 0)];
    return author_.assign(symbol->array[expressions_.below(symbol->array.length, 0)], from);
  }
  Node target = expressions_.place_in(*symbol, 1);
  if (const std::size_t width = target.type.width; width > 1 && author_.chance(30)) {
    const std::size_t lane = author_.between(0, width - 1);
    target = author_.chance(50) ? swizzle(target, {lane}) : swizzle(target, {lane, (lane + 1) % width});
  }
  const Node value = expressions_.value(target.type, author_.pick({1, 2, 2, 3}));
  // Most assignments keep the old value, so that what came before still shows in the end.
  author_.assign(target, value,
                 target.type.is_real() ? author_.pick({"+", "+", "-", ""})
                                       : author_.pick({"+", "+", "-", "^", "^", "*", "|", ""}));
}

void Statements::declaration() {
  const Node name = author_.let("t", expressions_.value(expressions_.type(), 2));
  author_.symbols().push_back({{name.name, name.type}, true});
}

void Statements::branch(int depth) {
  const Node condition = expressions_.condition(1);
  author_.when(
      condition, [&] { draw(author_.between(1, 2), depth - 1); },
      [&] { draw(author_.between(0, 1), depth - 1); });
}

void Statements::cases(int depth) {
  const std::size_t count = author_.between(3, 5);
  Node node{Kind::kSwitch, {}, "", {expressions_.below(count, 1)}};
  while (node.children.size() <= count) {
    node.children.push_back(author_.block([&] {
      one(depth - 1);
      if (author_.chance(70)) author_.add({Kind::kJump, {}, "break"});
    }));
  }
  author_.add(node);
}

void Statements::jump() {
  author_.when(expressions_.condition(1), [&] {
    author_.add({Kind::kJump, {}, author_.pick({"break", "continue"})});
  });
}

void Statements::aggregate(int depth) {
  const std::size_t draw = author_.between(0, 9);
  const Symbol* symbol = writable();
  if (draw < 3 && helpers_ < kMostHelpers) return helper_call(depth);
  if (draw < 6 && symbol != nullptr && symbol->array.length > 1) {
    const Array whole = symbol->array;
    const std::size_t length = author_.between(1, whole.length - 1);
    const Array pointer = author_.point_to(whole, length, expressions_.below(whole.length - length + 1, 0));
    author_.symbols().push_back({pointer, true});
    return assignment();
  }
  std::vector<Member>& members = author_.program().members;
  const bool is_struct = author_.chance(50);
  for (std::size_t count = is_struct && members.empty() ? author_.between(2, 5) : 0; count > 0; --count)
    members.push_back({std::string(1, static_cast<char>('a' + members.size())), expressions_.type()});
  const Type type = is_struct ? Type(kStruct) : expressions_.type();
  const std::size_t length =
      is_struct ? author_.pick<std::size_t>({0, 2, 3}) : author_.between(2, type.width > 4 ? 4 : 9);
  const Symbol added{author_.array(is_struct ? "item" : "table", type, length, Space::kPrivate), true};
  for (std::size_t count = author_.between(1, 3); count > 0; --count) {
    const Node target = expressions_.place_in(added, 1);
    author_.assign(target, expressions_.value(target.type, 1));
  }
  author_.symbols().push_back(added);
}

void Statements::helper_call(int depth) {
  ++helpers_;
  std::vector<std::pair<Node, std::size_t>> arguments;
  for (std::size_t count = author_.between(1, 3); count > 0; --count) {
    const Symbol* symbol = writable();
    // Two pointers may well be to one array.
    if (symbol != nullptr && symbol->array.length != 0) {
      arguments.emplace_back(symbol->array.address(0), symbol->array.length);
    } else if (symbol != nullptr && symbol->array.type.scalar == kStruct) {
      arguments.emplace_back(symbol->value(), 0);
    } else {
      arguments.emplace_back(expressions_.value(expressions_.type(), 1), 0);
    }
  }
  const int loops = std::exchange(loops_, 0);
  const Node invocation = author_.helper(arguments, [&](const std::vector<Symbol>& parameters) {
    author_.symbols() = parameters;
    const Type result = expressions_.type();
    draw(author_.between(1, 3), std::min(depth, 1));
    if (author_.chance(30))
      author_.when(expressions_.condition(1), [&] {
        author_.add({Kind::kJump, {}, "return", {expressions_.value(result, 1)}});
      });
    return expressions_.value(result, 2);
  });
  loops_ = loops;
  const Node name = author_.let("result", invocation);
  author_.symbols().push_back({{name.name, name.type}, true});
}

void Statements::store() {
  if (!slots_)
    slots_ = author_.output("slots", expressions_.type().lane(), author_.launch().items() * kSlots);
  const Node slot = (*slots_)[author_.my_place() * kSlots + expressions_.below(kSlots, 0)];
  const Node value = expressions_.value(slot.type, 1);
  author_.assign(slot, value, author_.pick({"", "+"}));
}

Node Statements::uniform_below(std::size_t bound) {
  if (!uniform_counters_.empty() && author_.chance(50))
    return convert(author_.random().pick(uniform_counters_), kUint) % bound;
  if (author_.launch().group_count() > 1 && author_.chance(30))
    return convert(author_.my_group() + 1, kUint) % bound;
  return author_.number("n", kUint, author_.between(bound / 2, bound - 1));
}

// From 0 to `most`, or to kMostCount if it is an outer counter.
Node Statements::bound(Type type, std::size_t most, bool is_uniform) {
  if (is_uniform) return convert(uniform_below(most + 1), type.scalar);
  const std::vector<Symbol>& symbols = author_.symbols();
  const auto outer =
      std::find_if(symbols.rbegin(), symbols.rend(), [](const Symbol& symbol) { return symbol.is_counter; });
  if (outer != symbols.rend() && loops_ <= 2 && author_.chance(35))
    return convert(outer->value(), type.scalar);
  if (author_.chance(50)) return author_.number("n", type, author_.between(1, most));
  // The body must not change it.
  return author_.let("limit", convert(expressions_.below(most + 1, 0), type.scalar));
}

Author::Header Statements::header(bool is_uniform) {
  const Type type = author_.chance(50)
                        ? Type(author_.pick({kInt, kUint}))
                        : Type(author_.pick_scalar({kChar, kUchar, kShort, kUshort, kLong, kUlong}));
  const Node end = bound(type, is_uniform ? 4 : 6, is_uniform);
  const auto to = [&](const std::string& comparison, const Node& limit) {
    return [=](const Node& counter) { return call(comparison, counter, {limit}); };
  };
  const Node zero = literal(type, 0);
  const Node one = literal(type, 1);
  switch (author_.between(0, 8)) {
    case 0:
      return {zero, to("!=", end), "+", one, false, true};
    case 1:
      return {end, to(type.is_signed() ? ">=" : ">", zero), "-", one, false, true};
    case 2:
      return {one, to("<", literal(type, author_.between(2, 17))), "<<", one, false, true};
    case 3:
      return {author_.number("n", type, author_.between(2, 16)),
              to(">", zero),
              "/",
              literal(type, 2),
              false,
              true};
    case 4:
      // It wraps around.
      return {literal(type.as_unsigned(), -2), to("!=", convert(end, type.as_unsigned().scalar)), "+",
              literal(type.as_unsigned(), 1)};
    case 5:
      return {literal(kFloat, 0), to("<", convert(end, kFloat)), "+", literal(kFloat, 1)};
    case 6:
      return {bound(type, 3, is_uniform),
              to("<=", end),
              "+",
              author_.number("stride", type, author_.between(1, 3)),
              false,
              true};
    default:
      return {zero, to("<", end), "+", one, author_.chance(30), true};
  }
}

void Statements::loop(bool is_uniform, const Author::BodyOf& body) {
  // A jump must not leave a loop that may hold barriers.
  const int loops = std::exchange(loops_, is_uniform ? 0 : loops_);
  author_.loop("i", header(is_uniform), [&](const Node& counter) {
    if (is_uniform) uniform_counters_.push_back(counter);
    body(counter);
    if (is_uniform) uniform_counters_.pop_back();
  });
  loops_ = loops;
}

void Statements::publish_all() {
  std::vector<Node> sums;
  const auto add = [&](const Node& value) {
    const auto same = std::ranges::find(sums, value.type, &Node::type);
    if (same == sums.end() && sums.size() < kMostOutputs) return sums.push_back(value);
    Node& sum = same == sums.end() ? sums.front() : *same;
    sum = call(sum.type.is_real() ? "+" : "^", sum, {expressions_.adapt(value, sum.type)});
  };
  for (const Symbol& symbol : std::vector(author_.symbols())) {
    for (std::size_t count = symbol.array.length == 0 && symbol.array.type.scalar != kStruct ? 1 : 3;
         symbol.is_writable && count > 0; --count)
      add(expressions_.place_in(symbol, 0));
  }
  for (const Node& sum : sums) author_.publish(sum);
}

}  // namespace clproof::kernels
