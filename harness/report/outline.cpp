#include "report/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <span>

#include "text/strings.hpp"

namespace clproof {
namespace {

// Fewer values than this say little about where the next one lies.
constexpr double kFewValues = 16;

constexpr int kFadingBinades = 8;
constexpr std::size_t kLongestLine = 200;

constexpr std::array<std::size_t, 6> kVectorWidths{1, 2, 3, 4, 8, 16};

constexpr unsigned bit_of(ValueClass value_class) {
  return 1U << static_cast<unsigned>(value_class);
}

// Magnitudes from 2^low to 2^high.
struct Binades {
  int low;
  int high;
};

std::optional<Binades> binades_of(const Quantity& quantity, bool is_negative) {
  ValueSet normal;
  normal.add(range_of(ValueClass::kNormal, is_negative, quantity.max_exponent));
  const ValueSet part = quantity.values.within(normal);
  if (part.empty()) return std::nullopt;
  const auto [least, most] =
      std::minmax({std::fabs(part.ranges().front().low), std::fabs(part.ranges().back().high)});
  const int low = std::ilogb(least);
  const int top = std::ilogb(most);
  return Binades{low, std::max(most == std::ldexp(1.0, top) ? top : top + 1, low + 1)};
}

std::optional<Binades> binades_of(const Quantity& quantity) {
  const auto positive = binades_of(quantity, false);
  const auto negative = binades_of(quantity, true);
  if (!positive || !negative) return positive ? positive : negative;
  return Binades{std::min(positive->low, negative->low), std::max(positive->high, negative->high)};
}

// How far to go beyond what was seen.
struct Reach {
  double values;     // the number of different wrong inputs, roughly
  bool is_marginal;  // the quantity is one of several operands, so the ends of its range are seldom reached

  // The extreme of n even draws from a range misses its end by 1/n of the range on average, and by 8/n once
  // in 3000 times.
  Binades widen(Binades seen, int max_exponent) const {
    const double span = seen.high - seen.low;
    const auto margin =
        static_cast<int>(span * 8 / values + (is_marginal ? span / 8 : 0)) + (values < kFewValues ? 1 : 0);
    // A fault near an end of the type stems from underflow or overflow, and fades out over the precision.
    const int far = max_exponent * 3 / 4;
    if (seen.high < -far) return {1 - max_exponent, seen.high + margin + kFadingBinades};
    if (seen.low > far) return {seen.low - margin - kFadingBinades, max_exponent + 1};
    return {std::max(seen.low - margin, 1 - max_exponent), std::min(seen.high + margin, max_exponent + 1)};
  }
};

std::string power(int exponent, bool is_negative = false) {
  return format_number(std::ldexp(is_negative ? -1.0 : 1.0, exponent));
}

// The values of one class and sign, without the sign; or with it, for a negative range of numbers.
std::string outline_part(const Quantity& quantity, ValueClass value_class, bool is_negative, Reach reach) {
  constexpr std::array<const char*, kValueClasses> kWords{"0", "subnormal", "normal", "inf", "nan"};
  ValueSet members;
  members.add(range_of(value_class, is_negative, quantity.max_exponent));
  if (quantity.values.within(members).empty()) return "";
  const char* word = kWords.at(static_cast<std::size_t>(value_class));
  if (value_class != ValueClass::kNormal) return word;
  const auto [low, high] = reach.widen(*binades_of(quantity, is_negative), quantity.max_exponent);
  if (low == 1 - quantity.max_exponent && high > quantity.max_exponent) return word;
  return power(low) + ".." + power(high);
}

std::string negated(const std::string& part) {
  const std::size_t dots = part.find("..");
  if (dots == std::string::npos) return "-" + part;
  return fmt::format("-{}..-{}", part.substr(dots + 2), part.substr(0, dots));
}

// Empty where the values are of every size.
std::string outline_values(const Quantity& quantity, Reach reach) {
  std::vector<std::string> pieces;
  for (std::size_t k = 0; k < kValueClasses; ++k) {
    const auto value_class = static_cast<ValueClass>(k);
    const std::string positive = outline_part(quantity, value_class, false, reach);
    const std::string negative = outline_part(quantity, value_class, true, reach);
    if (positive == negative) {
      if (!positive.empty()) pieces.push_back(value_class == ValueClass::kNan ? positive : "+-" + positive);
      continue;
    }
    if (!negative.empty()) pieces.push_back(negated(negative));
    if (!positive.empty()) pieces.push_back(positive);
  }
  const bool is_any = std::ranges::count(pieces, "+-normal") + std::ranges::count(pieces, "+-subnormal") == 2;
  return is_any ? "" : text::join(pieces, "|");
}

// The expected result narrows a scope only if it is special, or near an end of its type's range.
std::string outline_expected(const Quantity& expected, Reach reach) {
  const auto seen = binades_of(expected);
  const unsigned classes = expected.classes();
  const bool is_small = (classes & (bit_of(ValueClass::kInfinite) | bit_of(ValueClass::kNan))) == 0;
  const bool is_large = (classes & ~(bit_of(ValueClass::kNormal) | bit_of(ValueClass::kInfinite))) == 0;
  const bool has_subnormal = (classes & bit_of(ValueClass::kSubnormal)) != 0;
  if (!seen) return has_subnormal && is_small ? "+-0..subnormal" : outline_values(expected, reach);
  const auto [low, high] = reach.widen(*seen, expected.max_exponent);
  const int far = expected.max_exponent * 3 / 4;
  if (is_small && high < -far) return "+-0.." + power(high + 1);
  return is_large && low > far ? "+-" + power(low - 1) + "..inf" : "";
}

// A wide vector has a huge lane by chance, so only narrow ones show that the fault needs such a lane.
std::string outline_beside(const Evidence& evidence, const Quantity& beside, Reach reach) {
  const auto first = evidence.region.find(kQuantityNames.front());
  const auto seen = binades_of(beside);
  const auto is_narrow = [](const OverloadName& overload) { return overload.width <= 4; };
  const unsigned small = bit_of(ValueClass::kZero) | bit_of(ValueClass::kSubnormal);
  if (!seen || (beside.classes() & small) != 0 || first == evidence.region.end() ||
      reach.values < 8 * kFewValues || std::ranges::none_of(evidence.overloads, is_narrow)) {
    return "";
  }
  const auto own = binades_of(first->second);
  return seen->low >= std::max(8, own ? own->high : 0) ? power(seen->low) + "..inf" : "";
}

// The first words of the first complaint in a build log or in a driver's last output. Later ones name
// kernels.
std::string cause_in(const std::vector<std::string>& lines) {
  constexpr std::size_t kWords = 6;
  static const std::regex complaint("error|assert|could not|cannot|unimplemented", std::regex::icase);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::string start = line.substr(0, kLongestLine);
    if (!std::regex_search(start, complaint)) continue;
    std::vector<std::string> words = text::words_of(start);
    words.resize(std::min(words.size(), kWords));
    const std::string cause = text::join(words, " ");
    return start.find(cause) == std::string::npos ? words.front() : cause;
  }
  return "";
}

}  // namespace

