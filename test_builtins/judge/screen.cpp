#include "judge/screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "judge/acceptance.hpp"
#include "judge/vector_loops.hpp"
#include "model/oracle.hpp"

namespace clproof::builtins {
namespace {

template <class Wide>
void decode_each(const Column& column, std::size_t lane, std::span<Wide> into) {
  for (std::size_t i = 0; i < into.size(); ++i) {
    into[i] = static_cast<Wide>(decode(column.type, column.get(i * column.lanes + lane)));
  }
}

template <class Wide>
CLPROOF_INLINE void flag_each(std::span<const Wide> values, Specials specials, Flag* __restrict flags) {
  const Wide below = specials.zeros ? 0 : -1;
  const Wide most =
      specials.infinities ? std::numeric_limits<Wide>::max() : std::numeric_limits<Wide>::infinity();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Wide size = std::fabs(values[i]);
    flags[i] = size > below && size <= most ? flags[i] : 1;
  }
}

using builtins::binade;

CLPROOF_INLINE Real binade(Real size) {
  const Real power = binade(static_cast<double>(size));
  return power > size ? power / 2 : power;
}

// Without a division, which would be the slowest step of the screen.
CLPROOF_INLINE double reciprocal_of_power(double power) {
  return std::bit_cast<double>(2 * std::bit_cast<Bits>(1.0) - std::bit_cast<Bits>(power));
}

CLPROOF_INLINE Real reciprocal_of_power(Real power) {
  return 1 / power;
}

template <class Wide>
CLPROOF_INLINE void weigh_each(Type type, std::span<Wide> exact, const double* __restrict per_ulp,
                               Wide* __restrict weights) {
  const auto least = static_cast<Wide>(smallest_normal(type));
  const Wide most = std::ldexp(Wide{1}, facts_of(type).max_exponent);
  const Wide ulps_per_binade = std::ldexp(Wide{1}, facts_of(type).precision - 1);
  for (std::size_t i = 0; i < exact.size(); ++i) {
    const Wide size = std::fabs(exact[i]);
    exact[i] = size >= 2 * most ? std::copysign(std::numeric_limits<Wide>::infinity(), exact[i]) : exact[i];
    // At a power of two itself the ulp is half of what this gives, but there a result is exact or a suspect.
    const Wide power = binade(size < most * Wide{1.5} ? size : most * Wide{1.5});
    weights[i] = reciprocal_of_power(power > least ? power : least) * ulps_per_binade * per_ulp[i];
  }
}

CLPROOF_WIDEST_VECTORS void widen_floats(const std::byte* floats, std::span<double> into) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = load_word<float>(floats, i);
}

CLPROOF_WIDEST_VECTORS void flag_doubles(std::span<const double> values, Specials specials, Flag* flags) {
  flag_each(values, specials, flags);
}

CLPROOF_WIDEST_VECTORS void weigh_doubles(Type type, std::span<double> exact, const double* per_ulp,
                                          double* weights) {
  weigh_each(type, exact, per_ulp, weights);
}

// NOLINTBEGIN(bugprone-narrowing-conversions): clang-tidy 14 takes the infinity kSuspect for a narrowing.
CLPROOF_INLINE double unless_other_zero(double got, double exact, double share) {
  const double signs = got == 0 ? std::copysign(1.0, got) * std::copysign(1.0, exact) : 1;
  return signs < 0 ? kSuspect : share;
}

// Without branches, so that it is vectorised. Each comparison is false for a NaN, which makes it a suspect.
template <bool HasSignedZeros>
CLPROOF_INLINE void raise_each(std::span<const double> got, const double* __restrict exact,
                               const double* __restrict weights, const Flag* __restrict judged, double most,
                               float* __restrict shares) {
  for (std::size_t i = 0; i < got.size(); ++i) {
    const double g = got[i];
    const double r = exact[i];
    double share = std::fabs(g - r) * weights[i];
    share = share <= most ? share : kSuspect;
    const double power = binade(std::fabs(r) * (1 + kPowerDoubtInDouble));
    const double off_power = std::fabs(g) != power ? kSuspect : share;
    share = std::fabs(r) * (1 - kPowerDoubtInDouble) < power ? off_power : share;
    share = g == r ? 0 : share;
    if constexpr (HasSignedZeros) share = unless_other_zero(g, r, share);
    const double if_nan = std::isnan(r) ? 0 : kSuspect;
    share = std::isnan(g) ? if_nan : share;
    // Some processors are very slow to round a number that underflows.
    const auto narrow = static_cast<float>(share < std::numeric_limits<float>::min() ? 0 : share);
    const float raised = narrow > shares[i] ? narrow : shares[i];
    shares[i] = judged[i] != 0 ? raised : shares[i];
  }
}

CLPROOF_WIDEST_VECTORS void raise_by_doubles(std::span<const double> got, const double* exact,
                                             const double* weights, const Flag* judged, ScreenRule rule,
                                             float* shares) {
  if (rule.signed_zeros) return raise_each<true>(got, exact, weights, judged, rule.most, shares);
  raise_each<false>(got, exact, weights, judged, rule.most, shares);
}

