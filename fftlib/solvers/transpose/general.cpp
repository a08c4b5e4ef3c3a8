// The decomposition of Catanzaro, Keller and Garland (2014). For m rows and n columns, with c = gcd(m, n),
// a = m / c and b = n / c:
//   1. if c > 1, row i of column j gets the value of row (i + j / b) mod m;
//   2. column j of row i goes to column ((i + j / b) mod m + j m) mod n;
//   3. row i of column j gets the value of row (j + i n - i / a) mod m.
// The same steps undone in reverse order transpose n x m, so either side can be the length of the rows.

#include <algorithm>
#include <numeric>
#include <utility>

#include "solvers/catalog.hpp"
#include "solvers/transpose/routes.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

// Of `value` modulo `modulus`, which are coprime.
std::uint64_t modular_inverse(std::uint64_t value, std::uint64_t modulus) {
  const auto signed_modulus = static_cast<std::int64_t>(modulus);
  std::int64_t rest = signed_modulus;
  auto next_rest = static_cast<std::int64_t>(value % modulus);
  std::int64_t factor = 0;
  std::int64_t next_factor = 1;
  while (next_rest != 0) {
    const std::int64_t quotient = rest / next_rest;
    rest = std::exchange(next_rest, rest - quotient * next_rest);
    factor = std::exchange(next_factor, factor - quotient * next_factor);
  }
  return static_cast<std::uint64_t>((factor + signed_modulus) % signed_modulus);
}

// One way to do one of the three steps.
struct Way {
  Way(const char* way_name, Route passes) : name(way_name), route(std::move(passes)), cost(cost_of(route)) {}

  std::string label() const { return name; }

  const char* name;
  Route route;
  double cost;
};

class Decomposition {
 public:
  Decomposition(const Space& space, bool undone) : space_(space), undone_(undone) {
    if (undone) std::swap(space_.matrices.rows, space_.matrices.columns);
    m_ = space_.matrices.rows;
    n_ = space_.matrices.columns;
    c_ = std::gcd(m_, n_);
  }

  std::optional<Solution> solve(Choice& choice) const {
    Route route;
    const auto add = [&](const char* step, const std::vector<Way>& ways) {
      const std::optional<Way> way = choice.pick(step, ways);
      if (way) route.insert(route.end(), way->route.begin(), way->route.end());
      return way.has_value();
    };
    if ((c_ > 1 && !add("rotate", rotate_columns())) || !add("rows", shuffle_rows()) ||
        !add("columns", shuffle_columns()))
      return std::nullopt;
    if (undone_) std::ranges::reverse(route);
    return solution_of(space_, route);
  }

 private:
  std::vector<Way> staged(Shuffle shuffle) const {
    if (undone_) {
      const bool gives_source = shuffle.meaning == Shuffle::Map::kGivesSource;
      shuffle.meaning = gives_source ? Shuffle::Map::kGivesDestination : Shuffle::Map::kGivesSource;
    }
    std::vector<Way> ways{{"scratch", {shuffle_in_scratch(space_, shuffle)}}};
    if (const auto pass = shuffle_in_local_memory(space_, shuffle)) ways.emplace_back("local", Route{*pass});
    return ways;
  }

  std::vector<Way> rotate_columns() const {
    const auto amount = [b = n_ / c_](const Index& j) { return j / b; };
    std::vector<Way> ways =
        staged({Shuffle::Lines::kColumns, Shuffle::Map::kGivesSource,
                [amount, m = m_](const Index& j, const Index& i) { return (i + amount(j)) % m; }});
    if (const auto pass = skew_columns(space_, {c_ - 1, !undone_, amount}))
      ways.emplace_back("skew", Route{*pass});
    return ways;
  }

  std::vector<Way> shuffle_rows() const {
    return staged({Shuffle::Lines::kRows, Shuffle::Map::kGivesDestination,
                   [m = m_, n = n_, c = c_](const Index& i, const Index& j) {
                     const Index row = c == 1 ? i : (i + j / (n / c)) % m;
                     return (row + j * (m % n)) % n;
                   }});
  }

  // Step 3 for column `shift`, and its inverse, on the host or in a kernel.
  auto row_source() const {
    return [m = m_, n = n_, c = c_](const auto& shift, const auto& i) {
      return (shift + m + i * (n % m) - i / (m / c)) % m;
    };
  }

  auto row_destination() const {
    const std::size_t a = m_ / c_;
    return [m = m_, c = c_, a, inverse = modular_inverse(n_ / c_, a)](const auto& shift, const auto& i) {
      const auto row = (i + m - shift % m) % m;
      const auto block = (m - row) % c;
      return block * a + (row + (c - 1)) / c * inverse % a;
    };
  }

  std::optional<TransposePass> move_chunks(std::size_t width) const {
    const auto in_chunks = [&](const auto& map) {
      const auto source = [map, width](const auto& strip, const auto& i) { return map(strip * width, i); };
      return permute_chunks(space_, {width, source, source});
    };
    return undone_ ? in_chunks(row_destination()) : in_chunks(row_source());
  }

  // Columns that are too long to stage side by side move in chunks. A chunk can only move as one, so a skew
  // first gives its columns what they differ by.
  std::vector<Way> shuffle_columns() const {
    std::vector<Way> ways = staged({Shuffle::Lines::kColumns, Shuffle::Map::kGivesSource, row_source()});
    // Chunks take two passes at best, and finding their cycles takes long.
    if (std::ranges::min(ways, {}, &Way::cost).cost <=
        2 * space_.cost_of_scattered(space_.figures().chunk_bytes / 2))
      return ways;
    for (std::size_t width = std::min({space_.figures().chunk_bytes / space_.element_bytes(), m_, n_});
         width > 1; width /= 2) {
      const auto skew =
          skew_columns(space_, {width - 1, !undone_, [width](const Index& j) { return j % width; }});
      if (!skew) continue;
      if (const auto move = move_chunks(width)) ways.emplace_back("chunks", Route{*skew, *move});
      break;  // narrower chunks would only have more cycles
    }
    return ways;
  }

  Space space_;
  bool undone_;
  std::size_t m_ = 1;
  std::size_t n_ = 1;
  std::size_t c_ = 1;
};

}  // namespace

Candidates list_general(const Target& target, const TransposeTask& task) {
  if (!is_plain_in_place(task)) return {};
  Candidates candidates;
  for (const bool undone : {false, true}) {
    candidates.push_back(
        {std::bind_front(&Decomposition::solve, Decomposition(space_for(target, task), undone)),
         {{"undone", undone ? "yes" : "no"}},
         kAnyShape});
  }
  return candidates;
}

}  // namespace clproof::fft
