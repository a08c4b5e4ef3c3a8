#include "inputs/stages.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "inputs/draw.hpp"
#include "inputs/search.hpp"
#include "judge/screen.hpp"

namespace clproof::builtins {
namespace {

// Makes the point with an index.
using MakePoint = std::function<void(Random&, std::uint64_t index, Bits* lanes)>;

Bits draw_rank(Random& random, RankRange range) {
  return range.last - range.first == ~Bits{0} ? random.bits64() : random.between(range.first, range.last);
}

std::uint64_t product_of_sizes(const std::vector<std::vector<Bits>>& lists, std::size_t most_each) {
  double product = 1;
  for (const auto& list : lists) product *= static_cast<double>(std::min(list.size(), most_each));
  return static_cast<std::uint64_t>(std::min(product, 0x1p62));
}

}  // namespace

// What the stages of one operation share.
class Inputs::Source : public std::enable_shared_from_this<Source> {
 public:
  Source(const Operation& of, const Conditions& conditions, RankRange first_range)
      : operation(of), kind(conditions.kind), types(lane_types(of.operands)), range(first_range) {
    for (const Type type : types) {
      const bool repeats = !notable.empty() && type == types[notable.size() - 1];
      notable.push_back(repeats ? notable.back() : notable_values(type, of.hints.places));
      special.push_back(special_values(type));
    }
    // Half storage works whatever the device says of half arithmetic.
    const bool computes = types[0] != Type::kHalf || conditions.device.has_half();
    finite_only = is_floating(types[0]) &&
                  (conditions.liberties.assumes_finite || (computes && conditions.is_finite_only(types[0])));
    is_confined = range.first != 0 || range.last != all_bits(types[0]);
    if (const std::optional<Real> end = of.hints.domain_end) {
      const RankRange both{std::max(range.first, to_rank(types[0], encode(types[0], -*end))),
                           std::min(range.last, to_rank(types[0], encode(types[0], *end)))};
      if (both.first <= both.last) domain = both;
    }
    if (kind == Kind::kSanity) oracle_ = of.make_oracle(of, conditions);
    has_ties = std::ranges::any_of(of.operands,
                                   [](const Port& port) { return port.is_scalar || !port.literals.empty(); });
  }

  Stage stage(std::string name, std::uint64_t points, MakePoint make) const {
    const auto fill = [self = shared_from_this(), make = std::move(make)](
                          Random& random, std::uint64_t first, std::size_t count, const Table& table) {
      Lanes lanes{};
      for (std::size_t i = 0; i < count; ++i) {
        make(random, first + i, lanes.data());
        self->admit(random, lanes.data());
        table.write(i, lanes.data());
      }
      if (self->has_ties) self->tie(table, count);
    };
    return {std::move(name), points, fill};
  }

  // Moves a point to where the case may try it.
  void admit(Random& random, Bits* lanes) const {
    if (is_confined || finite_only) confine(random, lanes);
    keep_in_domain(random, lanes[0]);
  }

  void draw(Random& random, Bits* lanes) const {
    if (kind == Kind::kSanity) return draw_harmless(random, lanes);
    for (std::size_t k = 0; k < types.size(); ++k) lanes[k] = draw_lane(random, lanes, k);
    if (operation.hints.steer && random.bits32() % 2 == 0) operation.hints.steer(random, types[0], lanes);
    if (kind != Kind::kSpecial) return;
    for (std::size_t k = 0; k < types.size(); ++k) {
      if (random.bits32() % (types.size() + 1) == 0) lanes[k] = draw_special(random, k);
    }
  }

  // One value from each of `points` equal parts of a range of the first operand.
  Stage evenly(std::string name, RankRange over, std::uint64_t points) const {
    const Bits span = over.last - over.first;
    if (span < points) points = span + 1;
    const Bits stride = span / points + 1;
    return stage(std::move(name), span / stride + 1,
                 [=, this](Random& random, std::uint64_t index, Bits* lanes) {
                   for (std::size_t k = 1; k < types.size(); ++k)
                     lanes[k] = draw_value(random, types[k], notable[k]);
                   const Bits offset =
                       (stride >> 32 == 0 ? Bits{random.bits32()} * stride >> 32 : random.bits64() % stride);
                   lanes[0] = from_rank(types[0], over.first + std::min(index * stride + offset, span));
                 });
  }

  // The first operand changes slowest.
  Stage exhaustive(std::uint64_t points) const {
    Stage all = stage("all", points, [this](Random& /*random*/, std::uint64_t index, Bits* lanes) {
      for (std::size_t k = types.size() - 1; k > 0; --k) {
        lanes[k] = index & all_bits(types[k]);
        index >>= facts_of(types[k]).bits;
      }
      lanes[0] = from_rank(types[0], range.first + index);
    });
    all.is_exhaustive = true;
    all.is_ordered = types.size() == 1 && !finite_only && !domain;
    if (all.is_ordered) {
      all.fill = [start = range.first](Random& /*random*/, std::uint64_t first, std::size_t count,
                                       const Table& table) {
        fill_with_ranks(table.columns[0], start + first, count);
      };
    }
    return all;
  }

