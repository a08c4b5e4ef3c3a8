#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "families/author.hpp"

namespace clproof::kernels {

struct Family {
  std::string_view name;
  void (*write)(Author&);
  std::size_t in_quick;  // the number of its kernels in the quick tier
  Feature needs = Feature::kNone;
};

std::span<const Family> families();

// A kernel that interpret() accepts. Requires the family's feature. Empty if the device has too little local
// memory for what was drawn.
std::optional<Program> generate(const Family& family, const Random& random, const Abilities& abilities);

}  // namespace clproof::kernels
