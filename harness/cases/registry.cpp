#include "cases/registry.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

namespace clproof {

bool is_case_name(std::string_view name) {
  const auto is_word = [](std::string_view word) {
    return !word.empty() &&
           std::ranges::all_of(word, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  };
  return name.find('.') != std::string_view::npos && is_word(group_of(name)) && is_word(variant_of(name));
}

std::string_view group_of(std::string_view name) {
  return name.substr(0, name.find('.'));
}

std::string_view variant_of(std::string_view name) {
  return name.substr(name.find('.') + 1);
}

void Registry::add(Case added) {
  if (!is_case_name(added.name)) throw std::logic_error("'" + added.name + "' is not a valid case name");
  if (by_name_.contains(added.name)) throw std::logic_error("two cases are named '" + added.name + "'");
  if (added.parts == 0) throw std::logic_error("'" + added.name + "' has no parts");
  const Case& stored = cases_.emplace_back(std::move(added));
  by_name_.emplace(stored.name, &stored);
}

}  // namespace clproof