  // Gives scalar and literal operands the values that the kernel will use.
  void tie(const Table& table, std::size_t count) const {
    for (std::size_t k = 0; k < operation.operands.size(); ++k) {
      const Port& port = operation.operands[k];
      const Column& column = table.columns[k];
      for (std::size_t i = 0; i < count; ++i) {
        if (port.is_scalar) column.set(i, column.get(i - i % kGranulePoints));
        if (!port.literals.empty()) column.set(i, port.literals[i % port.literals.size()]);
      }
    }
  }

  const Operation& operation;
  const Kind kind;
  const std::vector<Type> types;
  const RankRange range;
  std::vector<std::vector<Bits>> notable;  // for each lane
  std::vector<std::vector<Bits>> special;
  std::optional<RankRange> domain;  // of the first operand, within the range
  bool finite_only = false;
  bool is_confined = false;
  bool has_ties = false;  // some operand is a scalar or a literal

 private:
  Bits draw_lane(Random& random, const Bits* lanes, std::size_t k) const {
    const Type type = types[k];
    const std::uint32_t choice = k > 0 && type == types[k - 1] ? random.bits32() % 16 : 16;
    if (choice >= 4) return draw_value(random, type, notable[k]);
    // Equal, opposite or close operands cancel, tie and compare alike.
    const int reach = is_floating(type) ? facts_of(type).precision + 2 : facts_of(type).bits / 2;
    return draw_near(random, type, lanes[k - 1] ^ (choice % 2 == 0 ? 0 : top_bit(type)), reach);
  }

  Bits draw_special(Random& random, std::size_t k) const {
    const Bits bits = random.pick(special[k]);
    return is_nan(types[k], bits) ? bits | (random.bits64() & fraction_bits(types[k])) : bits;
  }

  // Of both signs and of every binade, and now and then whole or zero.
  void draw_harmless(Random& random, Bits* lanes) const {
    const double end = std::min(operation.hints.harmless_end, types[0] == Type::kHalf ? 16 : HUGE_VAL);
    const double highest = std::log2(end);
    const double lowest = std::min(-highest, -6.0);
    Lanes point{};
    do {
      for (std::size_t k = 0; k < types.size(); ++k) {
        const double sign = random.below(2) == 0 ? 1 : -1;
        // Half of the values are of everyday size.
        const double from = random.below(2) == 0 ? lowest : -2;
        const double to = from == lowest ? highest : std::min(highest, 4.0);
        const double size = std::exp2(std::lerp(from, to, std::fabs(random.signed_unit<double>())));
        const bool is_whole = !is_floating(types[k]) || (size >= 1 && random.below(4) == 0);
        const double nonzero = is_whole ? std::clamp(std::floor(size), 1.0, 16.0) : size;
        point[k] = encode(types[k], sign * (random.below(16) == 0 ? 0 : nonzero));
      }
    } while (!oracle_->is_harmless(point));
    std::copy_n(point.begin(), types.size(), lanes);
  }

  void confine(Random& random, Bits* lanes) const {
    for (std::size_t k = 0; k < types.size(); ++k) {
      const Type type = types[k];
      // Relaxed math may assume finite values, so no lane gets an infinity or a NaN.
      const bool is_finite = !is_floating(type) || (lanes[k] & infinity_bits(type)) != infinity_bits(type);
      if (finite_only && !is_finite) lanes[k] ^= top_bit(type) / 2;
      const Bits rank = to_rank(type, lanes[k]);
      if (k < operation.operands[0].lanes && (rank < range.first || rank > range.last)) {
        lanes[k] = from_rank(type, draw_rank(random, range));
      }
    }
  }

  void keep_in_domain(Random& random, Bits& first) const {
    // Infinities and NaNs have prescribed results whatever the domain.
    if (!domain || (kind == Kind::kSpecial && is_special(types[0], first))) return;
    const Bits rank = to_rank(types[0], first);
    if (rank < domain->first || rank > domain->last) first = from_rank(types[0], draw_rank(random, *domain));
  }