std::map<std::string, std::string> outline_inputs(const Evidence& evidence) {
  const auto operand_names = std::span(kQuantityNames).first(kOperandQuantities);
  const auto overloads = static_cast<double>(std::max<std::size_t>(evidence.overloads.size(), 1));
  const Reach reach{std::max(static_cast<double>(evidence.count) / overloads, 1.0),
                    evidence.region.contains(operand_names[1])};
  // Errors that pass the limit only just, and seldom, turn up anywhere. Their ceiling is their scope.
  const Measurement& worst = evidence.example.measurement;
  if (evidence.flaw == flaws::kDistance && !evidence.is_special && worst.error < 1.5 * worst.limit &&
      reach.values < 4 * kFewValues) {
    return {};
  }

  std::map<std::string, std::string> inputs;
  const bool is_scalar_too = std::ranges::count(evidence.overloads, 1U, &OverloadName::width) != 0;
  for (const auto& [name, quantity] : evidence.region) {
    const bool is_special =
        (quantity.classes() & (bit_of(ValueClass::kNormal) | bit_of(ValueClass::kSubnormal))) == 0;
    std::string values;
    if (std::ranges::count(operand_names, name) != 0) values = outline_values(quantity, reach);
    if (name == "expected") values = outline_expected(quantity, reach);
    if (name == "got" && is_special && evidence.is_special) values = outline_values(quantity, reach);
    if (name == "beside" && !is_scalar_too) values = outline_beside(evidence, quantity, reach);
    if (!values.empty()) inputs[name] = values;
  }
  return inputs;
}

std::vector<std::string> outline_overloads(const std::set<OverloadName>& wrong,
                                           const std::set<std::size_t>& widths_run) {
  std::set<std::size_t> widths;
  for (const OverloadName& overload : wrong) {
    if (overload.is_plain) widths.insert(overload.width);
  }
  // A vector width that did not run goes with the nearest one that did, and the scalar with the narrowest.
  std::vector<std::string> items;
  for (const std::size_t width : kVectorWidths) {
    auto like = widths_run.lower_bound(width);
    if (like == widths_run.end() && !widths_run.empty()) --like;
    if (widths.contains(width) || (like != widths_run.end() && widths.contains(*like)))
      items.push_back(std::to_string(width));
  }
  if (items.size() == kVectorWidths.size()) return {};
  for (const OverloadName& overload : wrong) {
    if (std::ranges::count(items, std::to_string(overload.width)) == 0) items.push_back(overload.label);
  }
  return items;
}

double outline_ceiling(const Evidence& evidence) {
  if (evidence.flaw != flaws::kDistance || evidence.size > 1e30) return kUnbounded;
  // The largest rounding error varies little between seeds. The largest gross error varies widely.
  const double size = std::max(evidence.size, 1e-30) *
                      (evidence.severity() == Severity::kGross || evidence.size > 1e6 ? 1000 : 2);
  const double step = std::pow(10.0, std::floor(std::log10(size)) - 1);
  return *text::parse_number<double>(fmt::format("{:.2g}", std::ceil(size / step) * step));
}

std::string outline_message(const Evidence& incident) {
  // A hang is found by whichever limit runs out first.
  if (incident.flaw == flaws::kHang) return "";
  const std::vector<std::string> lines = text::split(incident.message(), '\n');
  std::string line = lines.front().substr(0, kLongestLine);
  // The overloads have a column of their own.
  for (const OverloadName& overload : incident.overloads) {
    if (const std::size_t at = line.find(" " + overload.label + " "); at != std::string::npos)
      line.replace(at + 1, overload.label.size(), "*");
  }
  if (const std::string cause = cause_in(lines); !cause.empty()) line += "*" + cause;
  static const std::regex changing(R"(\S*/\S*|\b(0x[0-9a-f]+|[0-9][0-9.]*)\b|[^ -~]+|\[)");
  return std::regex_replace(line, changing, "*");
}

}  // namespace clproof
