// The free-form families in which work-items work together.

#include <algorithm>

#include "families/free_form.hpp"
#include "families/statements.hpp"

namespace clproof::kernels {
namespace {

// Statements of which some must be reached by a whole group, in loops and branches that all of it takes
// alike.
class Together {
 public:
  explicit Together(Author& author, const Mix& mix = {.branches = 3, .loops = 4, .stores = 2})
      : author_(author),
        expressions_(author, draw_palette(author, author.chance(20))),
        statements_(expressions_, mix) {
    expressions_.load_inputs(author.between(1, 3));
  }

  Expressions& expressions() { return expressions_; }
  Statements& statements() { return statements_; }

  // `step` is called at least once.
  void draw(const Author::Body& step, int depth = 2) {
    const std::size_t count = author_.between(1, 3);
    const std::size_t certain = author_.between(1, count);
    for (std::size_t k = 1; k <= count; ++k) {
      if (k != certain && author_.chance(60)) {
        statements_.draw(1, 1);
      } else if (depth == 0 || author_.chance(35)) {
        step();
      } else {
        nest([&] { draw(step, depth - 1); });
      }
    }
  }

  // Lets a value from another work-item flow into the results.
  void absorb(const Node& value) {
    const auto& symbols = author_.symbols();
    const Node target = std::ranges::find(symbols, true, &Symbol::is_writable)->value();
    author_.assign(target, expressions_.adapt(value, target.type), target.type.is_real() ? "+" : "^");
    author_.symbols().push_back({{value.name, value.type}});
  }

 private:
  Node uniform_condition() {
    const Node value = statements_.uniform_below(3);
    return call(author_.pick({"!=", "<", ">="}), value, {1});
  }

  void nest(const Author::Body& body) {
    if (author_.chance(40)) {
      return author_.when(uniform_condition(), body, [&] {
        if (author_.chance(40)) body();
      });
    }
    statements_.loop(true, [&](const Node&) {
      body();
      if (author_.chance(20))
        author_.when(uniform_condition(), [&] {
          author_.add({Kind::kJump, {}, author_.pick({"break", "continue"})});
        });
    });
  }

  Author& author_;
  Expressions expressions_;
  Statements statements_;
};

template <class Row, class Suits>
std::vector<Row> rows_for(const Author& author, std::span<const Row> table, Suits suits) {
  std::vector<Row> rows;
  std::ranges::copy_if(table, std::back_inserter(rows), [&](const Row& row) {
    return author.abilities().features.contains(row.feature) && suits(row);
  });
  return rows;
}

// An array that one kind of atomic updates.
struct Counters {
  Atomic atomic;
  Array array;

