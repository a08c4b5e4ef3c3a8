#include "catalog/steering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "cases/random.hpp"
#include "inputs/draw.hpp"

namespace clproof::builtins::steering {
namespace {

constexpr Real kPi = std::numbers::pi_v<Real>;

Bits close_to(Random& random, Type type, Real value) {
  return neighbour(type, encode(type, value), static_cast<std::int64_t>(random.below(5)) - 2);
}

// From the smallest subnormal to a little beyond the largest number.
double exponent_in_range(Random& random, Type type) {
  const TypeFacts& facts = facts_of(type);
  return random.signed_unit<double>() * (facts.max_exponent + facts.precision / 2.0 + 2) -
         facts.precision / 2.0;
}

Real power_in_range(Random& random, Type type, Bits base) {
  return exponent_in_range(random, type) / std::log2(std::fabs(static_cast<double>(decode(type, base))));
}

void order(Type type, Bits& low, Bits& high) {
  if (to_rank(type, high) < to_rank(type, low)) std::swap(low, high);
}

}  // namespace

std::vector<Real> edges_of(Real (*inverse)(Real)) {
  std::vector<Real> places;
  for (const Type type : kFloatingTypes) {
    for (const Real edge :
         {largest_finite(type), smallest_normal(type), decode(type, 1), decode(type, 1) / 2}) {
      places.push_back(inverse(edge));
    }
  }
  return places;
}

std::vector<Real> trigonometric_places() {
  std::vector<Real> places{16367173 * 0x1p72L, 6381956970095103 * 0x1p797L, 0x1p16L, 1e22L};
  for (int k = 1; k <= 8; ++k) places.push_back(k * kPi / 4);
  return places;
}

void to_quarter_turn(Random& random, Type type, Bits* x) {
  const Bits turns = random.bits32();
  const Real angle = static_cast<Real>(turns >> random.below(32)) * kPi / 2;
  x[0] = close_to(random, type, (x[0] & top_bit(type)) != 0 ? -angle : angle);
}

void to_power_in_range(Random& random, Type type, Bits* x) {
  const Real power = power_in_range(random, type, x[0]);
  const bool is_whole = random.below(3) == 0;
  if (!is_whole) x[0] &= ~top_bit(type);
  x[1] = encode(type, is_whole ? std::rint(power) : power);
}

void to_whole_power_in_range(Random& random, Type type, Bits* x) {
  x[1] = encode(Type::kInt, power_in_range(random, type, x[0]));
}

void to_scale_in_range(Random& random, Type type, Bits* x) {
  x[1] = encode(Type::kInt, exponent_in_range(random, type) - std::logb(decode(type, x[0])));
}

void to_cancelling_addend(Random& random, Type type, Bits* x) {
  const Real product = decode(type, x[0]) * decode(type, x[1]);
  // The addend cancels the product, or is so small that it only breaks a tie.
  const int shift = random.below(2) == 0 ? 0 : static_cast<int>(random.below(3 * facts_of(type).precision));
  x[2] = close_to(random, type, std::ldexp(-product, -shift));
}

void to_half_multiple(Random& random, Type type, Bits* x) {
  x[0] = close_to(random, type, decode(type, x[1]) * (static_cast<Real>(random.below(1200)) - 600) / 2);
}

void to_ordered_bounds(Random& /*random*/, Type type, Bits* x) {
  order(type, x[1], x[2]);
}

void to_small_blend(Random& random, Type type, Bits* x) {
  const double scale = std::ldexp(1.0, static_cast<int>(random.below(9)));
  for (const int k : {0, 1}) x[k] = encode(type, scale * random.signed_unit<double>());
  x[2] = encode(type, std::fabs(random.signed_unit<double>()));
}

void to_between_edges(Random& random, Type type, Bits* x) {
  order(type, x[0], x[1]);
  const Real low = decode(type, x[0]);
  x[2] = encode(type, low + (decode(type, x[1]) - low) * (0.5 + 0.6 * random.signed_unit<double>()));
}

Steer to_ties_of(Type destination) {
  return [destination](Random& random, Type type, Bits* x) {
    // Either a value of the destination, or the one that the drawn operand rounds to.
    const Bits value =
        random.below(2) == 0 ? draw_value(random, destination, {}) : encode(destination, decode(type, x[0]));
    const Bits other = neighbour(destination, value, random.below(4) == 0 ? 0 : 1);
    x[0] = close_to(random, type, (decode(destination, value) + decode(destination, other)) / 2);
  };
}

}  // namespace clproof::builtins::steering