// Floats that are not negative order as their bits do, and an integer maximum is vectorised.
CLPROOF_WIDEST_VECTORS float largest_of(std::span<const float> shares) {
  std::int32_t largest = 0;
  for (const float share : shares) largest = std::max(largest, std::bit_cast<std::int32_t>(share));
  return std::bit_cast<float>(largest);
}

CLPROOF_WIDEST_VECTORS Flag toggle_and_count(std::span<Flag> flags, Flag toggle) {
  Flag count = 0;
  for (Flag& flag : flags) count += flag ^= toggle;
  return count;
}

CLPROOF_WIDEST_VECTORS bool columns_agree(std::span<const Table> tables, std::size_t column, std::size_t from,
                                          std::size_t to) {
  using Line = Bits __attribute__((vector_size(kCacheLine)));
  const std::byte* model = tables.front().columns[column].data;
  Line differences{};
  for (; from + sizeof(Line) <= to; from += sizeof(Line)) {
    Line expected;
    std::memcpy(&expected, model + from, sizeof(Line));
    for (const Table& table : tables.subspan(1)) {
      Line line;
      std::memcpy(&line, table.columns[column].data + from, sizeof(Line));
      differences |= line ^ expected;
    }
  }
  Bits any = 0;
  for (std::size_t k = 0; k < sizeof(Line) / sizeof(Bits); ++k) any |= differences[k];
  return any == 0 && std::ranges::all_of(tables, [&](const Table& table) {
           return std::memcmp(table.columns[column].data + from, model + from, to - from) == 0;
         });
}

CLPROOF_WIDEST_VECTORS void fill_with_float_ranks(std::byte* floats, std::uint32_t first,
                                                  std::uint32_t count) {
  for (std::size_t i = 0; i < count; ++i, ++first) {
    store_word(floats, i, first >= 0x80000000U ? first ^ 0x80000000U : ~first);
  }
}

}  // namespace

void widen(const Column& column, std::size_t lane, std::span<double> into) {
  if (column.type == Type::kFloat && column.lanes == 1) return widen_floats(column.data, into);
  if (column.type == Type::kDouble && column.lanes == 1) {
    std::memcpy(into.data(), column.data, into.size_bytes());
    return;
  }
  decode_each(column, lane, into);
}

void widen(const Column& column, std::size_t lane, std::span<Real> into) {
  decode_each(column, lane, into);
}

void flag_special(std::span<const double> values, Specials specials, Flag* flags) {
  flag_doubles(values, specials, flags);
}

void flag_special(std::span<const Real> values, Specials specials, Flag* flags) {
  flag_each(values, specials, flags);
}

void weigh_in_ulps(Type type, std::span<double> exact, const double* per_ulp, double* weights) {
  weigh_doubles(type, exact, per_ulp, weights);
}

void weigh_in_ulps(Type type, std::span<Real> exact, const double* per_ulp, Real* weights) {
  weigh_each(type, exact, per_ulp, weights);
}

void raise_shares(std::span<const double> got, const double* exact, const double* weights, const Flag* judged,
                  ScreenRule rule, float* shares) {
  raise_by_doubles(got, exact, weights, judged, rule, shares);
}

// Arithmetic on infinite and NaN long doubles is very slow, so this one branches around it.
void raise_shares(std::span<const Real> got, const Real* exact, const Real* weights, const Flag* judged,
                  ScreenRule rule, float* shares) {
  for (std::size_t i = 0; i < got.size(); ++i) {
    const Real g = got[i];
    const Real r = exact[i];
    if (judged[i] == 0 || (std::isnan(g) && std::isnan(r))) continue;
    if (g == 0 && rule.signed_zeros && std::signbit(g) != std::signbit(r)) {
      shares[i] = kSuspect;
    } else if (g != r) {
      const Real share = std::fabs(g - r) * weights[i];
      const bool is_clear = share <= rule.most && power_in_doubt(r, g) == 0;
      shares[i] = std::max(shares[i], is_clear ? static_cast<float>(share) : kSuspect);
    }
  }
}

// NOLINTEND(bugprone-narrowing-conversions)

std::size_t count_flags(std::span<Flag> flags, bool inverts) {
  return toggle_and_count(flags, inverts ? 1 : 0);
}

float largest_share(std::span<const float> shares) {
  return largest_of(shares);
}

bool all_agree(std::span<const Table> tables, std::size_t first, std::size_t count) {
  for (std::size_t column = 0; column < tables.front().columns.size(); ++column) {
    const std::size_t bytes = tables.front().columns[column].point_bytes();
    if (!columns_agree(tables, column, first * bytes, (first + count) * bytes)) return false;
  }
  return true;
}

void fill_with_ranks(const Column& column, Bits first_rank, std::size_t count) {
  if (column.type == Type::kFloat) {
    return fill_with_float_ranks(column.data, static_cast<std::uint32_t>(first_rank),
                                 static_cast<std::uint32_t>(count));
  }
  for (std::size_t i = 0; i < count; ++i) column.set(i, from_rank(column.type, first_rank + i));
}

}  // namespace clproof::builtins
