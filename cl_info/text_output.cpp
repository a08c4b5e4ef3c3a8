#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clproof/ocl/query.hpp"
#include "output.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"
#include "text/units.hpp"

namespace clproof::info {
namespace {

constexpr std::size_t kValueColumn = 30;
constexpr std::size_t kValueWidth = 80;

std::string wrap(const std::vector<std::string>& pieces, std::string_view separator) {
  std::vector<std::string> lines(1);
  for (const auto& piece : pieces) {
    if (!lines.back().empty()) {
      lines.back() += separator;
      if (lines.back().size() + piece.size() >= kValueWidth) {
        lines.emplace_back();
      } else {
        lines.back() += ' ';
      }
    }
    lines.back() += text::printable_line(piece);
  }
  return text::join(lines, "\n" + std::string(kValueColumn, ' '));
}

struct ValueText {
  Kind kind;

  std::string operator()(const QueryFailure& failure) const { return "unknown: " + failure.message; }
  std::string operator()(bool value) const { return value ? "yes" : "no"; }
  std::string operator()(const std::vector<std::size_t>& sizes) const {
    return fmt::format("{}", fmt::join(sizes, " x "));
  }

  std::string operator()(const std::string& value) const {
    return kind == Kind::kWords ? wrap(ocl::split_words(value), "") : text::printable_line(value);
  }

  std::string operator()(std::uint64_t value) const {
    if (kind == Kind::kBytes) return text::format_bytes(value);
    if (kind == Kind::kBits) return fmt::format("{} ({} bits)", text::format_bytes(value / 8), value);
    return fmt::format("{}{}", value, kind == Kind::kMegahertz ? " MHz" : "");
  }

  std::string operator()(const std::vector<Flag>& flags) const {
    std::vector<std::string> labels;
    labels.reserve(flags.size());
    for (const Flag& flag : flags) labels.emplace_back(flag.label);
    if (kind != Kind::kFloatConfig) return wrap(labels, ",");
    if (flags.empty()) return "not supported";
    if (flags.front().bit != CL_FP_DENORM) labels.insert(labels.begin(), "no subnormals");
    return wrap(labels, ",");
  }
};

std::string table(const std::vector<Property>& properties, const std::string& margin) {
  const text::Table layout({{.width = kValueColumn}, {}}, 0);
  std::string lines;
  for (const Property& property : properties) {
    lines += layout.line(
        {margin + std::string(property.label), std::visit(ValueText{property.kind}, property.value)});
  }
  return lines;
}

}  // namespace

std::string as_text(const std::vector<PlatformReport>& platforms) {
  std::vector<std::string> sections;
  for (const auto& platform : platforms) {
    sections.push_back(fmt::format("Platform pid{}\n{}", platform.index, table(platform.properties, "  ")));
    if (platform.devices.empty()) {
      sections.back() +=
          fmt::format("  No devices{}{}\n", platform.error.empty() ? "" : ": ", platform.error);
    }
    for (const auto& [entry, properties] : platform.devices) {
      sections.push_back(fmt::format("  Device {}{}\n{}", ocl::selector(entry),
                                     entry.is_default ? " * (the platform's default)" : "",
                                     table(properties, "    ")));
    }
  }
  return text::join(sections, "\n");
}

}  // namespace clproof::info
