#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "judge/real_rules.hpp"
#include "model/overloads.hpp"

// The table rows of functions of real numbers. docs/builtins.md shows how to add one.
namespace clproof::builtins {

// An operand or a result, relative to the type under test.
enum class Lane { kSame, kInt };

struct Row {
  // The function takes as many operands as its reference, and returns one value.
  Row(std::string function, Limits limits, Reference reference);

  // Each of these changes the row and returns it, so that a row is one expression.
  Row& spelled(std::string text);  // where it is no plain call; {t} stands for the type
  Row& takes(std::vector<Lane> lanes);
  Row& gives(std::vector<Lane> lanes);  // the second through a pointer
  Row& reports(std::vector<std::string> int_macros);
  Row& broadcasts(OperandSet scalars);
  Row& under(std::string pragma_line);
  Row& on_vectors(std::vector<std::size_t> widths, bool gives_vector);
  Row& with(unsigned traits);
  Row& bounded_by(BoundAt bound_at);
  Row& when_relaxed(BoundAt bound_at);
  Row& relaxed_like(const Row& plain);  // relaxed math allows it whatever it allows `plain`
  Row& or_else(Choice choice);
  Row& hard_near(const std::vector<Real>& places);
  Row& hard_at(std::vector<Real> point);
  Row& steered(Steer steer);
  Row& harmless_to(double size);
  Row& harmless_where(bool (*has_formula)(const Arguments&));
  Row& also_as(std::string text);  // another spelling, which is tried at two widths

  std::string name;
  RealRules rules;
  Hints hints;
  Signature signature;  // without its types
  std::string other_spelling;
  std::vector<Lane> operands;
  std::vector<Lane> results{Lane::kSame};
  std::vector<std::size_t> vector_widths;  // of a geometric function
  bool result_is_vector = false;
};

// In the order of the specification's tables.
constexpr Limits in_ulps(double full, double embedded, double for_double, double half, double half_embedded) {
  return {ulps(full), ulps(embedded), ulps(for_double), ulps(half), ulps(half_embedded)};
}
constexpr Limits for_all_types(Bound bound) {
  return {bound, bound, bound, bound, bound};
}
constexpr Limits for_float_only(Bound full, Bound embedded) {
  return {full, embedded, kNoVerdict, kNoVerdict, kNoVerdict};
}
// For harmless_to(), where a function is easy at any size.
constexpr double kVast = 0x1p30;

constexpr Limits kExact = for_all_types(kCorrectlyRounded);

// The Choice of a function that returns one of its operands: the order of +0 and -0 is not settled.
template <std::size_t Operands>
std::string_view either_zero(const Arithmetic& /*unused*/, const Arguments& x, const Values& got,
                             Values& exact) {
  for (std::size_t k = 0; k < Operands; ++k) {
    if (exact[0] == 0 && x[k] == 0 && std::signbit(x[k]) == std::signbit(got[0])) exact[0] = x[k];
  }
  return {};
}

bool has_subnormal_square(double lane);

// Whether a plain sum of squares in float neither overflows, nor loses more than a rounding error to the
// squares that underflow.
bool squares_fit_a_float(std::span<const double> lanes);

std::vector<Row> operator_rows();
std::vector<Row> math_rows();
std::vector<Row> exact_math_rows();
std::vector<Row> reduced_math_rows();  // half_ and native_
std::vector<Row> common_rows();
std::vector<Row> geometric_rows();

// A function for each type at which a row has a limit.
std::vector<Function> functions_of(const std::vector<Row>& rows);

}  // namespace clproof::builtins
