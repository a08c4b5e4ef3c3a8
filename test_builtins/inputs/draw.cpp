#include "inputs/draw.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clproof::builtins {
namespace {

// Not quite uniform, which does not matter here, and several times faster than Random::below.
int below(Random& random, int bound) {
  return static_cast<int>(Bits{random.bits32()} * static_cast<Bits>(bound) >> 32);
}

Bits any_bits(Random& random, Type type) {
  return (bytes_of(type) == 8 ? random.bits64() : random.bits32()) & all_bits(type);
}

std::vector<Real> edges_of(Type type) {
  const TypeFacts& facts = facts_of(type);
  if (!is_floating(type)) {
    const Real highest = decode(type, highest_bits(type));
    std::vector<Real> edges{
        1, highest, highest + 1, 2, 3, highest - 1, static_cast<Real>(facts.bits), highest / 2};
    for (const int exponent : {7, 8, 11, 15, 16, 23, 24, 31, 32, 53, 63})
      edges.push_back(std::ldexp(1.0L, exponent));
    return edges;
  }
  const Real largest = largest_finite(type);
  const Real least = smallest_normal(type);
  const Real all_whole = std::ldexp(1.0L, facts.precision - 1);
  return {1,
          largest,
          decode(type, 1),
          0.5,
          2,
          3,
          least,
          1.5,
          2.5,
          0.25,
          0.75,
          4,
          10,
          all_whole,
          all_whole + 1,
          all_whole - 0.5L,
          2 * all_whole,
          1 / all_whole,
          largest / 2,
          std::sqrt(largest),
          std::sqrt(least),
          1 / largest,
          std::numbers::sqrt2_v<Real>,
          std::numbers::sqrt2_v<Real> / 2,
          0x1p31,
          0x1p32,
          0x1p63,
          0x1p64};
}

Bits with_exponent(Type type, Bits bits, int exponent) {
  const TypeFacts& facts = facts_of(type);
  const auto biased = static_cast<Bits>(std::clamp(exponent + facts.max_exponent, 0, 2 * facts.max_exponent));
  return (bits & ~infinity_bits(type)) | biased << (facts.precision - 1);
}

// The lowest bits, up to `most` of them, become all zeros or all ones.
Bits with_uniform_tail(Random& random, Bits bits, int most) {
  const Bits tail = low_bits(below(random, most + 1));
  return (bits & 1) != 0 ? bits | tail : bits & ~tail;
}

Bits draw_floating(Random& random, Type type) {
  const TypeFacts& facts = facts_of(type);
  const Bits bits = any_bits(random, type);
  const int precision = facts.precision;
  switch (below(random, 8)) {
    case 0:
    case 1:
      return with_exponent(type, bits, below(random, 12) - 4);
    case 2:
      return with_exponent(type, bits, below(random, 2 * precision + 16) - precision - 2);
    case 3: {
      // A multiple of 1/4, or its neighbour.
      const int exponent = below(random, 1 + below(random, precision + 1));
      const Bits multiple =
          with_exponent(type, bits, exponent) & ~low_bits(std::max(precision - 3 - exponent, 0));
      return neighbour(type, multiple, (below(random, 7) - 3) / 2);
    }
    case 4:
      return with_uniform_tail(random, with_exponent(type, bits, below(random, 64) - 32), precision - 1);
    case 5: {
      // The subnormals of every length, and the ends of the normal range.
      const Bits subnormal =
          (bits & top_bit(type)) | (bits & fraction_bits(type)) >> below(random, precision - 1);
      const int inward = below(random, 4);
      const int end = below(random, 2) == 0 ? facts.min_exponent() + inward : facts.max_exponent - inward;
      return below(random, 2) == 0 ? subnormal : with_exponent(type, bits, end);
    }
    default:
      return bits;
  }
}

Bits draw_integer(Random& random, Type type) {
  const int width = facts_of(type).bits;
  const Bits bits = any_bits(random, type);
  const Bits flip = (bits & 2) != 0 && facts_of(type).is_signed ? all_bits(type) : 0;
  switch (below(random, 6)) {
    case 0:
      return static_cast<Bits>(below(random, 66)) ^ flip;
    case 1:
    case 2:
      return bits >> below(random, width) ^ flip;
    case 3:
      return with_uniform_tail(random, bits >> below(random, width), width - 1) ^ flip;
    default:
      return bits;
  }
}

}  // namespace

std::vector<Bits> special_values(Type type) {
  if (!is_floating(type)) return {0};
  const Bits infinity = infinity_bits(type);
  const Bits quiet = infinity | (fraction_bits(type) + 1) / 2;
  const Bits sign = top_bit(type);
  return {0, sign, infinity, sign | infinity, quiet, sign | quiet, sign - 1, infinity + 1};
}

std::vector<Bits> notable_values(Type type, const std::vector<Real>& places) {
  std::vector<Bits> values;
  const auto add = [&](Bits bits) {
    if (bits != 0 && !is_special(type, bits) && std::ranges::find(values, bits) == values.end())
      values.push_back(bits);
  };
  for (const auto& list : {edges_of(type), places}) {
    for (const Real value : list) {
      add(encode(type, value));
      add(encode(type, -value));
    }
  }
  const std::size_t centres = values.size();
  for (const int step : {1, -1, 2, -2}) {
    for (std::size_t i = 0; i < centres; ++i) add(neighbour(type, values[i], step));
  }
  return values;
}

Bits draw_near(Random& random, Type type, Bits bits, int most_bits) {
  const Bits word = random.bits64();
  const auto steps = static_cast<std::int64_t>(word & low_bits(below(random, most_bits + 1)));
  return neighbour(type, bits, word >> 63 != 0 ? -steps : steps);
}

Bits draw_value(Random& random, Type type, std::span<const Bits> notable) {
  if (!notable.empty() && below(random, 6) == 0) {
    const int reach = is_floating(type) ? facts_of(type).precision - 3 : facts_of(type).bits / 4;
    return draw_near(random, type, notable[below(random, static_cast<int>(notable.size()))], reach);
  }
  return is_floating(type) ? draw_floating(random, type) : draw_integer(random, type);
}

}  // namespace clproof::builtins
