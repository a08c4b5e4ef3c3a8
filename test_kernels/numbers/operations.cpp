#include "numbers/operations.hpp"

#include <algorithm>

namespace clproof::kernels {
namespace {

Integer rounded(double value, std::string_view suffix) {
  if (suffix.ends_with("_rte")) return static_cast<Integer>(std::nearbyint(value));
  if (suffix.ends_with("_rtp")) return static_cast<Integer>(std::ceil(value));
  return static_cast<Integer>(suffix.ends_with("_rtn") ? std::floor(value) : value);
}

}  // namespace

bool Operation::takes(Type first) const {
  if (first.is_real()) return on_reals != nullptr;
  if (name.ends_with("24")) return first.bits() == 32;
  return on_integers != nullptr && (shape.front() != 'w' || first.bits() < 64);
}

Type Operation::type_at(std::size_t place, Type first) const {
  switch (shape.at(place)) {
    case 'u':
      return first.as_unsigned();
    case 's':
      return first.as_signed();
    case 'b':
      return first.truth();
    case 'w':
      return first.with(static_cast<Scalar>(first.scalar + 2));
    default:
      return first;
  }
}

std::span<const Operation> operations_on(Type first) {
  return first.is_real() ? real_operations() : integer_operations();
}

const Operation& operation_named(std::string_view name, Type first) {
  const std::span<const Operation> table = operations_on(first);
  const auto found = std::ranges::find(table, name, &Operation::name);
  if (found == table.end())
    throw std::logic_error("no operation " + std::string(name) + " on " + first.name());
  return *found;
}

Lane apply(const Operation& operation, Type first, const std::array<Lane, 3>& operands, const Rules& rules) {
  const auto integer = [&](std::size_t k) {
    return k < operation.operands() ? operands.at(k).integer(operation.type_at(k + 1, first)) : 0;
  };
  Lane result;
  if (first.is_real()) {
    result = operation.on_reals({first, Arithmetic(first.scalar, rules), operands[0].real, operands[1].real,
                                 operands[2].real, operation.shape.ends_with('s') ? integer(2) : 0});
  } else {
    result = integer_lane(operation.on_integers({first, integer(0), integer(1), integer(2)}));
  }
  // In a vector, true is all ones.
  if (operation.shape.front() == 'b' && first.width > 1) result.bits = -result.bits;
  return result;
}

Lane convert_lane(const Lane& lane, Type from, Type to, std::string_view suffix, const Rules& rules) {
  if (to.is_real()) {
    const Arithmetic arithmetic(to.scalar, rules);
    return {0, from.is_real() ? arithmetic.round(lane.real) : arithmetic.of(lane.integer(from))};
  }
  const Integer value = from.is_real() ? rounded(lane.real.low, suffix) : lane.integer(from);
  require_result(!from.is_real() || value == rounded(lane.real.high, suffix),
                 "a conversion that could go either way");
  if (suffix.starts_with("_sat")) return integer_lane(std::clamp(value, to.least(), to.most()));
  require_result(!from.is_real() || to.holds(value), "a conversion out of range");
  return integer_lane(to.wrap(value));
}

Lane reinterpret_lane(const Lane& lane, Type from, Type to, const Rules& rules) {
  require_result(!from.is_real() || (lane.real.is_exact() && !lane.real.has_zero()),
                 "bits that are not certain");
  const std::uint64_t bits = from.is_real() ? encode(from.scalar, lane.real.low) : lane.bits;
  if (!to.is_real()) return {bits};
  const double value = decode(to.scalar, bits);
  require_result(std::isfinite(value), "a real number out of range");
  return {0, Arithmetic(to.scalar, rules).round(real_lane(value).real)};
}

}  // namespace clproof::kernels
