#include "device/kernel_source.hpp"

#include <fmt/format.h>

#include "numbers/types.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {

std::string preamble(const DriverHabits& habits, bool uses_double, bool uses_half) {
  std::string text = std::string(uses_double ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "") +
                     (uses_half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "");
  if (!habits.crashes_on_vload) return text;
  for (const Type type : kAllTypes) {
    if ((type == Type::kDouble && !uses_double) || (type == Type::kHalf && !uses_half)) continue;
    text += fmt::format(
        "__attribute__((overloadable)) {0}3 load3(size_t i, global const {0}* p) {{\n"
        "  return ({0}3)(p[3 * i], p[3 * i + 1], p[3 * i + 2]);\n}}\n"
        "__attribute__((overloadable)) void store3({0}3 v, size_t i, global {0}* p) {{\n"
        "  p[3 * i] = v.x, p[3 * i + 1] = v.y, p[3 * i + 2] = v.z;\n}}\n",
        type_name(type));
  }
  return text + "#define vload3 load3\n#define vstore3 store3\n";
}

std::string kernel_source(const std::string& name, const std::vector<std::string>& bodies,
                          std::size_t group_size) {
  // Each body has a block of its own, which a pragma may begin.
  std::string work;
  for (std::size_t which = 0; which < bodies.size(); ++which) {
    const std::string block = "{\n" + text::indent(text::trim(bodies[which]), "    ") + "\n  }";
    work += bodies.size() == 1 ? "  " + block + "\n" : fmt::format("  case {}: {} break;\n", which, block);
  }
  if (bodies.size() > 1) work = "  switch (which) {\n" + work + "  }\n";

  const auto uses = [&](const std::string& word) { return work.find(word) != std::string::npos; };
  std::string names = "  size_t i = get_global_id(0);\n";
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    if (uses(fmt::format("in_{}", letter)))
      names += fmt::format("  global const uchar* in_{0} = in + at_{0};\n", letter);
  }
  for (const char letter : {'r', 's', 't'}) {
    if (uses(fmt::format("out_{}", letter)))
      names += fmt::format("  global uchar* out_{0} = out + at_{0};\n", letter);
  }
  if (uses("local_scratch")) {
    names += fmt::format("  local uchar local_scratch[{}] __attribute__((aligned({})));\n",
                         group_size * kLocalBytesPerItem, kLocalBytesPerItem);
  }
  return fmt::format(
      "kernel void {}(global const uchar* restrict in, global uchar* restrict out,\n"
      "    global uchar* restrict global_scratch, constant uchar* in_constant, uint which,\n"
      "    uint at_a, uint at_b, uint at_c, uint at_d, uint at_r, uint at_s, uint at_t) {{\n{}{}}}\n",
      name, names, work);
}

}  // namespace clproof::builtins
