#include "problem/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "clproof/fft/error.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kMostTextBytes = std::size_t{16} << 20;

}  // namespace

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      result += text[i];
      continue;
    }
    if (i + 2 >= text.size()) refuse_word(text.substr(i), "is cut short");
    result += static_cast<char>(parse_number<unsigned char>(text.substr(i + 1, 2), 16));
    i += 2;
  }
  return result;
}

std::string percent_encoded(std::string_view text, std::string_view also_plain) {
  std::string result;
  for (const char c : text) {
    const bool is_plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          also_plain.find(c) != std::string_view::npos;
    result += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

void refuse_word(std::string_view word, std::string_view why) {
  throw Error(ErrorKind::kInvalidProblem,
              fmt::format("'{}' in the text {}", percent_encoded(word.substr(0, 60), "_=:.+-"), why));
}

Callback parse_callback(std::string_view text) {
  const std::vector<std::string_view> parts = split_at(text, ":");
  if (parts.size() != 3) refuse_word(text, "is not FUNCTION:LOCAL_BYTES:SOURCE");
  return {percent_decoded(parts[0]), percent_decoded(parts[2]), parse_number<std::size_t>(parts[1])};
}

std::string callback_text(const Callback& callback) {
  return fmt::format("{}:{}:{}", percent_encoded(callback.function, "_"), callback.local_bytes,
                     percent_encoded(callback.source, "_.+-"));
}

Words::Words(std::string_view text) {
  if (text.size() > kMostTextBytes) {
    throw Error(ErrorKind::kInvalidProblem, "the problem's text is longer than 16 MiB");
  }
  words_ = split_at(text, ", \t\r\n");
  std::erase(words_, std::string_view());
}

template <class Predicate>
std::optional<std::string_view> Words::take(Predicate matches) {
  std::optional<std::string_view> found;
  for (const std::string_view word : words_) {
    if (!matches(word)) continue;
    if (found) refuse_word(word, "repeats or contradicts an earlier word");
    found = word;
  }
  std::erase_if(words_, matches);
  return found;
}

std::optional<std::string_view> Words::take_if(bool (*matches)(std::string_view)) {
  return take(matches);
}

bool Words::take_flag(std::string_view flag) {
  return take_either(flag, flag);
}

bool Words::take_either(std::string_view first, std::string_view second) {
  return take_one_of(first, second) == second;
}

std::optional<std::string_view> Words::take_one_of(std::string_view first, std::string_view second) {
  return take([&](std::string_view word) { return word == first || word == second; });
}

std::optional<std::string_view> Words::take_value(std::string_view key) {
  const std::string start = std::string(key) + "=";
  const auto word = take([&](std::string_view one) { return one.starts_with(start); });
  if (!word) return std::nullopt;
  return word->substr(start.size());
}

void Words::refuse_leftovers(std::string_view kind) const {
  if (words_.empty()) return;
  const std::string_view word = words_.front();
  const std::size_t equals = word.find('=');
  refuse_word(word.substr(0, equals), fmt::format("is not a known {} for {}",
                                                  equals == std::string_view::npos ? "word" : "key", kind));
}

}  // namespace clproof::fft
