// The conversions, and the loads and stores that convert from and to half.

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "catalog/catalog.hpp"
#include "catalog/steering.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"

namespace clproof::builtins {
namespace {

constexpr std::string_view kConversionRule = "OpenCL C 6.4.3 Explicit Conversions";
constexpr std::string_view kStorageRule = "OpenCL C 6.15.7 Vector Data Load and Store Functions";

struct Suffix {
  const char* text;
  std::optional<Rounding> rounding;  // none for the default
};

constexpr std::array<Suffix, 5> kSuffixes{{{"", std::nullopt},
                                           {"_rte", Rounding::kNearestEven},
                                           {"_rtz", Rounding::kTowardZero},
                                           {"_rtp", Rounding::kUp},
                                           {"_rtn", Rounding::kDown}}};

Real whole(Real value, Rounding rounding) {
  if (rounding == Rounding::kNearestEven) return std::rint(value);
  if (rounding == Rounding::kTowardZero) return std::trunc(value);
  return rounding == Rounding::kUp ? std::ceil(value) : std::floor(value);
}

ExactReference converting(Type from, Type to, bool saturates, Rounding rounding, std::size_t lanes) {
  const bool wraps = !saturates && !is_floating(from) && !facts_of(to).is_signed;
  const bool must_fit = !saturates && !is_floating(to);
  const Real lowest = decode(to, lowest_bits(to));
  const Real highest = decode(to, highest_bits(to));
  const auto fits = [=](Real value) { return value >= lowest && value <= highest; };
  return [=](const Bits* x, Bits* result) {
    if (wraps) {
      *result = facts_of(from).is_signed ? sign_extended(from, *x) : *x;
      return true;
    }
    for (std::size_t k = 0; k < lanes; ++k) result[k] = encode(to, decode(from, x[k]), rounding);
    return !must_fit || fits(decode(from, *x)) || fits(whole(decode(from, *x), rounding));
  };
}

// The text said "should" until OpenCL 3.1.
Advice on_saturating_nan(Type from) {
  return [from](const ocl::DeviceFacts& device, const Bits* x) -> std::string_view {
    const bool is_advised = is_nan(from, *x) && device.version < ocl::Version{3, 1};
    return is_advised ? "A saturated conversion of NaN should give 0" : "";
  };
}

Operation conversion(Type from, Type to, bool saturates, const Suffix& suffix, Floats floats,
                     std::size_t lanes = 1) {
  const Rounding by_default = is_floating(to) ? Rounding::kNearestEven : Rounding::kTowardZero;
  ExactRules rules{floats == Floats::kStorage ? kStorageRule : kConversionRule,
                   converting(from, to, saturates, suffix.rounding.value_or(by_default), lanes), floats};
  if (!suffix.rounding && is_floating(to))
    rules.toward_zero = converting(from, to, false, Rounding::kTowardZero, lanes);
  if (saturates) rules.advice = on_saturating_nan(from);

  Hints hints{.steer = steering::to_ties_of(to)};
  if (is_floating(to)) {
    const Real largest = largest_finite(to);
    const Real overflow = largest + (largest - decode(to, infinity_bits(to) - 2)) / 2;
    hints.places = {largest, overflow, smallest_normal(to), decode(to, 1), decode(to, 1) / 2};
  } else {
    const Real highest = decode(to, highest_bits(to));
    hints.places = {highest, highest + 0.5L, highest + 1, highest + 1.5L, highest + 2};
  }
  return exact_operation(rules, hints);
}

Function convert_function(Type from, Type to, bool saturates, const Suffix& suffix) {
  const std::string stem = "convert_" + type_name(to);
  const std::string ending = std::string(saturates ? "_sat" : "") + suffix.text;
  const auto operations = [=] {
    return lane_by_lane({.expression = stem + "{n}" + ending + "(a)",
                         .operands = {from},
                         .results = {to},
                         .tries_literals = false},
                        conversion(from, to, saturates, suffix, Floats::kNumbers));
  };
  return {.group = stem + ending,
          .type = from,
          .others = {to},
          .operations = operations,
          .has_special = is_floating(from),
          .has_modes = is_floating(from)};
}

// The work-item's own bytes, as `mine`. A generic pointer takes two spaces in turn.
std::string declare_bytes(const std::string& space, std::size_t count) {
  const std::string local = "local_scratch + 128 * get_local_id(0)";
  const std::string size = fmt::format("[{}] __attribute__((aligned(32)));\n", count);
  if (space == "local") return "local uchar* mine = " + local + ";\n";
  if (space == "private") return "uchar mine" + size;
  return "uchar own" + size + "uchar* mine = own;\nif (i % 2 == 1) mine = " + local + ";\n";
}

// One of the vload_half and vstore_half functions, at one width.
struct HalfAccess {
  bool stores;
  bool is_aligned;
  Type type;  // of the value
  Suffix suffix;
  std::size_t width = 1;

  std::size_t stride() const { return is_aligned && width == 3 ? 4 : width; }

  std::string name() const {
    return fmt::format("v{}{}_half{}{}", stores ? "store" : "load", is_aligned ? "a" : "",
                       width_suffix(width), suffix.text);
  }

  std::string call(const std::string& offset, const std::string& pointer) const {
    if (stores)
      return fmt::format("{}({}, {}, {});\n", name(), load_text(type, width, "in_a"), offset, pointer);
    return store_text(type, width, "out_r", fmt::format("{}({}, {})", name(), offset, pointer));
  }

