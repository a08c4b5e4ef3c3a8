#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clproof::text {

// Empty pieces are kept: "a,,b" has three.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string_view trim(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string to_lower(std::string_view text);

// Removes `prefix` from the front of `text`; false if it is not there.
bool take_prefix(std::string_view& text, std::string_view prefix);

// The pieces between blanks; none is empty.
std::vector<std::string> words_of(std::string_view text);

// How many letters must be added, dropped or changed to turn one into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

// Puts `prefix` before every line.
std::string indent(std::string_view text, std::string_view prefix);

// A shell pattern: * stands for any text, ? for any one character.
bool matches_pattern(const std::string& pattern, const std::string& text);

// A decimal number that fills the whole text and fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace clproof::text
