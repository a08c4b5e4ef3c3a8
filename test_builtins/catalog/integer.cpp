// The integer functions.

#include <bit>

#include "cases/random.hpp"
#include "catalog/catalog.hpp"
#include "catalog/steering.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"
#include "numbers/huge.hpp"

namespace clproof::builtins {
namespace {

constexpr std::string_view kRule = "OpenCL C 6.15.3 Integer Functions";

// The operands of a call, as numbers.
struct Call {
  Type type;
  Huge a, b, c, d;

  int bits() const { return facts_of(type).bits; }
  Bits pattern() const { return static_cast<Bits>(a) & all_bits(type); }
};

Huge saturated(Type type, Huge value) {
  return std::clamp(value, value_of(type, lowest_bits(type)), value_of(type, highest_bits(type)));
}

// The product of two ulongs does not fit a Huge, but its bits do.
Huge high_half(const Call& x) {
  return static_cast<Huge>(static_cast<UnsignedHuge>(x.a) * static_cast<UnsignedHuge>(x.b)) >> x.bits();
}

Huge saturated_multiply_add(const Call& x) {
  return x.type == Type::kUlong && high_half(x) != 0 ? highest_bits(x.type)
                                                     : saturated(x.type, x.a * x.b + x.c);
}

Huge rotated(const Call& x) {
  const Huge shifted = Huge{x.pattern()} << static_cast<int>(x.b & (x.bits() - 1));
  return shifted | shifted >> x.bits();
}

Huge reversed(const Call& x) {
  Bits result = 0;
  for (int k = 0; k < x.bits(); ++k) result = result << 1 | (x.pattern() >> k & 1);
  return result;
}

Huge unsigned_field(const Call& x) {
  return Huge{x.pattern()} >> x.b & ((Huge{1} << x.c) - 1);
}

Huge signed_field(const Call& x) {
  const Huge sign = (Huge{1} << x.c) / 2;
  return (unsigned_field(x) ^ sign) - sign;
}

Huge with_field(const Call& x) {
  const Huge mask = ((Huge{1} << x.d) - 1) << x.c;
  return (x.a & ~mask) | (static_cast<Huge>(static_cast<UnsignedHuge>(x.b) << x.c) & mask);
}

bool has_24_bit_factors(const Call& x) {
  const Huge least = x.type == Type::kInt ? -(1 << 23) : 0;
  return std::min(x.a, x.b) >= least && std::max(x.a, x.b) < least + (1 << 24);
}

void to_24_bit_factors(Random& /*random*/, Type type, Bits* x) {
  for (const int k : {0, 1}) x[k] = static_cast<Bits>(value_of(type, x[k]) >> 8) & all_bits(type);
}

template <std::size_t Offset>
void to_field_in_lane(Random& random, Type type, Bits* x) {
  x[Offset] = random.between(0, facts_of(type).bits);
  x[Offset + 1] = random.between(0, facts_of(type).bits - x[Offset]);
}

std::string needs_language_1_2(const ocl::DeviceFacts& device) {
  return device.c_version >= ocl::Version{1, 2} ? "" : "it needs OpenCL C 1.2";
}

std::string needs_language_2(const ocl::DeviceFacts& device) {
  return device.newest_c_version >= ocl::Version{2, 0} ? "" : "it needs OpenCL C 2.0";
}

std::string needs_bit_operations(const ocl::DeviceFacts& device) {
  const bool offered =
      device.has_extension("cl_khr_extended_bit_ops") || device.newest_c_version >= ocl::Version{3, 1};
  return offered ? "" : "the device has no cl_khr_extended_bit_ops";
}

struct IntegerRow {
  const char* name;
  // The result, then the operands. i: the type under test; I, U: signed and unsigned of its size; W: twice
  // its size; n: a scalar uint.
  std::string_view shape;
  Huge (*reference)(const Call&);
  bool (*is_defined)(const Call&) = nullptr;
  void (*steer)(Random&, Type, Bits*) = nullptr;
  OperandSet broadcast = 0;
  Requirement requirement = nullptr;
  int only_bits = 0;
};

// clang-format off
constexpr auto kRows = std::to_array<IntegerRow>({
    {"abs",                       "Ui",    [](const Call& x) { return x.a < 0 ? -x.a : x.a; }},
    {"abs_diff",                  "Uii",   [](const Call& x) { return x.a < x.b ? x.b - x.a : x.a - x.b; }},
    {"add_sat",                   "iii",   [](const Call& x) { return saturated(x.type, x.a + x.b); }},
    {"sub_sat",                   "iii",   [](const Call& x) { return saturated(x.type, x.a - x.b); }},
    {"hadd",                      "iii",   [](const Call& x) { return (x.a + x.b) >> 1; }},
    {"rhadd",                     "iii",   [](const Call& x) { return (x.a + x.b + 1) >> 1; }},
    {"clamp",                     "iiii",  [](const Call& x) { return std::clamp(x.a, x.b, x.c); }, [](const Call& x) { return x.b <= x.c; }, steering::to_ordered_bounds, kSecond | kThird},
    {"max",                       "iii",   [](const Call& x) { return std::max(x.a, x.b); }, nullptr, nullptr, kSecond},
    {"min",                       "iii",   [](const Call& x) { return std::min(x.a, x.b); }, nullptr, nullptr, kSecond},
    {"clz",                       "ii",    [](const Call& x) -> Huge { return std::countl_zero(x.pattern()) - (64 - x.bits()); }},
    {"popcount",                  "ii",    [](const Call& x) -> Huge { return std::popcount(x.pattern()); }, nullptr, nullptr, 0, needs_language_1_2},
    {"mul_hi",                    "iii",   high_half},
    {"mad_hi",                    "iiii",  [](const Call& x) { return high_half(x) + x.c; }},
    {"mad_sat",                   "iiii",  saturated_multiply_add},
    {"rotate",                    "iii",   rotated},
    {"upsample",                  "WiU",   [](const Call& x) { return x.a << x.bits() | x.b; }},
    {"mul24",                     "iii",   [](const Call& x) { return x.a * x.b; }, has_24_bit_factors, to_24_bit_factors, 0, nullptr, 32},
    {"mad24",                     "iiii",  [](const Call& x) { return x.a * x.b + x.c; }, has_24_bit_factors, to_24_bit_factors, 0, nullptr, 32},
    {"ctz",                       "ii",    [](const Call& x) -> Huge { return std::min(std::countr_zero(x.pattern()), x.bits()); }, nullptr, nullptr, 0, needs_language_2},
    {"bit_reverse",               "ii",    reversed, nullptr, nullptr, 0, needs_bit_operations},
    {"bitfield_insert",           "iiinn", with_field, [](const Call& x) { return x.c + x.d <= x.bits(); }, to_field_in_lane<2>, 0, needs_bit_operations},
    {"bitfield_extract_signed",   "Iinn",  signed_field, [](const Call& x) { return x.b + x.c <= x.bits(); }, to_field_in_lane<1>, 0, needs_bit_operations},
    {"bitfield_extract_unsigned", "Uinn",  unsigned_field, [](const Call& x) { return x.b + x.c <= x.bits(); }, to_field_in_lane<1>, 0, needs_bit_operations},
});
// clang-format on

Type type_of(char letter, Type type) {
  const TypeFacts& facts = facts_of(type);
  if (letter == 'W') return integer_type(2 * facts.bits, facts.is_signed);
  if (letter == 'I' || letter == 'U') return integer_type(facts.bits, letter == 'I');
  return letter == 'n' ? Type::kUint : type;
}

std::vector<Operation> operations_of(const IntegerRow& row, Type type) {
  Signature signature{.expression = call_of(row.name, row.shape.size() - 1),
                      .results = {type_of(row.shape[0], type)}};
  for (const char letter : row.shape.substr(1)) {
    if (letter == 'n') signature.scalars |= 1U << signature.operands.size();
    signature.operands.push_back(type_of(letter, type));
  }
  if (row.broadcast != 0) signature.broadcasts = {row.broadcast};
  signature.tries_literals = signature.scalars == 0;

  const auto reference = [&row, type, types = signature.operands](const Bits* x, Bits* result) {
    const auto operand = [&](std::size_t k) { return k < types.size() ? value_of(types[k], x[k]) : 0; };
    const Call call{type, operand(0), operand(1), operand(2), operand(3)};
    if (row.is_defined != nullptr && !row.is_defined(call)) return false;
    *result = static_cast<Bits>(row.reference(call));
    return true;
  };
  return lane_by_lane(signature, exact_operation({kRule, reference}, {.steer = row.steer}));
}

// One of the dot products of four bytes.
struct ByteDot {
  Type first;
  Type second;
  bool is_packed;
  bool accumulates;

