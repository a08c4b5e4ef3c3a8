#include "check/evidence_log.hpp"

#include <algorithm>
#include <cmath>

#include "judge/acceptance.hpp"

namespace clproof::builtins {
namespace {

constexpr std::size_t kExpected = quantity_index("expected");
constexpr std::size_t kGot = quantity_index("got");
constexpr std::size_t kBeside = quantity_index("beside");

int max_exponent_of(Type type) {
  return is_floating(type) ? facts_of(type).max_exponent : facts_of(type).bits - 1;
}

double value_of(Type type, Bits bits) {
  return static_cast<double>(decode(type, bits));
}

// Relaxed math has absolute limits too, and a fault's ceiling holds in every mode.
double size_in_ulps(const Verdict& verdict, Type type, Bits got) {
  if (verdict.unit == "ulp" || !is_floating(type)) return verdict.error;
  const Real expected = decode(type, verdict.expected);
  return static_cast<double>(std::fabs(decode(type, got) - expected) / ulp_at(type, expected));
}

void stretch(std::optional<ValueSet::Range>& hull, ValueSet::Range range) {
  if (!hull) hull = range;
  hull = {std::min(hull->low, range.low), std::max(hull->high, range.high)};
}

}  // namespace

Location location_of(const Operation& operation, const Sample& sample, std::string_view flaw,
                     Type result_type) {
  const Verdict& verdict = sample.verdict;
  const Bits got = sample.results[verdict.lane];
  Location location{flaw, flaw == flaws::kDistance ? size_in_ulps(verdict, result_type, got) : kUnbounded,
                    verdict.outcome == Outcome::kAdvisory};
  std::size_t lane = 0;
  for (std::size_t k = 0; k < operation.operands.size(); ++k) {
    // A vector that is one operand counts as its lane of the largest magnitude, or as a NaN.
    const Port& port = operation.operands[k];
    for (std::size_t j = 0; j < port.lanes; ++j) {
      const double value = value_of(port.type, sample.operands[lane++]);
      if (j == 0 || rank_of(std::fabs(value)) > rank_of(std::fabs(location.values[k])))
        location.values[k] = value;
    }
    location.max_exponents[k] = max_exponent_of(port.type);
  }
  location.values[kExpected] = value_of(result_type, verdict.expected);
  location.values[kGot] = value_of(result_type, got);
  location.max_exponents[kExpected] = location.max_exponents[kGot] = max_exponent_of(result_type);
  return location;
}

void add_neighbours(Location& location, const Column& operand, std::size_t point, std::size_t item) {
  location.max_exponents[kBeside] = 0;
  if (item == 1 || operand.lanes != 1 || !is_floating(operand.type)) return;
  // Magnitudes order as their bits do.
  Bits largest = 0;
  const std::size_t first = point - point % item;
  for (std::size_t other = first; other < first + item; ++other) {
    const Bits magnitude = operand.get(other) & ~top_bit(operand.type);
    if (other != point) largest = std::max(largest, std::min(magnitude, infinity_bits(operand.type)));
  }
  location.values[kBeside] = value_of(operand.type, largest);
  location.max_exponents[kBeside] = max_exponent_of(operand.type);
}

OverloadName name_of(const Operation& operation, const Overload& overload) {
  return {overload.label, overload.width, operation.role == Role::kMain};
}

void EvidenceLog::Cell::add(const Location& location) {
  ++count;
  size = std::max(size, location.size);
  max_exponents_ = location.max_exponents;
  for (std::size_t k = 0; k < kQuantities; ++k) {
    if (max_exponents_[k] == 0) continue;
    const double value = location.values[k];
    const auto value_class = static_cast<std::size_t>(class_of(value, max_exponents_[k]));
    stretch(hulls_[k][2 * value_class + (std::signbit(value) ? 1 : 0)], {value, value});
  }
}

void EvidenceLog::Cell::merge(const Cell& other) {
  if (count == 0 || other.size > size) example = other.example;
  count += other.count;
  size = std::max(size, other.size);
  max_exponents_ = other.max_exponents_;
  for (std::size_t k = 0; k < kQuantities; ++k) {
    for (std::size_t j = 0; j < hulls_[k].size(); ++j) {
      if (other.hulls_[k][j]) stretch(hulls_[k][j], *other.hulls_[k][j]);
    }
  }
}

Region EvidenceLog::Cell::region(const Scope* scope) const {
  Region region;
  for (std::size_t k = 0; k < kQuantities; ++k) {
    if (max_exponents_[k] == 0) continue;
    const std::string name(kQuantityNames[k]);
    Quantity& quantity = region[name] = {max_exponents_[k]};
    for (const auto& hull : hulls_[k]) {
      if (hull) quantity.values.add(*hull);
    }
    // A hull may span a gap in the scope, where none of its values lies.
    if (scope != nullptr && scope->inputs.contains(name))
      quantity.values = quantity.values.within(parse_values(scope->inputs.at(name), quantity.max_exponent));
  }
  return region;
}

void EvidenceLog::merge(const EvidenceLog& other) {
  for (const auto& [key, cell] : other.cells) cells[key].merge(cell);
}

ExcuseFinder::ExcuseFinder(const Operation& operation, const std::vector<KnownFault>& known) {
  for (const KnownFault& fault : known) {
    Row& row = rows_.emplace_back(Row{&fault.scope, {}, InputConditions(fault.scope)});
    for (const Overload& overload : operation.overloads)
      row.has_overload.push_back(fault.scope.has_overload(name_of(operation, overload)));
  }
}

EvidenceLog::Key ExcuseFinder::key_of(const Location& location, std::size_t overload,
                                      const Verdict& verdict) {
  EvidenceLog::Key key{.overload = overload,
                       .result_exponent = location.max_exponents[kExpected],
                       .is_advisory = location.is_advisory,
                       .flaw = location.flaw,
                       .advice = location.is_advisory ? verdict.rule : ""};
  for (std::size_t k = 0; k < kOperandQuantities && location.max_exponents[k] != 0; ++k) {
    key.classes = key.classes * kValueClasses +
                  static_cast<std::size_t>(class_of(location.values[k], location.max_exponents[k]));
  }
  if (key.is_advisory) return key;
  key.known = find(location.flaw, location, overload);
  if (!location.is_poison) return key;
  // A function that is known to be wrong here may hit the poison's bits by chance.
  const auto as_unwritten = find(flaws::kNeverWritten, location, overload);
  if (as_unwritten || !key.known) {
    key.flaw = flaws::kNeverWritten;
    key.known = as_unwritten;
  }
  return key;
}

std::optional<std::size_t> ExcuseFinder::find(std::string_view flaw, const Location& location,
                                              std::size_t overload) {
  const auto max_exponent_at = [&](std::size_t k) { return location.max_exponents[k]; };
  const auto lies_in = [&](std::size_t k, const ValueSet& allowed) {
    return allowed.contains(location.values[k]);
  };
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    Row& row = rows_[k];
    if (row.scope->has_flaw(flaw, location.size) && row.has_overload[overload] &&
        row.inputs.hold(max_exponent_at, lies_in)) {
      return k;
    }
  }
  return std::nullopt;
}

}  // namespace clproof::builtins
