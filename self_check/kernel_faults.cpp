#include "catalog.hpp"

namespace clproof::self_check {

std::vector<FaultKind> kernel_faults() {
  const auto kind = [](const char* name, const Words& families, const char* pattern,
                       const char* replacement) {
    return FaultKind{.name = name,
                     .suite = "test_kernels",
                     .targets = families,
                     .make =
                         [=](const std::string&, Random&) {
                           return Faults{{"replace_source", pattern, replacement}};
                         },
                     .options = {"--reduce", "0"},
                     .is_reduced = true};
  };
  // These follow the text that the printer writes. One that stops matching does not fire, and says so.
  return {
      kind("a dropped barrier", {"scan", "stencil", "sorting"}, R"(barrier\([^;]*;)", ""),
      kind("a lost narrowing", {"packing", "expressions"}, R"(\((u?int|u?long|float)\)\(u?(char|short)\))",
           "($1)"),
      kind("a wrong shift", {"packing", "multiword"}, " >> ", " >> 1 >> "),
      kind("a loop that ends early", {"product", "control_flow"}, R"((for \(\w+ (\w+) = [^;]*; \2) < )",
           "$1 + 1 < "),
      kind("a lost atomic", {"atomics", "histogram"}, R"((\n *)(atom\w+\())",
           "$1if (get_local_id(0) != 0) $2"),
  };
}

}  // namespace clproof::self_check
