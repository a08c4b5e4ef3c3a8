#include "codegen/encodings.hpp"

#include <fmt/core.h>

namespace clproof::fft {
namespace {

// A bfloat16 is the upper half of a float. Adding just under half of the dropped part, and the last kept bit,
// carries exactly when rounding goes up, into infinity too. A NaN must not carry, and keeps a bit that is
// set.
constexpr const char* kToBfloat16 = R"(ushort clproof_to_bfloat16(float value) {
  const uint bits = as_uint(value);
  return (bits & 0x7fffffffu) > 0x7f800000u ? bits >> 16 | 0x40u : (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16;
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
  return fmt::format("{}(0, (global const half*)&{})",
                     array.element == Element::kComplex ? "vloada_half2" : "vload_half", place);
}

std::string encoded_store(const Array& array, const std::string& place, const Complex& value) {
  Kernel& kernel = *array.kernel;
  const bool is_pair = array.element == Element::kComplex;
  const std::string text = kernel.text(value, array.element);
  if (array.encoding == Encoding::kHalf) {
    return fmt::format("{}_rte({}, 0, (global half*)&{});", is_pair ? "vstorea_half2" : "vstore_half", text,
                       place);
  }
  kernel.add_preamble(kToBfloat16);
  if (!is_pair) return fmt::format("{} = clproof_to_bfloat16({});", place, text);
  return fmt::format("{} = (ushort2)(clproof_to_bfloat16({}), clproof_to_bfloat16({}));", place,
                     value.re.text(kernel), value.im.text(kernel));
}

}  // namespace clproof::fft
