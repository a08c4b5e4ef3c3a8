// An error is the sum of a smooth part, from the approximation and from where the result lies in its binade,
// and of rounding noise. So the worst lies in a narrow region where the smooth part peaks, and only many
// tries there meet it. Gladman, Innocente, Mather, Ozaki and Zimmermann ("Accuracy of Mathematical Functions
// in Single, Double, Double Extended, and Quadruple Precision") halve intervals and keep the most promising.
// Here the leads stand for the regions, whose widths are unknown, so steps are of every size. The first
// quarter of the rounds also draws from the leads' whole binades, and each round keeps fewer leads.

#include "inputs/search.hpp"

#include <algorithm>
#include <cmath>

#include "judge/vector_loops.hpp"
#include "model/function.hpp"

namespace clproof::builtins {
namespace {

constexpr double kFewestLeads = 4;

// SplitMix64, of Steele, Lea and Flood (2014). Drawing every word from Random would take longer than judging
// the point.
class Words {
 public:
  explicit Words(Random& random) : state_(random.bits64()) {}

  Bits next() {
    Bits word = state_ += 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
  }

 private:
  Bits state_;
};

// How one operand moves from its lead: by fewer than 2^step_bits places, and then to random `drawn_bits`.
struct Move {
  int step_bits = 0;
  Bits drawn_bits = 0;
};

Move draw_move(Words& words, Type type, bool explores) {
  const Bits word = words.next();
  const auto below = [&](int field, int bound) {
    return static_cast<int>((word >> 16 * field & 0xFFFF) * bound >> 16);
  };
  if (!is_floating(type)) return {below(0, 3)};
  if (explores && below(0, 3) != 0) return {0, fraction_bits(type)};
  const int digits = facts_of(type).precision - 1;
  // Steps of a few places soon run out of new points.
  return {digits - below(1, below(2, 2) == 0 ? digits : digits / 2)};
}

CLPROOF_WIDEST_VECTORS void make_moves(Words& words, Move move, const Bits* __restrict centres,
                                       std::span<Bits> moved) {
  Words own = words;
  const Bits step_mask = low_bits(move.step_bits);
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Bits word = own.next();
    const Bits down = 0 - (word >> 63);
    const Bits steps = ((word & step_mask) ^ down) - down;
    moved[i] = ((centres[i] + steps) & ~move.drawn_bits) | (word & move.drawn_bits);
  }
  words = own;
}

}  // namespace

SearchRound::SearchRound(Leads& leads, std::vector<Type> types, int round, int rounds)
    : types_(std::move(types)), explores_(round < rounds / 4) {
  const auto count = static_cast<std::size_t>(
      Leads::kKept * std::pow(kFewestLeads / Leads::kKept, static_cast<double>(round) / rounds));
  const std::vector<Leads::Lead> best = leads.best(count);
  leads_ = best.size();
  if (leads_ == count) lead_threshold_ = std::nextafter(best.back().share, 0.0F);
  centres_.resize(types_.size());
  for (std::size_t k = 0; k < types_.size() && leads_ != 0; ++k) {
    for (std::size_t i = 0; i < leads_ + kGranulePoints; ++i)
      centres_[k].push_back(best[i % leads_].operands.at(k));
  }
}

// The points of a granule have different leads but the same kind of move, so the loop over them has no
// branch.
void SearchRound::fill(Random& random, std::uint64_t first, std::size_t count, const Table& table) const {
  for (std::size_t start = 0; start < count; start += kGranulePoints) {
    Words words(random);
    const std::size_t points = std::min(kGranulePoints, count - start);
    const std::size_t lead = (first + start) % leads_;
    // Often one operand alone, since the error may peak along a curve.
    const std::size_t alone = words.next() % (2 * types_.size());
    std::size_t k = 0;
    for (const Column column : table.columns) {
      for (std::size_t lane = 0; lane < column.lanes; ++lane, ++k) {
        const Move move =
            alone < types_.size() && alone != k ? Move{} : draw_move(words, column.type, explores_);
        std::array<Bits, kGranulePoints> moved;
        make_moves(words, move, &centres_[k][lead], std::span(moved).first(points));
        with_lane_word(column.type, [&](auto word) {
          for (std::size_t i = 0; i < points; ++i)
            store_word(column.data, (start + i) * column.lanes + lane, static_cast<decltype(word)>(moved[i]));
        });
      }
    }
  }
}

}  // namespace clproof::builtins
