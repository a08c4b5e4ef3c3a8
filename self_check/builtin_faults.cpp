#include <fmt/format.h>

#include <array>
#include <cmath>

#include "cases/registry.hpp"
#include "catalog.hpp"

namespace clproof::self_check {
namespace {

Words cases_of(const Words& functions, const std::string& variants) {
  Words patterns;
  for (const auto& function : functions) patterns.push_back(fmt::format("{}.{}", function, variants));
  return patterns;
}

// Every call becomes `body`, in which real() is the function itself.
Faults redefine(const std::string& target, const std::string& operands, const std::string& body) {
  const std::string function(group_of(target));
  return {{"replace_source", "\\b" + function + "\\(", "planted("},
          {"prepend_source",
           fmt::format(R"(#define real {0}\n#define planted({1}) ({2}))", function, operands, body)}};
}

FaultKind wrong_as(const std::string& name, const Words& functions, const std::string& body,
                   const std::string& variants = "float_*", const std::string& operands = "x") {
  return {name, "test_builtins", cases_of(functions, variants), false,
          [=](const std::string& target, Random& /*random*/) { return redefine(target, operands, body); }};
}

FaultKind planted(const std::string& name, const Words& targets, const testing::PlantedFault& fault) {
  return {name, "test_builtins", targets, false, [=](const std::string&, Random&) { return Faults{fault}; }};
}

Faults in_a_narrow_range(const std::string& target, Random& random) {
  // A sixteenth of one binade: 1 in 8192 of all floats.
  const double start =
      std::ldexp(static_cast<double>(random.between(16, 31)), static_cast<int>(random.below(8)) - 8);
  const double width = std::ldexp(1.0, std::ilogb(start) - 4);
  return redefine(
      target, "x",
      fmt::format("(x) > {:a}f && (x) < {:a}f ? real(x) * 1.0001f : real(x)", start, start + width));
}

Faults in_one_lane(const std::string& target, Random& random) {
  const std::uint64_t width = random.pick(std::array<std::uint64_t, 4>{2, 4, 8, 16});
  return {{"replace_source",
           fmt::format(R"((\(global float{0}\*\)out_r\)\[i\] = )({1}\([^;]*\));)", width, group_of(target)),
           fmt::format("$1$2; ((global float*)out_r)[i * {} + {}] *= 1.0001f;", width, random.below(width))}};
}

FaultKind rewritten(const std::string& name, const Words& targets, const char* pattern,
                    const char* replacement) {
  return planted(name, targets, {"replace_source", pattern, replacement});
}

std::vector<FaultKind> language_faults() {
  return {
      rewritten("a logical shift of a signed value", {"op_shr.int_*"}, R"(= a >> b;)",
                "= (a & INT_MAX) >> b;"),
      rewritten("a wrong division by a literal", {"op_div.uint_*", "op_rem.uint_*"}, R"(\(\(uint\)0x7u\))",
                "8u"),
      rewritten("a compound assignment that only assigns", {"op_add.ushort_*", "op_xor.int_*"},
                R"(a [+^]= b)", "a = b"),
      rewritten("a comparison that takes equal values", {"op_less.int_*", "op_less.float_*"}, "a < b",
                "a <= b"),
      rewritten("a bitwise operator for a logical one", {"op_logical_and.int_*"}, "a && b", "a & b"),
      rewritten("a vector choice by any bit", {"op_select.int_*"}, R"(c \? b : a)", "c != 0 ? b : a"),
      rewritten("a cast that rounds", {"cast_int.float_*"}, R"(\(int\)a)", "(int)rint(a)"),
      rewritten("a swizzle of the other lanes", {"swizzle.*"}, R"(a\.odd\b)", "a.even"),
      rewritten("a vector literal in the other order", {"vector_literal.*"}, R"(2\)\(b, a\))", "2)(a, b)"),
      rewritten("a vloadn that takes alignment for granted", {"vload.int_*"}, R"(vload4\(0, mine\))",
                "vload4(0, mine - (size_t)mine / 4 % 2)"),
      rewritten("a vstoren that takes alignment for granted", {"vstore.int_*"}, R"(, 0, mine\))",
                ", 0, mine - (size_t)mine / 4 % 2)"),
      rewritten("a floating compound assignment that only assigns",
                {"op_sub.float_accuracy", "op_mul.float_accuracy"}, R"(a [-*]= b)", "a = b"),
      rewritten("a constant that is an ulp off", {"constants.float_*"}, "M_PI_F", "3.1415925f"),
      rewritten("a wrongly folded call", {"mul_hi.uint_*"}, R"(mul_hi\(\(\(uint\)\w+\), \(\(uint\)\w+\)\))",
                "0"),
      rewritten("a limit of the type that is wrong", {"constants.float_*"}, "FLT_EPSILON", "0x1p-24f"),
      rewritten("a wrongly folded special value", {"atan.float_special", "tanh.float_special"},
                R"((atan|tanh)\(\(-0x0p\+0f\)\))", "0.0f"),
      rewritten("a wrongly folded conversion", {"convert_int_rtp.float_*", "convert_short_rtp.float_*"},
                R"(_rtp(\(\(-?0x))", "_rtn$1"),
      rewritten("a wrong rewrite under relaxed math", {"op_mul.float_accuracy_relaxed"},
                R"(\* \(0x1.8p\+1f\))", "* 2"),
      wrong_as("a fault under unsafe math alone", {"exp", "log"}, "real(x) * 1.001f",
               "float_accuracy_unsafe"),
      wrong_as("a lost sign of the base", {"pow"}, "real(fabs(x), y)", "float_sanity_relaxed", "x, y"),
      wrong_as("a lost sign of the operand", {"cbrt", "tanh", "native_sin"}, "real(fabs(x))",
               "float_sanity*"),
      wrong_as("a function that only works below 1", {"lgamma", "native_log"}, "(x) > 8 ? 0 : real(x)",
               "float_sanity"),
      wrong_as("NaN for a tiny vector", {"fast_normalize"}, "length(x) < 0x1p-70f ? (x) * NAN : real(x)",
               "float_accuracy"),
      rewritten("a signalling NaN", {"nan.float_*"}, R"(= nan\(a\);)", "= as_float(0x7f800001u);"),
  };
}

// Where the specification sets no limit, and in the calls with a literal that compilers rewrite.
std::vector<FaultKind> sanity_and_literal_faults() {
  const Words powers{"pow", "pown"};
  const char* const whole_two = R"((pown|rootn)(\([^;]*), \(\(int\)0x2u\)\))";
  return {
      wrong_as("a wrong result at zero, where no limit is set", {"native_sin", "tanh", "cbrt"},
               "(x) == 0 ? 42 : real(x)", "float_sanity*"),
      wrong_as("a wrong zeroth power under relaxed math", powers, "(y) == 0 ? 42 : real(x, y)",
               "float_sanity_relaxed", "x, y"),
      wrong_as("a relaxed tanh that gives up early", {"tanh"}, "fabs(x) > 20 ? 0 : real(x)",
               "float_sanity_relaxed"),
      rewritten("a wrong rewrite of a relaxed power with a literal",
                cases_of({"pow", "powr"}, "float_sanity_relaxed"), R"(, \(0x1.8p\+1f\)\))", ", 2.0f)"),
      rewritten("a wrong rewrite of a square or a square root with a literal",
                cases_of({"pown", "rootn"}, "float_accuracy"), whole_two, "$1$2, 1)"),
      rewritten("a wrong rewrite of a relaxed square or square root with a literal",
                cases_of({"pown", "rootn"}, "float_sanity_relaxed"), whole_two, "$1$2, 1)"),
  };
}

// Every lane whose operands differ by a subnormal number adds 1 to the length.
FaultKind in_a_flushing_distance() {
  FaultKind kind = wrong_as(
      "a flushing distance that is lost beside a subnormal difference", {"distance"},
      "real(x, y) + length((x) != (y) && fabs((x) - (y)) < FLT_MIN ? fabs(sign(x)) : step(2.0f, sign(x)))",
      "float_accuracy_ftz", "x, y");
  kind.options = {"--tier", "standard"};
  return kind;
}

// Only an embedded device may lack infinities in float. No special case can fail there.
FaultKind without_infinities(const ocl::DeviceFacts& device) {
  const cl_device_fp_config config = device.float_config & ~cl_device_fp_config{CL_FP_INF_NAN};
  return {"a wrong result at zero on a device without infinities", "test_builtins",
          cases_of({"exp", "atan"}, "float_accuracy"), false, [=](const std::string& target, Random&) {
            Faults faults = redefine(target, "x", "(x) == 0 ? 42 : real(x)");
            faults.push_back({"device_text", std::to_string(CL_DEVICE_PROFILE), "EMBEDDED_PROFILE"});
            faults.push_back(
                {"device_number", std::to_string(CL_DEVICE_SINGLE_FP_CONFIG), std::to_string(config)});
            return faults;
          }};
}

}  // namespace

std::vector<FaultKind> builtin_faults(const ocl::DeviceFacts& device) {
  const Words within_3_ulp{"exp", "exp2", "log", "log2", "log1p", "expm1", "cbrt", "rsqrt"};
  const Words odd{"sin", "tan", "asin", "atan", "sinh", "tanh", "cbrt", "rint", "trunc", "expm1", "log1p"};
  const Words smooth{"sin", "cos", "exp", "log", "atan", "sqrt", "cosh", "asinh", "erf"};
  std::vector<FaultKind> kinds{
      wrong_as("a few ulp too many", within_3_ulp, "isinf(real(x)) ? real(x) : real(x) + real(x) * 0x1p-22f",
               "float_accuracy"),
      wrong_as("a wrong zero sign", odd, "(x) == 0 ? fabs(x) : real(x)"),
      wrong_as("NaN results", {"cos", "degrees", "native_sin", "native_exp", "half_log"}, "real(x) * NAN"),
      wrong_as("a NaN that is swallowed", smooth, "isnan(x) ? 1.0f : real(x)"),
      wrong_as("a wrong result at infinity", {"exp", "atan", "tanh", "erf", "rsqrt"},
               "isinf(x) ? (x) : real(x)"),
      wrong_as("poor reduction of huge arguments", {"sin", "cos", "tan"},
               "real(fabs(x) > 0x1p60f ? (x) * 0.5f : (x))"),
      wrong_as("a fault in large launches only", smooth,
               "get_global_size(0) > 64 ? real(x) * 1.0001f : real(x)"),
      wrong_as("ties rounded the wrong way", {"round"}, "rint(x)"),
      wrong_as("an ignored operand", {"mad", "fma", "mix"}, "real(x, y, x)", "float_*", "x, y, z"),
      wrong_as("a product rounded inside fma", {"fma"},
               "real(x, y, copysign(0.0f * fmin(fabs(x), 1.0f), -fabs(x))) + (z)", "float_*", "x, y, z"),
      wrong_as("an integer average rounded up", {"hadd"}, "rhadd(x, y)", "int_*", "x, y"),
      wrong_as("a lost saturation", {"add_sat"}, "(x) + (y)", "uint_*", "x, y"),
      wrong_as("a true vector lane of 1", {"isnan", "isinf", "signbit", "isnormal"}, "real(x) & 1"),
      {"a fault in a narrow input range", "test_builtins", cases_of(smooth, "float_*"), false,
       in_a_narrow_range},
      {"one wrong lane at one width", "test_builtins", cases_of(smooth, "float_*"), false, in_one_lane},
      planted("a wrong rounding mode", {"convert_int_rte.float_*", "convert_short_rte.float_*"},
              {"replace_source", R"(_rte\()", "_rtz("}),
      planted("a write past the end", cases_of(odd, "float_*"),
              {"replace_source", R"((\(\(global float\d*\*\)out_r\))\[i\] = [^;]*;)",
               "$& if (i + 1 == get_global_size(0)) $1[i + 1] = 0;"}),
      planted("a kernel that never runs", cases_of(odd, "float_*"), {"skip_kernel", "*"}),
      planted("a work-group that never runs", cases_of(odd, "float_*"), {"skip_last_group", "*"}),
  };
  std::ranges::move(language_faults(), std::back_inserter(kinds));
  std::ranges::move(sanity_and_literal_faults(), std::back_inserter(kinds));
  kinds.insert(kinds.end(), {in_a_flushing_distance(), without_infinities(device)});
  if (device.has_half()) {
    for (const std::string function : {"dot", "cross"}) {
      kinds.push_back(wrong_as("a half " + function + " product that loses small vectors", {function},
                               "real(x, y) * (half)(all(fmax(fabs(x), fabs(y)) < (half)0.2f) ? 0 : 1)",
                               "half_accuracy", "x, y"));
      // all() would not see the 1 of a scalar comparison.
      kinds.back().options = {"--widths", "3,4"};
    }
    kinds.push_back(wrong_as("a broken half function under relaxed math", {"floor", "fabs"},
                             "real(x) + (half)1", "half_sanity_relaxed"));
  }
  if ((device.float_config & CL_FP_DENORM) != 0) {
    kinds.push_back(wrong_as("flushed subnormals", {"sin", "exp", "fabs", "atan", "exp2"},
                             "fabs(real(x)) < FLT_MIN ? 0 * real(x) : real(x)"));
  }
  if (device.has_double()) {
    kinds.push_back(wrong_as("a few ulp too many in double", within_3_ulp,
                             "isinf(real(x)) ? real(x) : real(x) + real(x) * 0x1p-51", "double_accuracy"));
    kinds.push_back(wrong_as("a broken double function under relaxed math", {"floor", "fabs"}, "real(x) + 1",
                             "double_sanity_relaxed"));
  }
  return kinds;
}

}  // namespace clproof::self_check
