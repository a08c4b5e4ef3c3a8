#include "catalog/row.hpp"

#include <memory>
#include <utility>

namespace clproof::builtins {
namespace {

std::vector<Type> types_of(const std::vector<Lane>& lanes, Type type) {
  std::vector<Type> types;
  types.reserve(lanes.size());
  for (const Lane lane : lanes) types.push_back(lane == Lane::kInt ? Type::kInt : type);
  return types;
}

std::vector<Operation> operations_of(const std::shared_ptr<const Row>& row, Type type) {
  const Operation prototype{
      .has_special_results = !row->rules.has(kNoSpecialValues),
      .hints = row->hints,
      .make_oracle = [row, type](const Operation& operation, const Conditions& conditions) {
        return make_real_oracle(row->rules, type, operation, conditions);
      }};
  Signature signature = row->signature;
  if (signature.expression.empty()) {
    signature.expression = call_of(row->name, row->operands.size(), row->results.size() > 1);
  }
  if (const std::size_t place = signature.expression.find("{t}"); place != std::string::npos) {
    signature.expression.replace(place, 3, type_name(type));
  }
  signature.operands = types_of(row->operands, type);
  signature.results = types_of(row->results, type);
  signature.varies_launch = true;

  std::vector<Operation> operations;
  if (row->vector_widths.empty()) operations = lane_by_lane(signature, prototype);
  if (!row->other_spelling.empty()) {
    constexpr std::array<std::size_t, 2> kTwoWidths{1, 4};
    const Signature other{.expression = row->other_spelling,
                          .operands = signature.operands,
                          .results = signature.results,
                          .tries_literals = false,
                          .folds = false};
    operations.push_back(lane_by_lane(other, prototype, kTwoWidths).front());
    operations.back().role = Role::kSide;
  }
  for (const std::size_t width : row->vector_widths) {
    operations.push_back(whole_vectors(signature.expression,
                                       std::vector(row->operands.size(), Port{type, width}),
                                       {type, row->result_is_vector ? width : 1}, prototype));
  }
  return operations;
}

}  // namespace

Row::Row(std::string function, Limits limits, Reference reference)
    : name(std::move(function)),
      rules{limits, std::move(reference)},
      operands(rules.reference.operands, Lane::kSame) {}

Row& Row::spelled(std::string text) {
  signature.expression = std::move(text);
  return *this;
}

Row& Row::takes(std::vector<Lane> lanes) {
  operands = std::move(lanes);
  return *this;
}

Row& Row::gives(std::vector<Lane> lanes) {
  results = std::move(lanes);
  return *this;
}

Row& Row::reports(std::vector<std::string> int_macros) {
  rules.unjudged_results = int_macros.size();
  signature.macros = std::move(int_macros);
  return *this;
}

Row& Row::broadcasts(OperandSet scalars) {
  signature.broadcasts.push_back(scalars);
  return *this;
}

Row& Row::under(std::string pragma_line) {
  signature.pragma = std::move(pragma_line);
  return *this;
}

Row& Row::on_vectors(std::vector<std::size_t> widths, bool gives_vector) {
  vector_widths = std::move(widths);
  result_is_vector = gives_vector;
  return *this;
}

Row& Row::with(unsigned traits) {
  rules.traits |= traits;
  return *this;
}

Row& Row::bounded_by(BoundAt bound_at) {
  rules.bound_at = bound_at;
  return *this;
}

Row& Row::when_relaxed(BoundAt bound_at) {
  rules.relaxed = bound_at;
  return *this;
}

Row& Row::relaxed_like(const Row& plain) {
  rules.plain_limits = plain.rules.limits;
  return with(plain.rules.traits & kDerivedWhenRelaxed).when_relaxed(plain.rules.relaxed);
}

Row& Row::or_else(Choice choice) {
  rules.choice = choice;
  return *this;
}

Row& Row::hard_near(const std::vector<Real>& places) {
  hints.places.insert(hints.places.end(), places.begin(), places.end());
  return *this;
}

Row& Row::hard_at(std::vector<Real> point) {
  hints.points.push_back(std::move(point));
  return *this;
}

Row& Row::steered(Steer steer) {
  hints.steer = std::move(steer);
  return *this;
}

Row& Row::harmless_to(double size) {
  hints.harmless_end = size;
  return *this;
}

Row& Row::harmless_where(bool (*has_formula)(const Arguments&)) {
  rules.has_formula = has_formula;
  return *this;
}

Row& Row::also_as(std::string text) {
  other_spelling = std::move(text);
  return *this;
}

bool has_subnormal_square(double lane) {
  return lane != 0 && lane * lane < smallest_normal(Type::kFloat);
}

bool squares_fit_a_float(std::span<const double> lanes) {
  double sum = 0;
  double lost = 0;
  for (const double lane : lanes) {
    sum += lane * lane;
    lost += has_subnormal_square(lane) ? lane * lane : 0;
  }
  return sum < finite_ceiling(Type::kFloat) && lost <= sum * 0x1p-24;
}

std::vector<Function> functions_of(const std::vector<Row>& rows) {
  std::vector<Function> functions;
  for (const Row& listed : rows) {
    const auto row = std::make_shared<const Row>(listed);
    for (const Type type : kFloatingTypes) {
      const Bound full = row->rules.limits.of(type, false);
      if (full == kNoVerdict) continue;
      functions.push_back({.group = row->name,
                           .type = type,
                           .operations = [row, type] { return operations_of(row, type); },
                           .has_special = full.binds || !row->rules.has(kNoSpecialValues),
                           .has_modes = true,
                           .has_sanity = !row->rules.limits.of(type, true).binds,
                           .has_rounded_divide = type == Type::kFloat && row->rules.has(kRoundedOnRequest),
                           .is_inexact = full.kind != Bound::kRounded,
                           .is_real = true});
    }
  }
  return functions;
}

}  // namespace clproof::builtins