  void update(Expressions& expressions) const {
    Author& author = expressions.author();
    const Node index = atomic.is_collective() ? literal(kInt, author.between(0, array.length - 1))
                                              : expressions.below(array.length, 1);
    author.add({Kind::kAtomic,
                {},
                std::string(atomic.name),
                {array.address(index), expressions.value(array.type, 1)}});
  }
};

Counters make_counters(Author& author, const Atomic& atomic) {
  // Only a sum without a sign may overflow, in whatever order.
  const bool is_signed = atomic.combines != "+" && atomic.combines != "-" && author.chance(50);
  const Type natural = atomic.is_for_longs() ? kUlong : kUint;
  const Type type = is_signed ? natural.as_signed() : natural;
  const std::size_t length = author.between(1, 8);
  // OpenCL C 3.0 only promises the scope of a work-group.
  if (atomic.feature != Feature::kC11Atomics && author.chance(50))
    return {atomic, author.output("counts", type, length, Fill::kSmall)};
  const Array array = author.array("counts", type, length, Space::kLocal);
  author.count("k", author.me(), length, author.size_of_group(kUint),
               [&](const Node& k) { author.assign(array[k], k * 3); });
  author.barrier();
  return {atomic, array};
}

void publish_if_local(Author& author, const Array& array) {
  if (array.space != Space::kLocal) return;
  author.barrier();
  const Array out = author.output("totals", array.type, array.length * author.launch().group_count());
  author.count("k", author.me(), array.length, author.size_of_group(kUint),
               [&](const Node& k) { author.assign(out[author.my_group() * array.length + k], array[k]); });
}

void call_collective(Together& together, const std::vector<Collective>& rows) {
  Author& author = together.expressions().author();
  const Collective row = author.random().pick(rows);
  Type type = row.feature == Feature::kWorkGroups ? author.pick_scalar({kInt, kUint, kLong, kUlong}) : kUint;
  if (row.combines == "+") type = type.as_unsigned();
  const Node operand = author.let("mine", together.expressions().value(type, 1));
  together.absorb(author.let("ours", {Kind::kCollective, type, std::string(row.name), {operand}}));
}

// Each work-item stores a value, and after a barrier loads another's. A second barrier frees the array.
Node exchange(Author& author, const Array& shared, const Node& mine, const Node& other, const Node& value) {
  author.assign(shared[mine], value);
  author.barrier(shared.space);
  Node got = author.let("got", shared[other]);
  author.barrier(shared.space);
  return got;
}

}  // namespace

void write_barriers(Author& author) {
  Together together(author);
  Expressions& expressions = together.expressions();
  const std::size_t size = author.group_size();
  Type type = expressions.type();
  if (type.width == 3 || type.width > 4) type.width = 2;
  const bool is_local = author.chance(80);
  const Array whole = is_local ? author.array("shared", type, size, Space::kLocal)
                               : author.output("shared", type, author.launch().items());
  const Array shared = is_local ? whole : author.point_to(whole, size, author.my_group() * size);
  together.draw([&] {
    if (author.chance(15)) return author.barrier();
    const Node value = expressions.value(type, 1);
    const Node other =
        author.chance(50) ? (author.me() + author.between(1, size)) % size : expressions.below(size, 0);
    if (author.chance(80)) return together.absorb(exchange(author, shared, author.me(), other, value));
    together.absorb(
        author.let("got", author.helper({{shared.address(0), size}, {author.me(), 0}, {other, 0}, {value, 0}},
                                        [&](const std::vector<Symbol>& given) {
                                          return exchange(author, given[0].array, given[1].value(),
                                                          given[2].value(), given[3].value());
                                        })));
  });
  together.statements().publish_all();
}

void write_atomics(Author& author) {
  const auto rows = rows_for(author, atomics(), [](const Atomic& row) { return !row.is_collective(); });
  std::vector<Counters> all;
  for (std::size_t count = author.between(1, 3); count > 0; --count)
    all.push_back(make_counters(author, author.random().pick(rows)));
  Expressions expressions(author, draw_palette(author, false));
  expressions.load_inputs(author.between(1, 3));
  Statements statements(expressions, {.branches = 5,
                                      .loops = 5,
                                      .special = [&] { author.random().pick(all).update(expressions); },
                                      .specials = 12});
  statements.draw(author.between(2, 4), 2);
  for (const Counters& counters : all) counters.update(expressions);
  for (const Counters& counters : all) publish_if_local(author, counters.array);
  statements.publish_all();
}

void write_work_group_functions(Author& author) {
  const auto rows = rows_for(author, collectives(),
                             [](const Collective& row) { return row.feature == Feature::kWorkGroups; });
  Together together(author);
  together.draw([&] { call_collective(together, rows); });
  together.statements().publish_all();
}

void write_sub_group_functions(Author& author) {
  const auto rows = rows_for(author, collectives(),
                             [](const Collective& row) { return row.feature != Feature::kWorkGroups; });
  const Counters counters = make_counters(
      author, author.random().pick(rows_for(author, atomics(), std::mem_fn(&Atomic::is_collective))));
  Together together(author);
  together.draw(
      [&] { author.chance(50) ? call_collective(together, rows) : counters.update(together.expressions()); });
  publish_if_local(author, counters.array);
  together.statements().publish_all();
}

}  // namespace clproof::kernels
