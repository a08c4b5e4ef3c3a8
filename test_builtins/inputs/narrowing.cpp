#include "inputs/narrowing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <regex>

#include "cases/compiler.hpp"
#include "cli/program.hpp"
#include "model/function.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

[[noreturn]] void refuse(std::string_view option, std::string_view value, std::string_view reason) {
  throw cli::UsageError(fmt::format("{}: '{}' {}", option, text::printable_line(value), reason));
}

// As in C, with or without a literal's suffix.
Real parse_value(std::string_view option, const std::string& word) {
  const std::string number(text::trim(word));
  char* end = nullptr;
  const Real value = std::strtold(number.c_str(), &end);
  const std::string_view suffix(end);
  if (end == number.c_str() || suffix.size() > 2 ||
      suffix.find_first_not_of("fFhHlLuU") != std::string::npos) {
    refuse(option, word, "is not a number such as 7, -1.5, 0x1.8p+1, inf or nan");
  }
  return value;
}

std::pair<Real, Real> parse_range(const std::string& value) {
  const std::vector<std::string> ends = text::split(value, ':');
  if (ends.size() != 2) refuse(kRangeOption, value, "is not of the form LO:HI");
  const std::pair range{parse_value(kRangeOption, ends[0]), parse_value(kRangeOption, ends[1])};
  if (!(range.first <= range.second)) refuse(kRangeOption, value, "is empty: LO must be at most HI");
  return range;
}

std::size_t parse_width(const std::string& word) {
  const std::size_t width = text::parse_number<std::size_t>(text::trim(word)).value_or(0);
  if (std::ranges::count(kWidths, width) == 0)
    refuse(kWidthsOption, word, "is not one of 1, 2, 3, 4, 8 and 16");
  return width;
}

}  // namespace

std::optional<RankRange> Narrowing::ranks_in(Type type) const {
  if (!range) return RankRange{0, all_bits(type)};
  const auto [low, high] = *range;
  // An end of zero takes in both zeros.
  const Bits first = encode(type, low == 0 ? -Real{0} : low, Rounding::kUp);
  const Bits last = encode(type, high == 0 ? 0 : high, Rounding::kDown);
  if (decode(type, first) > high || decode(type, first) < low) return std::nullopt;
  return RankRange{to_rank(type, first), to_rank(type, last)};
}

Narrowing parse_narrowing(const Settings& settings) {
  const auto given = [&](const char* option) { return settings.options.contains(option); };
  Narrowing narrowing;
  if (given(kRangeOption)) narrowing.range = parse_range(settings.option(kRangeOption));
  if (given(kWidthsOption)) {
    for (const auto& word : text::split(settings.option(kWidthsOption), ','))
      narrowing.widths.push_back(parse_width(word));
  }
  if (given(kInputOption)) {
    for (const auto& word : text::split(settings.option(kInputOption), ',')) {
      narrowing.input.push_back(parse_value(kInputOption, word));
    }
  }
  if (given(kRangeOption) && given(kInputOption))
    throw cli::UsageError("--range and --input exclude each other");
  narrowing.build_options = settings.option(kBuildOptionsOption);
  narrowing.call = settings.option(kCallOption);
  if (given(kSourceOption) != given(kCallOption))
    throw cli::UsageError("--source and --call need each other");
  if (given(kCallOption) &&
      !std::regex_match(narrowing.call.substr(0, 257), std::regex("[A-Za-z_]\\w{0,255}")))
    throw cli::UsageError("--call: '" + text::printable_line(narrowing.call) +
                          "' is not the name of a function");
  if (!given(kLimitOption)) return narrowing;
  if (!given(kCallOption)) throw cli::UsageError("--limit needs --source and --call");
  narrowing.limit = text::parse_number<double>(settings.option(kLimitOption));
  if (!(narrowing.limit >= 0.5 && narrowing.limit <= 0x1p60))
    throw cli::UsageError("--limit: expected a number of ulps from 0.5 on, such as 1.5");
  return narrowing;
}

}  // namespace clproof::builtins
