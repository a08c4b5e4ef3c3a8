#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "clproof/fft/problem.hpp"

namespace clproof::fft {
namespace {

using Words = std::vector<std::string>;

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

// Percent-encoding, of all but letters, digits and `also_plain`.
std::string encoded(std::string_view text, std::string_view also_plain) {
  std::string result;
  for (const char c : text) {
    const bool is_plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          also_plain.find(c) != std::string_view::npos;
    result += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

[[noreturn]] void refuse(std::string_view word, std::string_view why) {
  throw Error(ErrorKind::kInvalidProblem,
              fmt::format("'{}' in the problem's text {}", encoded(word.substr(0, 60), "_=:.+-"), why));
}

template <class T, class... Base>
T number(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error == std::errc::result_out_of_range) refuse(text, "overflows");
  if (error != std::errc() || end != text.data() + text.size()) refuse(text, "is not a number");
  return value;
}

std::vector<std::size_t> numbers(std::string_view text) {
  std::vector<std::size_t> values;
  for (const std::string_view part : split(text, "x")) values.push_back(number<std::size_t>(part));
  return values;
}

std::string decoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      result += text[i];
      continue;
    }
    if (i + 2 >= text.size()) refuse(text.substr(i), "is cut short");
    result += static_cast<char>(number<unsigned char>(text.substr(i + 1, 2), 16));
    i += 2;
  }
  return result;
}

Callback parse_callback(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ":");
  if (parts.size() != 3) refuse(text, "is not FUNCTION:LOCAL_BYTES:SOURCE");
  return {decoded(parts[0]), decoded(parts[2]), number<std::size_t>(parts[1])};
}

void add_side(Words& words, std::string_view side, const Layout& layout) {
  if (is_planar(layout.format)) words.push_back(fmt::format("{}_planar", side));
  if (!layout.strides.empty())
    words.push_back(fmt::format("{}_strides={}", side, fmt::join(layout.strides, "x")));
  if (layout.distance != 0) words.push_back(fmt::format("{}_distance={}", side, layout.distance));
  if (layout.offset != 0) words.push_back(fmt::format("{}_offset={}", side, layout.offset));
}

void add_callback(Words& words, std::string_view key, const std::optional<Callback>& callback) {
  if (!callback) return;
  words.push_back(fmt::format("{}={}:{}:{}", key, encoded(callback->function, "_"), callback->local_bytes,
                              encoded(callback->source, "_.+-")));
}

// Reads the words in any order. Each sets one thing, once.
class Parser {
 public:
  void read(std::string_view word) {
    const std::size_t equals = word.find('=');
    const std::string_view subject = equals == std::string_view::npos
                                         ? read_flag(word)
                                         : read_value(word.substr(0, equals), word.substr(equals + 1));
    if (!subjects_.insert(subject).second) refuse(word, "repeats or contradicts an earlier word");
  }

  Problem finish() {
    if (problem_.lengths.empty()) {
      throw Error(ErrorKind::kInvalidProblem, "the problem's text has no lengths, such as 512x512");
    }
    problem_.input.format = format(kind_ == "r2c", "in_planar");
    problem_.output.format = format(kind_ == "c2r", "out_planar");
    return problem_;
  }

 private:
  Format format(bool is_real, std::string_view planar_word) const {
    if (is_real && subjects_.contains(planar_word)) refuse(planar_word, "cannot describe real data");
    if (is_real) return Format::kReal;
    const bool planar = subjects_.contains(planar_word) || subjects_.contains("planar");
    if (kind_ == "c2c") return planar ? Format::kPlanar : Format::kInterleaved;
    return planar ? Format::kHermitianPlanar : Format::kHermitianInterleaved;
  }

  // Both return what the word is about.
  std::string_view read_flag(std::string_view word) {
    if (word == "c2c" || word == "r2c" || word == "c2r") {
      kind_ = word;
      return "kind";
    }
    if (word == "f32" || word == "f64") {
      problem_.precision = word == "f32" ? Precision::kSingle : Precision::kDouble;
      return "precision";
    }
    if (word == "forward" || word == "backward") {
      problem_.direction = word == "forward" ? Direction::kForward : Direction::kBackward;
      return "direction";
    }
    if (word == "in_place" || word == "out_of_place") {
      problem_.placement = word == "in_place" ? Placement::kInPlace : Placement::kOutOfPlace;
      return "placement";
    }
    if (word[0] >= '0' && word[0] <= '9') {
      problem_.lengths = numbers(word);
      return "lengths";
    }
    if (word == "transposed") {
      problem_.transposed = true;
    } else if (word != "planar" && word != "in_planar" && word != "out_planar") {
      refuse(word, "is not a known word");
    }
    return word;
  }

  std::string_view read_value(std::string_view key, std::string_view value) {
    Layout& layout = key.starts_with("in_") ? problem_.input : problem_.output;
    if (key == "batch") {
      problem_.batch = number<std::size_t>(value);
    } else if (key == "scale") {
      problem_.scale = number<double>(value);
    } else if (key == "pre" || key == "post") {
      (key == "pre" ? problem_.pre : problem_.post) = parse_callback(value);
    } else if (key == "in_strides" || key == "out_strides") {
      layout.strides = numbers(value);
    } else if (key == "in_distance" || key == "out_distance") {
      layout.distance = number<std::size_t>(value);
    } else if (key == "in_offset" || key == "out_offset") {
      layout.offset = number<std::size_t>(value);
    } else {
      refuse(key, "is not a known key");
    }
    return key;
  }

  Problem problem_;
  std::string_view kind_ = "c2c";
  std::set<std::string_view> subjects_;
};

}  // namespace

std::string to_text(const Problem& problem) {
  const bool from_real = problem.input.format == Format::kReal;
  const bool to_real = problem.output.format == Format::kReal;
  Words words{fmt::format("{}2{}", from_real ? 'r' : 'c', to_real ? 'r' : 'c'),
              problem.precision == Precision::kSingle ? "f32" : "f64",
              fmt::format("{}", fmt::join(problem.lengths, "x"))};
  if (problem.batch != 1) words.push_back(fmt::format("batch={}", problem.batch));
  if (problem.direction == Direction::kBackward) words.emplace_back("backward");
  if (problem.placement == Placement::kOutOfPlace) words.emplace_back("out_of_place");
  if (problem.transposed) words.emplace_back("transposed");
  if (problem.scale != 1) words.push_back(fmt::format("scale={}", problem.scale));
  add_side(words, "in", problem.input);
  add_side(words, "out", problem.output);
  add_callback(words, "pre", problem.pre);
  add_callback(words, "post", problem.post);
  return fmt::format("{}", fmt::join(words, ","));
}

Problem parse_problem(std::string_view text) {
  Parser parser;
  for (const std::string_view word : split(text, ", \t")) {
    if (!word.empty()) parser.read(word);
  }
  return parser.finish();
}

}  // namespace clproof::fft
