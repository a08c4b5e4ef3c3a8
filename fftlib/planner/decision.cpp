#include "planner/decision.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "clproof/fft/error.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kMostBytes = 64 << 10;
constexpr std::size_t kMostLevels = 64;

std::string with_items(const std::string& solver, const std::vector<std::string>& items,
                       std::string_view separator) {
  return items.empty() ? solver : fmt::format("{}({})", solver, fmt::join(items, separator));
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  Decision whole() {
    if (text_.size() > kMostBytes)
      throw Error(ErrorKind::kInvalidProblem, "the decision is longer than 64 KiB");
    Decision decision = after_name(word(), 1);
    if (skip_blanks() != text_.size()) refuse("the end");
    return decision;
  }

 private:
  Decision after_name(const std::string& solver, std::size_t level) {
    Decision decision{solver};
    if (!take('(')) return decision;
    if (level > kMostLevels) refuse("at most 64 levels");
    do {
      const std::string name = word();
      if (take('=')) {
        decision.parameters.push_back({name, word()});
      } else {
        decision.parts.push_back(after_name(name, level + 1));
      }
    } while (take(','));
    if (!take(')')) refuse("',' or ')'");
    return decision;
  }

  std::size_t skip_blanks() { return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool take(char c) {
    if (skip_blanks() == text_.size() || text_[at_] != c) return false;
    ++at_;
    return true;
  }

  std::string word() {
    const std::size_t start = skip_blanks();
    at_ = std::min(text_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", start), text_.size());
    if (at_ == start) refuse("a word");
    return std::string(text_.substr(start, at_ - start));
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Error(ErrorKind::kInvalidProblem,
                fmt::format("the decision needs {} at character {}", wanted, at_ + 1));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::string to_text(const Decision& decision) {
  std::vector<std::string> items;
  items.reserve(decision.parameters.size() + decision.parts.size());
  for (const Parameter& parameter : decision.parameters)
    items.push_back(parameter.name + "=" + parameter.value);
  for (const Decision& part : decision.parts) items.push_back(to_text(part));
  return with_items(decision.solver, items, ",");
}

std::string outline(const Decision& decision) {
  std::vector<std::string> items;
  items.reserve(decision.parts.size());
  for (const Decision& part : decision.parts) items.push_back(outline(part));
  return with_items(decision.solver, items, ", ");
}

Decision parse_decision(std::string_view text) {
  return Parser(text).whole();
}

}  // namespace clproof::fft
