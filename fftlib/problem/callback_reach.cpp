#include "problem/callback_reach.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clproof::fft {
namespace {

using Token = std::string_view;
using Tokens = std::vector<Token>;
using Position = std::ptrdiff_t;

constexpr std::string_view kWordLetters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool is_one_of(Token token, std::initializer_list<Token> choices) {
  return std::ranges::count(choices, token) != 0;
}

// Words, and every other character alone, without comments, pragmas and qualifiers. Nothing if macros or
// strings could make the text mean something else.
std::optional<Tokens> tokens_of(std::string_view text) {
  if (text.find('\\') != std::string_view::npos) return std::nullopt;
  Tokens tokens;
  while (!text.empty()) {
    std::size_t length = std::max<std::size_t>(1, text.find_first_not_of(kWordLetters));
    if (text.starts_with("//") || text.starts_with("#pragma")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (is_one_of(text.substr(0, 1), {"#", "\"", "'"})) {
      return std::nullopt;
    } else if (const Token token = text.substr(0, length);
               !is_one_of(token, {" ", "\t", "\r", "\n", "global", "__global", "const", "restrict"})) {
      tokens.push_back(token);
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

// The definition of one function.
class Function {
 public:
  static std::optional<Function> find(const Callback& callback) {
    const std::optional<Tokens> tokens = tokens_of(callback.source);
    // A second mention could be an overload.
    if (!tokens || std::ranges::count(*tokens, callback.function) != 1) return std::nullopt;
    Function function;
    auto token = std::ranges::find(*tokens, callback.function);
    for (; token != tokens->end() && *token != "{"; ++token) {
      if (is_one_of(*token, {",", ")"})) function.parameters_.push_back(token[-1]);
    }
    for (int depth = 0; token != tokens->end(); ++token) {
      function.body_.push_back(*token);
      if (*token == "{") ++depth;
      if (*token == "}" && --depth == 0) return function;
    }
    return std::nullopt;
  }

  const Tokens& parameters() const { return parameters_; }

  std::vector<Position> mentions(Token name) const {
    std::vector<Position> found;
    for (Position i = 0; i < std::ssize(body_); ++i) {
      if (at(i) == name) found.push_back(i);
    }
    return found;
  }

  bool reads_as(Position first, std::initializer_list<Token> tokens) const {
    return std::ranges::all_of(tokens, [&](Token token) { return at(first++) == token; });
  }

  // These four ask about the expression from `first` to `last`.
  bool follows_a_name(Position first) const {
    return at(first - 1).find_first_of(kWordLetters) == 0 && !is_one_of(at(first - 1), {"return", "else"});
  }

  bool is_assigned(Position last) const { return at(last + 1) == "=" && at(last + 2) != "="; }

  bool is_only_read(Position first, Position last) const {
    for (; at(first - 1) == "("; --first) {
      if (at(last + 1) == ")") ++last;
    }
    const auto steps = [&](Position i) { return reads_as(i, {"+", "+"}) || reads_as(i, {"-", "-"}); };
    const bool is_updated =
        (is_one_of(at(last + 1), {"+", "-", "*", "/", "%", "&", "|", "^"}) && is_assigned(last + 1)) ||
        reads_as(last + 1, {"<", "<", "="}) || reads_as(last + 1, {">", ">", "="});
    const bool gives_address = at(first - 1) == "&" && at(first - 2) != "&";
    return !is_assigned(last) && !is_updated && !gives_address && !steps(first - 2) && !steps(last + 1);
  }

  bool always_runs(Position first) const {
    const auto branches = [](Token token) {
      return is_one_of(token, {"if", "for", "while", "do", "switch", "goto", "return"});
    };
    return is_one_of(at(first - 1), {";", "{", "}"}) &&
           std::none_of(body_.begin(), body_.begin() + first, branches);
  }

 private:
  Token at(Position i) const { return i >= 0 && i < std::ssize(body_) ? body_.begin()[i] : Token(); }

  Tokens parameters_;
  Tokens body_;
};

struct Expression {
  Position first;
  Position last;
};

// The element `off` of the buffer that is named at `name`, if that is what the text around it says.
std::optional<Expression> own_element_around(const Function& function, Position name, Token type, Token off) {
  if (function.reads_as(name - 6, {"*", "(", "(", type, "*", ")"}) &&
      function.reads_as(name + 1, {"+", off, ")"}))
    return Expression{name - 6, name + 3};
  // After another name, these brackets would pass the buffer to a function.
  if (function.reads_as(name - 5, {"(", "(", type, "*", ")"}) &&
      function.reads_as(name + 1, {")", "[", off, "]"}) && !function.follows_a_name(name - 5))
    return Expression{name - 5, name + 4};
  return std::nullopt;
}

Reach reach_of(const Callback& callback, Format format, Precision precision, bool is_post) {
  const std::size_t planes = is_planar(format) ? 2 : 1;
  const std::optional<Function> function = Function::find(callback);
  if (!function || function->parameters().size() <= planes) return Reach::kAnywhere;
  const Token off = function->parameters()[planes];
  const auto keeps_off = [&](Position i) { return function->is_only_read(i, i); };
  if (!std::ranges::all_of(function->mentions(off), keeps_off)) return Reach::kAnywhere;

  std::string type = precision == Precision::kSingle ? "float" : "double";
  if (planes == 1 && format != Format::kReal) type += "2";
  std::set<std::size_t> always_stored;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    for (const Position i : function->mentions(function->parameters()[plane])) {
      const std::optional<Expression> element = own_element_around(*function, i, type, off);
      if (!element || !(is_post ? function->is_assigned(element->last)
                                : function->is_only_read(element->first, element->last))) {
        return Reach::kAnywhere;
      }
      if (is_post && function->always_runs(element->first)) always_stored.insert(plane);
    }
  }
  return always_stored.size() == planes ? Reach::kAlwaysOwnElement : Reach::kAtMostOwnElement;
}

}  // namespace

Reach reach_of_pre(const Callback& pre, Format format, Precision precision) {
  return reach_of(pre, format, precision, false);
}

Reach reach_of_post(const Callback& post, Format format, Precision precision) {
  return reach_of(post, format, precision, true);
}

}  // namespace clproof::fft
