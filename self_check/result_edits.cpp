#include "result_edits.hpp"

#include <fmt/format.h>

#include "cases/registry.hpp"

namespace clproof::self_check {
namespace {

// Bytes may alias anything, so the compiler keeps these accesses after the store.
constexpr const char* kAddToBits =
    R"(void add_to_bits(global uchar* at, uint bytes, ulong added) {\n)"
    R"(  ulong bits = 0;\n)"
    R"(  for (uint k = 0; k < bytes; ++k) bits |= (ulong)at[k] << 8 * k;\n)"
    R"(  for (uint k = 0; k < bytes; ++k) at[k] = (uchar)((bits + added) >> 8 * k);\n})";

constexpr const char* kEditMacro =
    R"(\n#define EDIT(Operand, Result, lanes) for (uint k = 0; k < lanes; ++k) {{)"
    R"( const uint bytes = sizeof(Result), own = sizeof(a) / sizeof(Operand), width = max(own, (uint)lanes);)"
    R"( const Operand x = ((Operand*)&a)[k % own]; const float size = fabs((float)x);)"
    R"( global Result* r = (global Result*)out_r + i * lanes + k;)"
    R"( if ({}({})) add_to_bits((global uchar*)r, bytes, {}); }})";

}  // namespace

bool has_integer_operand(const std::string& function) {
  const std::string_view type = variant_of(function);
  return type != "half" && type != "float" && type != "double";
}

Faults faults_for(const ResultEdit& edit, const std::string& function) {
  const std::string_view type = variant_of(function);
  std::string store = R"(\(\(global ([a-z]+)(\d*)\*\)out_r\)\[i\] = [^;]*;)";
  std::string after = fmt::format("EDIT({}, $1, sizeof(uchar$2))", type);
  // These name no operand.
  if (function.starts_with("vload")) {
    after = "$1$2 a = ((global $1$2*)out_r)[i]; EDIT($1, $1, sizeof(uchar$2))";
  } else if (function.starts_with("vstore")) {
    store = R"(vstore(?:a?_half)?(2|4|8|16|)(_rt.)?\([^;]*out_r\);)";
    after = fmt::format("{0}$1 a = ((global const {0}$1*)in_a)[i]; EDIT({0}, {1}, sizeof(uchar$1))", type,
                        function.starts_with("vstore.") ? type : "ushort");
  }
  const char* guard = edit.spares_non_finite_results ? "(*r - *r == 0 || x == 0) && " : "";
  return {
      {"replace_source", store, "$& " + after},
      {"prepend_source", kAddToBits + fmt::format(kEditMacro, guard, edit.condition, edit.added_to_bits)}};
}

}  // namespace clproof::self_check
