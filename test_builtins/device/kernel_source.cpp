#include "device/kernel_source.hpp"

#include <fmt/core.h>

#include "device/driver_habits.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {

std::string extension_pragmas(bool uses_double, bool uses_half) {
  return std::string(uses_double ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "") +
         (uses_half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "");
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
