#include "text/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

namespace clproof::text {
namespace {

bool is_displayable(char32_t point) {
  const bool control = point < 0x20 || (point >= 0x7F && point < 0xA0);
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  const bool reorders_text = (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  return !control && !surrogate && !reorders_text && point != 0xFFFE && point != 0xFFFF && point <= 0x10FFFF;
}

// The bytes of the displayable character at the front of `text`; 0 if there is none.
std::size_t displayable_length(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfLength{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return is_displayable(lead) ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t point = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    point = point << 6 | (next & 0x3F);
  }
  return point >= kSmallestOfLength.at(length) && is_displayable(point) ? length : 0;
}

std::string escape_bytes(std::string_view text, std::string_view kept_controls) {
  std::string escaped;
  while (!text.empty()) {
    const bool kept = kept_controls.find(text.front()) != std::string_view::npos;
    const std::size_t length = kept ? 1 : displayable_length(text);
    if (length == 0) escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    escaped += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return escaped;
}

std::string replace_all(std::string_view text, char from, std::string_view to) {
  std::string replaced;
  for (const char& letter : text) replaced += letter == from ? to : std::string_view(&letter, 1);
  return replaced;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=:,./@%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  if (printable_line(word) == word) return "'" + replace_all(word, '\'', R"('\'')") + "'";
  return "$'" + printable_line(replace_all(replace_all(word, '\\', R"(\\)"), '\'', R"(\')")) + "'";
}

}  // namespace

std::string printable(std::string_view text) {
  return escape_bytes(text, "\n\t");
}

std::string printable_line(std::string_view text) {
  return escape_bytes(text, "");
}

std::string escape_markup(std::string_view text) {
  std::string escaped = printable(text);
  for (const auto& [letter, entity] :
       {std::pair{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}}) {
    escaped = replace_all(escaped, letter, entity);
  }
  return escaped;
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const auto& word : words) command += (command.empty() ? "" : " ") + shell_word(word);
  return command;
}

}  // namespace clproof::text
