// Idioms in which a group works on a tile of local memory.

#include <algorithm>

#include "families/idioms.hpp"

namespace clproof::kernels {
namespace {

// A group as rows of its first dimension.
struct Grid {
  explicit Grid(Author& author)
      : columns(author.launch().group[0]),
        rows(author.group_size() / columns),
        column(author.let("column", convert(query(author.program(), "get_local_id", 0), kInt))),
        row(author.let("row",
                       convert(author.launch().dimensions == 2 ? query(author.program(), "get_local_id", 1)
                                                               : author.me() / columns,
                               kInt))) {}

  std::size_t columns;
  std::size_t rows;
  Node column;
  Node row;
};

// A loop with constant ends, or its turns written out.
void each_of(Author& author, int first, int end, const Author::BodyOf& body) {
  if (end - first > 3 || author.chance(70)) return author.count("k", literal(kInt, first), end, 1, body);
  for (int k = first; k < end; ++k) body(literal(kInt, k));
}

}  // namespace

Node stencil(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Grid grid(author);
  const int radius = author.pick({1, 1, 2});
  const Array weights = author.input("weights", value.type, 2 * radius + 1);
  const Array tile = author.array("tile", value.type, author.group_size(), Space::kLocal);
  Node center = author.let("center", value);
  const int edges = author.pick({0, 1, 2});
  const auto tap = [&](const Node& sum, const Node& k, bool is_vertical) {
    const std::size_t length = is_vertical ? grid.rows : grid.columns;
    const Node at = author.let("at", (is_vertical ? grid.row : grid.column) + k);
    const auto add = [&](const Node& place) {
      const Node index = is_vertical ? place * grid.columns + grid.column : grid.row * grid.columns + place;
      author.assign(sum, weights[k + radius] * tile[index], "+");
    };
    if (edges == 0) return add(call("clamp", at, {0, length - 1}));
    if (edges == 1) return add((at + 2 * length) % length);
    author.when((at >= 0) && (at < length), [&] { add(at); });
  };
  const auto sweep = [&](const Node& /*time*/) {
    author.assign(tile[author.me()], center);
    author.barrier();
    const Node sum = author.let("sum", literal(value.type, 0));
    each_of(author, -radius, radius + 1, [&](const Node& k) {
      tap(sum, k, false);
      if (grid.rows > 1) tap(sum, k, true);
    });
    author.assign(center, sum);
    author.barrier();
  };
  author.chance(50) ? sweep({})
                    : author.count("time", literal(kInt, 0), author.number("steps", kInt, 2), 1, sweep);
  return center;
}

Node tiled_product(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Type type = value.type;
  const Grid grid(author);
  const std::size_t depth = std::min({grid.columns, grid.rows, std::size_t{8}});
  const std::size_t inner = author.between(depth + 1, 3 * depth + 1);
  const std::size_t pitch = depth + author.between(0, 1);
  const Array a = author.input("a", type, author.launch().group_count() * grid.rows * inner);
  const Array b = author.input("b", type, inner * grid.columns);
  const Array a_tile = author.array("a_tile", type, grid.rows * pitch, Space::kLocal);
  const Array b_tile = author.array("b_tile", type, depth * grid.columns, Space::kLocal);
  const Node n = author.number("n", kInt, inner);
  const Node a_row = author.let("a_row", (grid.row + author.my_group() * grid.rows) * n);
  Node sum = author.let("sum", value);
  const auto if_within = [&](const Node& index, std::size_t length, const Author::Body& body) {
    length == depth ? body() : author.when(index < depth, body);
  };
  author.count("base", literal(kInt, 0), n, depth, [&](const Node& base) {
    if_within(grid.column, grid.columns, [&] {
      author.assign(a_tile[grid.row * pitch + grid.column],
                    choice(base + grid.column < n, a[a_row + base + grid.column], 0));
    });
    if_within(grid.row, grid.rows, [&] {
      author.assign(b_tile[grid.row * grid.columns + grid.column],
                    choice(base + grid.row < n, b[(base + grid.row) * grid.columns + grid.column], 0));
    });
    author.barrier();
    const bool fuses = type.is_real() && author.chance(40);
    each_of(author, 0, static_cast<int>(depth), [&](const Node& k) {
      const Node left = a_tile[grid.row * pitch + k];
      const Node right = b_tile[k * grid.columns + grid.column];
      fuses ? author.assign(sum, call("fma", left, {right, sum})) : author.assign(sum, left * right, "+");
    });
    author.barrier();
  });
  return sum;
}

Node histogram(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const std::size_t count = author.pick<std::size_t>({3, 8, 16, 50});
  const Array bins = author.array("bins", kUint, count, Space::kLocal);
  const auto each_bin = [&](const Author::BodyOf& body) {
    if (count <= author.group_size() && author.chance(50))
      return author.when(author.me() < count, [&] { body(author.me()); });
    author.count("bin", author.me(), count, author.size_of_group(kUint), body);
  };
  const auto add = [&](const Array& array, const Node& index, const Node& amount) {
    const bool is_one = amount.kind == Kind::kLiteral && author.chance(70);
    author.add({Kind::kAtomic, {}, is_one ? "atomic_inc" : "atomic_add", {array.address(index), amount}});
  };
  each_bin([&](const Node& bin) { author.assign(bins[bin], 0); });
  author.barrier();
  const Array samples = author.input("samples", author.pick({kUchar, kUshort, kUint}),
                                     author.between(2, 4 * author.group_size()), Fill::kWild);
  const Node mine = author.let("key", expressions.adapt(value, kUint) % count);
  add(bins, mine, literal(kUint, 1));
  const Node end = author.number("n", author.me().type, samples.length);
  author.count("j", author.me(), end, author.size_of_group(kUint), [&](const Node& j) {
    const Node sample = author.let("sample", convert(samples[j], kUint));
    const Node bin = author.chance(50) ? sample % count : call("min", sample >> 3, {count - 1});
    add(bins, bin, author.chance(70) ? literal(kUint, 1) : sample & 7);
  });
  author.barrier();
  const Array totals = author.output("totals", kUint, count, Fill::kZero);
  each_bin([&](const Node& bin) {
    author.chance(50) ? add(totals, bin, bins[bin])
                      : author.when(bins[bin] > 0, [&] { add(totals, bin, bins[bin]); });
  });
  return bins[mine];
}

}  // namespace clproof::kernels