  // Goes through a copy, at offset 1 of an address that is no more aligned than it has to be. The copy is
  // made of bytes, which may alias a half. A store that changes the bytes around it gets its result inverted.
  std::string call_in(const std::string& space) const {
    constexpr std::size_t kAround = 4;
    const std::size_t bytes = 2 * stride();
    const std::size_t start = 32 | (is_aligned ? bytes : 2);
    const std::string mine = fmt::format("mine[{} + k]", start);
    const std::string theirs = fmt::format("{}[i * {} + k]", stores ? "out_r" : "in_a", bytes);
    const auto each = [](std::size_t count, const std::string& statement) {
      return fmt::format("for (int k = 0; k < {}; ++k) {};\n", count, statement);
    };
    const std::string prepare =
        declare_bytes(space, start + bytes + kAround) + each(bytes, mine + " = " + theirs);
    const std::string access =
        call("1", fmt::format("({}half*)(mine + {})", space == "generic" ? "" : space + " ", start - bytes));
    if (!stores) return prepare + access;

    const std::string before = fmt::format("mine[{} + k]", start - kAround);
    const std::string after = fmt::format("mine[{} + k]", start + bytes);
    return prepare + each(kAround, fmt::format("{} = {} = 0x7b", before, after)) + access +
           "uchar strayed = 0;\n" +
           each(kAround, fmt::format("strayed |= ({} ^ 0x7b) | ({} ^ 0x7b)", before, after)) +
           each(bytes, fmt::format("{} = strayed ? ~{} : {}", theirs, mine, mine));
  }

  Overload overload(const std::string& space) const {
    const std::string bytes = stores ? "out_r" : space == "constant" ? "(in_constant + at_a)" : "in_a";
    const std::string pointer =
        fmt::format("({} {}half*){}", space, !stores && space == "global" ? "const " : "", bytes);
    return {fmt::format("{}({}{} half*)", name(), stores ? type_name(type, width) + ", " : "", space), width,
            stride() == width ? width : 1,
            space == "global" || space == "constant" ? call("i", pointer) : call_in(space)};
  }
};

Operation half_operation(HalfAccess access, const std::vector<std::size_t>& widths,
                         const std::vector<std::string>& spaces) {
  // With a stride of four, a point is a whole vector.
  const bool is_padded = access.is_aligned && widths.front() == 3;
  const Port value{access.type, is_padded ? 3U : 1U};
  const Port half{.type = Type::kHalf, .lanes = is_padded ? 4U : 1U, .is_padded = is_padded};
  const Port& from = access.stores ? value : half;
  const Port& to = access.stores ? half : value;

  Operation operation = conversion(from.type, to.type, false, access.suffix, Floats::kStorage, value.lanes);
  operation.operands = {from};
  operation.results = {to};
  operation.reads_constant_memory = spaces.front() == "constant";
  operation.has_generic_pointers = spaces.front() == "generic";
  operation.role = is_padded || spaces.front() != "global" ? Role::kSide : Role::kMain;
  for (const std::string& space : spaces) {
    for (const std::size_t width : widths) {
      access.width = width;
      operation.overloads.push_back(access.overload(space));
    }
  }
  return operation;
}

// The same kernels, on halves that are aligned as one half and no better.
Operation at_odd_elements(Operation operation, bool stores) {
  (stores ? operation.results : operation.operands).front().skew = bytes_of(Type::kHalf);
  operation.role = Role::kSide;
  for (Overload& overload : operation.overloads) overload.label += " at an odd element";
  return operation;
}

Function half_function(const HalfAccess& access) {
  using Widths = std::vector<std::vector<std::size_t>>;
  const auto operations = [access] {
    std::vector<Operation> made;
    const Widths all_widths = access.is_aligned ? Widths{{2, 4, 8, 16}, {3}} : Widths{{1, 2, 3, 4, 8, 16}};
    for (const auto& widths : all_widths) {
      made.push_back(half_operation(access, widths, {"global", "local", "private"}));
      if (!access.stores) made.push_back(half_operation(access, widths, {"constant"}));
      if (access.is_aligned) continue;
      made.push_back(at_odd_elements(half_operation(access, widths, {"global"}), access.stores));
      if (!access.stores)
        made.push_back(at_odd_elements(half_operation(access, widths, {"constant"}), false));
    }
    for (const auto& widths : all_widths) made.push_back(half_operation(access, widths, {"generic"}));
    return made;
  };
  return {.group = access.name(),
          .type = access.type,
          .operations = operations,
          .has_special = true,
          .has_modes = true};
}

}  // namespace

std::vector<Function> cast_functions() {
  std::vector<Function> functions;
  for (const Type to : kAllTypes) {
    for (const Type from : kAllTypes) {
      const auto operations = [=] {
        return lane_by_lane({.expression = "(" + type_name(to) + ")a",
                             .operands = {from},
                             .results = {to},
                             .tries_literals = false},
                            conversion(from, to, false, kSuffixes[0], Floats::kNumbers), kScalarWidth);
      };
      functions.push_back({"cast_" + type_name(to), from, {to}, operations, is_floating(from)});
    }
  }
  return functions;
}

std::vector<Function> conversion_functions() {
  std::vector<Function> functions;
  for (const Type to : kAllTypes) {
    for (const bool saturates : {false, true}) {
      if (saturates && is_floating(to)) continue;
      for (const Suffix& suffix : kSuffixes) {
        for (const Type from : kAllTypes) functions.push_back(convert_function(from, to, saturates, suffix));
      }
    }
  }
  return functions;
}

std::vector<Function> half_storage_functions() {
  std::vector<Function> functions;
  for (const bool is_aligned : {false, true}) {
    functions.push_back(half_function({false, is_aligned, Type::kFloat, kSuffixes.front()}));
    for (const Suffix& suffix : kSuffixes) {
      for (const Type type : {Type::kFloat, Type::kDouble})
        functions.push_back(half_function({true, is_aligned, type, suffix}));
    }
  }
  return functions;
}

}  // namespace clproof::builtins
