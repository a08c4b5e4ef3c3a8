#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "judge/acceptance.hpp"
#include "judge/pair_math.hpp"

// The host's answers for a function of real numbers.
namespace clproof::builtins {

// The lanes of one call. Integer lanes are held as numbers too.
using Arguments = std::array<double, 8>;
using Values = std::array<Real, 4>;

// Evaluates `count` points. There is an array for each lane of the operands and of the results.
template <class Wide>
using Routine = void (*)(const Arithmetic&, const Wide* const* operands, Wide* const* results,
                         std::size_t count);

// Exact results, rounded to odd.
using PreciseRoutine = std::function<Values(const Arithmetic&, const Arguments&)>;

struct Reference {
  std::size_t operands = 0;
  Routine<double> in_double = nullptr;         // screens half and float
  Routine<Real> in_real = nullptr;             // screens double
  PreciseRoutine precise;                      // empty where in_real makes no rounding error
  const NamedPairRoutine* in_pairs = nullptr;  // screens most doubles in place of in_real, if there is one

  Values fast(const Arithmetic& arithmetic, const Arguments& arguments) const {
    Values values{};
    std::array<Real, 8> wide{};
    std::array<const Real*, 8> in{};
    for (std::size_t lane = 0; lane < wide.size(); ++lane) in[lane] = &(wide[lane] = arguments[lane]);
    const std::array out{values.data(), &values[1], &values[2], &values[3]};
    in_real(arithmetic, in.data(), out.data(), 1);
    return values;
  }
};

namespace detail {

template <class Formula, class Wide, std::size_t... Operand>
void evaluate(const Arithmetic& arithmetic, const Wide* const* operands, Wide* const* results,
              std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto value = [&] {
      if constexpr (std::is_invocable_v<Formula, const Arithmetic&, decltype(+operands[Operand][i])...>) {
        return Formula{}(arithmetic, operands[Operand][i]...);
      } else {
        return Formula{}(operands[Operand][i]...);
      }
    }();
    if constexpr (std::is_arithmetic_v<decltype(value)>) {
      results[0][i] = static_cast<Wide>(value);
    } else {
      results[0][i] = static_cast<Wide>(value.first);
      results[1][i] = static_cast<Wide>(value.second);
    }
  }
}

template <class Formula, std::size_t... Operand>
Reference make_reference(std::index_sequence<Operand...> /*operands*/, PreciseRoutine precise) {
  return {sizeof...(Operand), evaluate<Formula, double, Operand...>, evaluate<Formula, Real, Operand...>,
          std::move(precise)};
}

}  // namespace detail

// `Formula` is a generic lambda without captures. It takes the operands, after the Arithmetic if it needs
// that, and returns a number or a pair.
template <std::size_t Operands, class Formula>
Reference reference(Formula /*formula*/, PreciseRoutine precise = {}) {
  return detail::make_reference<Formula>(std::make_index_sequence<Operands>(), std::move(precise));
}

// `plain` with the vector routines of that name as its in_double and in_pairs, if this processor can run
// them.
Reference vectorised(std::string_view name, Reference plain);

}  // namespace clproof::builtins
