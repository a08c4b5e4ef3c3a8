#pragma once

#include <compare>
#include <string>

namespace clproof {

// Whom the verdict blames when a case fails. The case fails the run either way.
struct Blame {
  bool includes_driver = true;
  std::string other;  // who else may be at fault, or who is if the driver is not
  std::string kind;   // where the driver is not: a word for such cases, as in "2 KIND cases failed"

  static Blame driver_or(const std::string& other) { return {true, other, {}}; }
  static Blame only(const std::string& other, const std::string& kind) { return {false, other, kind}; }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that it generates
  auto operator<=>(const Blame&) const = default;
};

}  // namespace clproof
