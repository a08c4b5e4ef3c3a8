#include "codegen/encodings.hpp"

#include <fmt/format.h>

namespace clproof::fft {
namespace {

// A bfloat16 is the upper half of a float. Adding just under half of the dropped part, and the last kept bit,
// carries exactly when rounding goes up, into infinity too. A NaN must not carry, and keeps a bit that is
// set.
constexpr const char* kToBfloat16 = R"(ushort clproof_to_bfloat16(float value) {
  const uint bits = as_uint(value);
  return (bits & 0x7fffffffu) > 0x7f800000u ? bits >> 16 | 0x40u : (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16;
})";

// NVIDIA's compiler would reach global memory once for each half of a pair.
constexpr const char* kFromHalves = R"(float2 clproof_from_halves(global const uint* at) {
  const uint bits = *at;
  return vloada_half2(0, (const half*)&bits);
})";
constexpr const char* kToHalves = R"(uint clproof_to_halves(float2 value) {
  uint bits;
  vstorea_half2_rte(value, 0, (half*)&bits);
  return bits;
})";

const char* width_of(Element element) {
  return element == Element::kComplex ? "2" : "";
}

}  // namespace

std::string stored_type(Encoding encoding, Element element) {
  return fmt::format("{}{}", encoding == Encoding::kInt16 ? "short" : "ushort", width_of(element));
}

std::string decoding(const Array& array, const std::string& place) {
  const char* width = width_of(array.element);
  if (array.encoding == Encoding::kInt16)
    return fmt::format("convert_{}{}({})", array.kernel->type(), width, place);
  if (array.encoding == Encoding::kBfloat16)
    return fmt::format("as_float{0}(convert_uint{0}({1}) << 16)", width, place);
  if (array.element != Element::kComplex) return fmt::format("vload_half(0, (global const half*)&{})", place);
  array.kernel->add_preamble(kFromHalves);
  return fmt::format("clproof_from_halves((global const uint*)&{})", place);
}

std::string encoded_store(const Array& array, const std::string& place, const Complex& value) {
  Kernel& kernel = *array.kernel;
  const bool is_pair = array.element == Element::kComplex;
  const std::string text = kernel.text(value, array.element);
  if (array.encoding == Encoding::kHalf) {
    if (!is_pair) return fmt::format("vstore_half_rte({}, 0, (global half*)&{});", text, place);
    kernel.add_preamble(kToHalves);
    return fmt::format("*(global uint*)&{} = clproof_to_halves({});", place, text);
  }
  kernel.add_preamble(kToBfloat16);
  if (!is_pair) return fmt::format("{} = clproof_to_bfloat16({});", place, text);
  return fmt::format("{} = (ushort2)(clproof_to_bfloat16({}), clproof_to_bfloat16({}));", place,
                     value.re.text(kernel), value.im.text(kernel));
}

}  // namespace clproof::fft