  Type result() const { return first == Type::kUchar && second == Type::kUchar ? Type::kUint : Type::kInt; }

  std::string name() const {
    const std::string plain = accumulates ? "dot_acc_sat" : "dot";
    const auto letter = [](Type type) { return type == Type::kChar ? 's' : 'u'; };
    return is_packed ? plain + "_4x8packed_" + letter(first) + letter(second) + "_" + type_name(result())
                     : plain;
  }

  bool operator()(const Bits* x, Bits* sum) const {
    const auto byte = [&](int operand, int k) {
      return is_packed ? x[operand] >> 8 * k & 255 : x[4 * operand + k];
    };
    Huge total = accumulates ? value_of(result(), x[is_packed ? 2 : 8]) : 0;
    for (int k = 0; k < 4; ++k) total += value_of(first, byte(0, k)) * value_of(second, byte(1, k));
    *sum = static_cast<Bits>(saturated(result(), total));
    return true;
  }

  Operation operation() const {
    std::vector<Port> operands =
        is_packed ? std::vector(2, Port{Type::kUint}) : std::vector<Port>{{first, 4}, {second, 4}};
    if (accumulates) operands.push_back({result()});
    return whole_vectors(call_of(name(), operands.size()), operands, {result()},
                         exact_operation({kRule, *this}));
  }
};

template <bool IsPacked>
std::string needs_dot_product(const ocl::DeviceFacts& device) {
  const std::string feature =
      std::string("__opencl_c_integer_dot_product_input_4x8bit") + (IsPacked ? "_packed" : "");
  // The extension always has the packed functions.
  const bool offered =
      device.has_c_feature(feature) || (IsPacked && device.has_extension("cl_khr_integer_dot_product"));
  return offered ? "" : "the device has no " + feature;
}

}  // namespace

std::vector<Function> integer_functions() {
  std::vector<Function> functions;
  for (const IntegerRow& row : kRows) {
    for (const Type type : kIntegerTypes) {
      const int bits = facts_of(type).bits;
      if ((row.only_bits != 0 && bits != row.only_bits) || (row.shape[0] == 'W' && bits == 64)) continue;
      functions.push_back(
          {.group = row.name,
           .type = type,
           .others = {type_of(row.shape[0], type)},
           .operations = [&row, type] { return operations_of(row, type); },
           .requirement = row.requirement,
           .needs_newest_language = row.requirement != nullptr && row.requirement != needs_language_1_2});
    }
  }
  return functions;
}

std::vector<Function> integer_dot_functions() {
  std::vector<Function> functions;
  const auto add = [&](Type type, const std::vector<ByteDot>& dots) {
    const auto operations = [dots] {
      std::vector<Operation> made;
      std::ranges::transform(dots, std::back_inserter(made), &ByteDot::operation);
      return made;
    };
    functions.push_back(
        {.group = dots[0].name(),
         .type = type,
         .operations = operations,
         .requirement = dots[0].is_packed ? needs_dot_product<true> : needs_dot_product<false>,
         .needs_newest_language = true});
  };
  for (const bool accumulates : {false, true}) {
    for (const Type first : {Type::kChar, Type::kUchar}) {
      add(first, {{first, Type::kChar, false, accumulates}, {first, Type::kUchar, false, accumulates}});
      for (const Type second : {Type::kChar, Type::kUchar})
        add(Type::kUint, {{first, second, true, accumulates}});
    }
  }
  return functions;
}

}  // namespace clproof::builtins
