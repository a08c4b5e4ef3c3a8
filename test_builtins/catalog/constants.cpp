// The predefined constants: M_PI, FLT_MAX, INT_MIN and the like.

#include <cmath>
#include <numbers>

#include "catalog/catalog.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"

namespace clproof::builtins {
namespace {

struct Constant {
  std::string name;
  Type type;
  Real value;
};

std::vector<Constant> floating_constants(Type type) {
  namespace numbers = std::numbers;
  constexpr Real kPi = numbers::pi_v<Real>;
  constexpr Real kRoot = numbers::sqrt2_v<Real>;
  const std::string prefix = type == Type::kFloat ? "FLT_" : type == Type::kDouble ? "DBL_" : "HALF_";
  const std::string suffix = type == Type::kFloat ? "_F" : type == Type::kDouble ? "" : "_H";
  std::vector<Constant> constants;
  // clang-format off
  for (const auto& [name, value] : {std::pair{"E", numbers::e_v<Real>}, {"LOG2E", numbers::log2e_v<Real>},
                                    {"LOG10E", numbers::log10e_v<Real>}, {"LN2", numbers::ln2_v<Real>},
                                    {"LN10", numbers::ln10_v<Real>}, {"PI", kPi}, {"PI_2", kPi / 2}, {"PI_4", kPi / 4},
                                    {"1_PI", 1 / kPi}, {"2_PI", 2 / kPi}, {"2_SQRTPI", 2 * numbers::inv_sqrtpi_v<Real>},
                                    {"SQRT2", kRoot}, {"SQRT1_2", kRoot / 2}}) {
    // clang-format on
    constants.push_back({std::string("M_") + name + suffix, type, value});
  }
  const TypeFacts& facts = facts_of(type);
  constants.insert(constants.end(),
                   {{prefix + "MAX", type, largest_finite(type)},
                    {prefix + "MIN", type, smallest_normal(type)},
                    {prefix + "EPSILON", type, std::ldexp(1.0L, 1 - facts.precision)},
                    {prefix + "MANT_DIG", Type::kInt, static_cast<Real>(facts.precision)},
                    {prefix + "DIG", Type::kInt, std::floor((facts.precision - 1) * std::log10(2.0L))},
                    {prefix + "MAX_EXP", Type::kInt, static_cast<Real>(facts.max_exponent + 1)},
                    {prefix + "MIN_EXP", Type::kInt, static_cast<Real>(facts.min_exponent() + 1)},
                    {prefix + "MAX_10_EXP", Type::kInt, std::floor(std::log10(largest_finite(type)))},
                    {prefix + "MIN_10_EXP", Type::kInt, std::ceil(std::log10(smallest_normal(type)))}});
  if (type == Type::kDouble) constants.push_back({"HUGE_VAL", type, HUGE_VALL});
  if (type != Type::kFloat) return constants;
  constants.insert(constants.end(), {{"FLT_RADIX", Type::kInt, 2},
                                     {"MAXFLOAT", type, largest_finite(type)},
                                     {"HUGE_VALF", type, HUGE_VALL},
                                     {"INFINITY", type, HUGE_VALL},
                                     {"NAN", type, std::nanl("")}});
  return constants;
}

std::vector<Constant> integer_constants(Type type) {
  constexpr std::array kNames{"CHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"};
  const std::string name = kNames.at(static_cast<std::size_t>(type));
  const Real highest = decode(type, highest_bits(type));
  std::vector<Constant> constants{{name + "_MAX", type, highest}};
  if (facts_of(type).is_signed) constants.push_back({name + "_MIN", type, -highest - 1});
  if (type == Type::kChar)
    constants.insert(constants.end(),
                     {{"SCHAR_MAX", type, 127}, {"SCHAR_MIN", type, -128}, {"CHAR_BIT", type, 8}});
  return constants;
}

// An operation needs an operand, which these ignore.
std::vector<Operation> operations_of(Type type) {
  std::vector<Operation> operations;
  for (const Constant& constant : is_floating(type) ? floating_constants(type) : integer_constants(type)) {
    const auto reference = [bits = encode(constant.type, constant.value)](const Bits* /*x*/, Bits* result) {
      *result = bits;
      return true;
    };
    const char* rule = is_floating(type) ? "OpenCL C 6.15.2.1 Floating-point Macros and Pragmas"
                                         : "OpenCL C 6.15.3.2 Integer Macros";
    operations.push_back(whole_vectors(constant.name, {{Type::kUchar}}, {constant.type},
                                       exact_operation({rule, reference, Floats::kQuiet})));
    operations.back().role = Role::kSide;
  }
  return operations;
}

}  // namespace

std::vector<Function> constant_functions() {
  std::vector<Function> functions;
  functions.reserve(kAllTypes.size());
  for (const Type type : kAllTypes)
    functions.push_back({"constants", type, {}, [=] { return operations_of(type); }});
  return functions;
}

}  // namespace clproof::builtins