  std::unique_ptr<const Oracle> oracle_;  // of a sanity case
};

int input_bits(const Operation& operation) {
  int bits = 0;
  for (const Type type : lane_types(operation.operands)) bits += facts_of(type).bits;
  return bits;
}

Inputs::Inputs(const Operation& operation, const Conditions& conditions, RankRange range)
    : source_(std::make_shared<Source>(operation, conditions, range)) {}

Stage Inputs::listed(std::uint64_t most_points) const {
  const Source& source = *source_;
  std::vector<std::vector<Bits>> lists;
  std::size_t most_each = 0;
  for (std::size_t k = 0; k < source.types.size(); ++k) {
    // A floating accuracy case would not judge its special values.
    const bool wants_special =
        source.kind == Kind::kSpecial || !is_floating(source.types[k]) || !source.operation.judges_by_kind;
    lists.push_back(wants_special ? source.special[k] : std::vector<Bits>());
    if (!wants_special && source.finite_only) lists[k] = {0, top_bit(source.types[k])};
    lists[k].insert(lists[k].end(), source.notable[k].begin(), source.notable[k].end());
    most_each = std::max(most_each, lists[k].size());
  }
  while (most_each > 1 && product_of_sizes(lists, most_each) > most_points) --most_each;
  const std::uint64_t combinations = product_of_sizes(lists, most_each);
  const auto& hinted = source.operation.hints.points;

  // A period that shares no factor with the widths brings each point to each lane in turn.
  std::uint64_t period = hinted.size() + combinations;
  while (std::gcd(period, kGranulePoints) != 1) ++period;
  const std::uint64_t points =
      most_points == 0 ? 0 : period * std::clamp<std::uint64_t>(most_points / period, 1, kWidths.back());
  return source.stage(
      "listed", points, [=, &source, &hinted](Random& /*random*/, std::uint64_t index, Bits* lanes) {
        index %= period;
        const bool is_hinted = index < hinted.size();
        std::uint64_t rest = index - hinted.size();
        for (std::size_t k = 0; k < lists.size(); ++k) {
          const std::size_t size = std::min(lists[k].size(), most_each);
          lanes[k] = is_hinted ? encode(source.types[k], hinted[index][k]) : lists[k][rest % size];
          rest /= size;
        }
      });
}

std::vector<Stage> Inputs::sweep(Budget budget) const {
  const Source& source = *source_;
  const Type first = source.types[0];
  const auto drawn = [&](std::uint64_t points) {
    return source.stage("drawn", points, [&source](Random& random, std::uint64_t, Bits* lanes) {
      source.draw(random, lanes);
    });
  };
  if (source.kind == Kind::kSanity || source.has_ties) return {drawn(budget.points)};

  const Real space = std::ldexp(static_cast<Real>(source.range.last - source.range.first) + 1,
                                input_bits(source.operation) - facts_of(first).bits);
  if (space <= static_cast<Real>(budget.exhaustive)) {
    // Neighbouring lanes of an enumeration are much alike, so a few drawn points mix them.
    return {source.exhaustive(static_cast<std::uint64_t>(space)),
            drawn(std::min<std::uint64_t>(budget.points / 8, 1 << 16))};
  }
  const bool is_sparse = source.kind == Kind::kSpecial && !source.operation.has_special_results;
  if (is_sparse || source.operation.operands[0].lanes > 1) return {drawn(budget.points)};

  const std::uint64_t eighth = budget.points / 8 + 1;
  const bool is_unary = source.types.size() == 1;
  // Integers are steered where most of their range overflows, and evenly spread ones would go unjudged.
  if (!is_floating(first) && source.operation.hints.steer)
    return {drawn(7 * eighth), source.evenly("even", source.range, eighth)};
  std::vector<Stage> stages{drawn(eighth * (is_unary ? 2 : 5)),
                            source.evenly("even", source.range, eighth * (is_unary ? 4 : 1))};
  if (!is_floating(first) || source.is_confined) {
    stages.push_back(source.evenly("even again", source.range, 2 * eighth));
    return stages;
  }
  // Most uses, and most branches of an implementation, lie at everyday sizes.
  const auto rank_of = [&](Real value) { return to_rank(first, encode(first, value)); };
  stages.push_back(source.evenly("positive", {rank_of(0x1p-8), rank_of(0x1p10)}, eighth));
  stages.push_back(source.evenly("negative", {rank_of(-0x1p10), rank_of(-0x1p-8)}, eighth));
  return stages;
}

Stage Inputs::search(Leads& leads, std::uint64_t points, int round, int rounds) const {
  const SearchRound search(leads, source_->types, round, rounds);
  const auto fill = [source = source_, search](Random& random, std::uint64_t first, std::size_t count,
                                               const Table& table) {
    search.fill(random, first, count, table);
    Lanes lanes{};
    for (std::size_t i = 0; i < count && (source->is_confined || source->finite_only || source->domain);
         ++i) {
      table.read(i, lanes.data());
      source->admit(random, lanes.data());
      table.write(i, lanes.data());
    }
    if (source->has_ties) source->tie(table, count);
  };
  return {.name = "search " + std::to_string(round),
          .points = search.has_leads() ? points : 0,
          .fill = fill,
          .lead_threshold = search.lead_threshold()};
}

}  // namespace clproof::builtins
