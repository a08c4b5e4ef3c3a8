// Idioms in which a group combines its values in a number of rounds.

#include <algorithm>
#include <bit>

#include "families/idioms.hpp"

namespace clproof::kernels {
namespace {

std::string draw_combiner(Author& author, Type type) {
  if (type.is_real()) return author.pick({"+", "+", "min", "max", "fmin", "fmax"});
  return author.pick({"+", "+", "min", "max", "^", "add_sat"});
}

void combine_into(Author& author, const Node& target, const std::string& combiner, const Node& value) {
  if (combiner.size() == 1 && author.chance(70)) return author.assign(target, value, combiner);
  author.assign(target, call(combiner, target, {value}));
}

// A loop over the powers of two below `end`, up or down. Now and then it is written out.
void each_power(Author& author, const Node& end, std::size_t known_end, bool is_upward,
                const Author::BodyOf& body) {
  const Type type = end.type;
  const std::size_t largest = std::bit_ceil(known_end) / 2;
  if (known_end <= 16 && author.chance(20)) {
    for (std::size_t power = 1; power <= largest; power *= 2)
      body(literal(type, is_upward ? power : largest / power));
    return;
  }
  const bool shifts = author.chance(60);
  const Node step = literal(type, shifts ? 1 : 2);
  if (is_upward)
    return author.loop(
        "gap", {literal(type, 1), [&](const Node& gap) { return gap < end; }, shifts ? "<<" : "*", step},
        body);
  const Node first = std::has_single_bit(known_end) ? end / 2 : literal(type, largest);
  author.loop("gap", {first, [](const Node& gap) { return gap > 0; }, shifts ? ">>" : "/", step}, body);
}

Array share(Author& author, const std::string& hint, const Node& value) {
  Array shared = author.array(hint, value.type, author.group_size(), Space::kLocal);
  author.assign(shared[author.me()], value);
  return shared;
}

Node counter_size(Author& author) {
  return author.size_of_group(author.chance(60) ? author.me().type
                                                : Type(author.pick_scalar({kUint, kInt, kLong})));
}

// p + w q and p - w q, in one of their usual spellings.
std::pair<Node, Node> cross(Author& author, int spelling, const Node& p, const Node& q, const Node& w) {
  if (spelling == 0 && p.type.is_real()) return {call("fma", w, {q, p}), call("fma", -w, {q, p})};
  if (spelling <= 1) return {p + w * q, p - w * q};
  const Node product = author.let("product", w * q);
  return {p + product, p - product};
}

}  // namespace

Node gather(Expressions& expressions, Type type) {
  Author& author = expressions.author();
  const std::size_t size = author.group_size();
  if (author.chance(35))
    return author.let("value", author.input("in", type, author.launch().items())[author.my_place()]);
  const std::size_t length = author.between(size + 1, 4 * size);
  const Array in = author.input("in", type, length);
  const std::string combiner = draw_combiner(author, type);
  Node total = author.let("total", literal(type, combiner.ends_with("min") ? 100 : 0));
  const Type counter = author.chance(50) ? author.me().type : Type(author.pick({kUint, kInt}));
  const Node end = author.number("n", counter, length);
  const auto take = [&](const Node& j) {
    combine_into(author, total, combiner, author.chance(85) ? in[j] : in[j] * in[j]);
  };
  const Node first = convert(author.chance(50) ? author.me() : local_index(author.program()), counter.scalar);
  if (author.chance(80)) {
    author.count("j", first, end, author.size_of_group(counter), take);
  } else {
    const std::size_t chunk = (length + size - 1) / size;
    author.count("j", first * chunk, call("min", first * chunk + chunk, {end}), 1, take);
  }
  return total;
}

Node reduction(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Node me = author.me();
  std::vector<std::pair<Array, std::string>> trees;
  for (std::size_t count = author.between(1, 2); count > 0; --count) {
    const Array shared = share(author, "partial", value);
    trees.emplace_back(shared, draw_combiner(author, value.type));
  }
  const bool waits_first = author.chance(25);
  if (!waits_first) author.barrier();
  const Node size = counter_size(author);
  const bool is_interleaved = author.chance(50);
  each_power(author, size, author.group_size(), is_interleaved, [&](const Node& gap) {
    if (waits_first) author.barrier();
    const Node is_inside = me + gap < size;
    const bool needs_check = is_interleaved || !std::has_single_bit(author.group_size());
    const Node is_mine = is_interleaved ? equal(me % (gap << 1), 0) : me < gap;
    author.when(needs_check ? is_inside && is_mine : is_mine, [&] {
      for (const auto& [shared, combiner] : trees)
        combine_into(author, shared[me], combiner, shared[me + gap]);
    });
    if (!waits_first) author.barrier();
  });
  if (waits_first) author.barrier();
  for (const auto& [shared, combiner] : trees) {
    const Array out = author.output("result", value.type, author.launch().group_count());
    author.when(equal(me, 0), [&, &shared = shared] { author.assign(out[author.my_group()], shared[0]); });
  }
  return trees.front().first[0];
}

// In the way of Hillis and Steele, with two barriers in a round or with two halves of an array.
Node scan(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Node me = author.me();
  const std::size_t size = author.group_size();
  const std::string combiner = draw_combiner(author, value.type);
  const bool alternates = author.chance(40);
  const Array shared = author.array("sums", value.type, alternates ? 2 * size : size, Space::kLocal);
  const Node side = alternates ? author.let("side", literal(me.type, 0)) : Node();
  const auto at = [&](const Node& index) { return shared[alternates ? side + index : index]; };
  author.assign(at(me), value);
  author.barrier();
  each_power(author, counter_size(author), size, true, [&](const Node& gap) {
    const Node sum = author.let("sum", at(me));
    if (author.chance(70)) {
      author.when(me >= gap, [&] { combine_into(author, sum, combiner, at(me - gap)); });
    } else {
      author.assign(sum, choice(me >= gap, call(combiner, sum, {at(me - gap)}), sum));
    }
    alternates ? author.assign(side, literal(me.type, size) - side) : author.barrier();
    author.assign(at(me), sum);
    author.barrier();
  });
  return author.chance(50) ? at(me) : choice(me > 0, at(me - 1), 0);
}

Node butterfly(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Type type = value.type;
  const std::size_t items = author.launch().items();
  const Node me = author.me();
  const Array in = author.input("in", type, 2 * items);
  Node p = author.let("top", value);
  const Node q = author.let("bottom", in[author.my_place()]);
  const Node w = author.let("twiddle", in[author.my_place() + items]);
  const int spelling = author.pick({0, 0, 1, 1, 2});
  const auto turn = [&] {
    const auto [sum, difference] = cross(author, spelling, p, q, w);
    const Node kept = author.let("sum", sum);
    author.assign(q, difference);
    author.assign(p, kept);
  };
  const std::size_t size = author.group_size();
  const Array shared = author.array("swap", type, size, Space::kLocal);
  const auto pass_on = [&](const Node& gap) {
    author.assign(shared[me], q);
    author.barrier();
    author.assign(q, shared[std::has_single_bit(size) ? me ^ gap : (me + gap) % size]);
    author.barrier();
  };
  if (author.chance(30)) {
    const std::size_t end = std::min<std::size_t>(size, author.pick({4, 8}));
    each_power(author, author.number("n", me.type, end), end, author.chance(50), [&](const Node& gap) {
      turn();
      pass_on(gap);
    });
  } else {
    for (std::size_t rounds = author.between(1, 2); rounds > 0; --rounds) {
      turn();
      size == 1 || author.chance(65) ? author.barrier() : pass_on(literal(me.type, 1));
    }
  }
  turn();
  if (author.chance(50)) {
    author.publish(q);
    return p;
  }
  const Array out = author.output("spectrum", type, 2 * items);
  author.assign(out[author.my_place()], p);
  author.assign(out[author.my_place() + items], q);
  return p;
}

// Batcher's bitonic network, or odd-even transposition. Neither needs to end sorted.
Node sorting_network(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Node me = author.me();
  const std::size_t size = author.group_size();
  const Array keys = share(author, "keys", value);
  author.barrier();
  const auto order = [&](const Node& takes_part, const Node& partner, const Node& is_upward) {
    author.when(takes_part && (partner < author.size_of_group(me.type)), [&] {
      const Node low = author.let("low", keys[me]);
      const Node high = author.let("high", keys[partner]);
      if (author.chance(50)) {
        author.assign(keys[me], choice(is_upward, call("min", low, {high}), call("max", low, {high})));
        author.assign(keys[partner], choice(is_upward, call("max", low, {high}), call("min", low, {high})));
        return;
      }
      author.when(equal(low > high, is_upward), [&] {
        author.assign(keys[me], high);
        author.assign(keys[partner], low);
      });
    });
    author.barrier();
  };
  if (author.chance(35)) {
    const Node rounds = author.number("n", me.type, author.between(2, 9));
    author.count("pass", literal(me.type, 0), rounds, 1,
                 [&](const Node& round) { order(equal(me & 1, round & 1), me + 1, literal(kInt, 1)); });
    return keys[me];
  }
  const Node end = author.number("n", me.type, std::min<std::size_t>(size, 32));
  author.loop("span",
              {literal(me.type, 2), [&](const Node& span) { return call("<=", span, {end}); }, "<<",
               literal(me.type, 1)},
              [&](const Node& span) {
                author.loop("gap",
                            {span >> 1, [](const Node& gap) { return gap > 0; }, ">>", literal(me.type, 1)},
                            [&](const Node& gap) {
                              const Node partner = author.let("partner", me ^ gap);
                              order(partner > me, partner, equal(me & span, 0));
                            });
              });
  return keys[me];
}

}  // namespace clproof::kernels
