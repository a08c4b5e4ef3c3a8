#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/fft/types.hpp"

// The words of a problem's text, or a profile's. Everything here throws an Error that quotes the word that is
// wrong.
namespace clproof::fft {

// Percent-encoding, of all but letters, digits and `also_plain`.
std::string percent_encoded(std::string_view text, std::string_view also_plain);
std::string percent_decoded(std::string_view text);

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators);

[[noreturn]] void refuse_word(std::string_view word, std::string_view why);

template <class T, class... Base>
T parse_number(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error == std::errc::result_out_of_range) refuse_word(text, "overflows");
  if (error != std::errc() || end != text.data() + text.size()) refuse_word(text, "is not a number");
  return value;
}

// "192x108"
template <class T = std::size_t>
std::vector<T> parse_numbers(std::string_view text) {
  std::vector<T> values;
  for (const std::string_view part : split_at(text, "x")) values.push_back(parse_number<T>(part));
  return values;
}

// "FUNCTION:LOCAL_BYTES:SOURCE"
Callback parse_callback(std::string_view text);
std::string callback_text(const Callback& callback);

// Words in any order. A reader takes those that it knows, and each may say one thing once.
class Words {
 public:
  explicit Words(std::string_view text);

  std::optional<std::string_view> take_if(bool (*matches)(std::string_view));
  bool take_flag(std::string_view flag);

  // Whether the text has `second`. It may have `first` instead, or neither.
  bool take_either(std::string_view first, std::string_view second);

  // The one of the two that the text has.
  std::optional<std::string_view> take_one_of(std::string_view first, std::string_view second);

  // What follows "KEY=".
  std::optional<std::string_view> take_value(std::string_view key);

  void refuse_leftovers(std::string_view kind) const;

 private:
  template <class Predicate>
  std::optional<std::string_view> take(Predicate matches);

  std::vector<std::string_view> words_;
};

}  // namespace clproof::fft
