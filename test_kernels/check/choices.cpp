#include "check/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof::kernels {
namespace {

constexpr double kLongestSeconds = 30 * 24 * 3600;

std::optional<double> read_seconds(const Settings& settings, const std::string& option) {
  const std::string given = settings.option(option);
  if (given.empty()) return std::nullopt;
  const std::map<std::string, double> units{{"", 1},     {"s", 1},    {"m", 60},
                                            {"min", 60}, {"h", 3600}, {"d", 24 * 3600}};
  const std::size_t digits = std::min(given.find_first_not_of("0123456789."), given.size());
  const auto number = text::parse_number<double>(given.substr(0, digits));
  const auto unit = units.find(text::to_lower(text::trim(given.substr(digits))));
  if (!number || unit == units.end() || *number * unit->second > kLongestSeconds)
    throw cli::UsageError(
        fmt::format("{}: '{}' is not a time of up to 30 days, such as 90s, 15m or 8h", option, given));
  return *number * unit->second;
}

std::optional<KernelName> read_kernel(const std::string& given) {
  if (given.empty()) return std::nullopt;
  const std::vector<std::string> halves = text::split(given, '.');
  const auto family = std::ranges::find(families(), halves.front(), &Family::name);
  const auto number = text::parse_number<std::size_t>(halves.back());
  if (halves.size() != 2 || family == families().end() || !number)
    throw cli::UsageError(
        fmt::format("--kernel: '{}' is not a family and a number, such as scan.0017", given));
  return KernelName{&*family, *number};
}

}  // namespace

std::string KernelName::text() const {
  return fmt::format("{}.{:04}", family->name, number);
}

std::vector<SuiteOption> suite_options() {
  return {
      {"--duration", "TIME", "Hunt with fresh kernels for so long, as in 8h, in place of the tier's cases"},
      {"--reduce", "TIME", "The time for reducing each failure"},
      {"--kernel", "NAME", "Only this kernel, which may be one of a hunt"},
      {"--show", "", "Print each kernel", true},
      {.name = "--schedule",
       .help = "No effect here; taken so that one command line suits all suites",
       .choices = {"gpu", "cpu"}}};
}

Choices read_choices(const Settings& settings) {
  Choices choices{read_seconds(settings, "--duration"), read_seconds(settings, "--reduce"),
                  read_kernel(settings.option("--kernel")), settings.options.contains("--show")};
  if (choices.hunt_seconds && *choices.hunt_seconds < 1) throw cli::UsageError("--duration: the least is 1s");
  return choices;
}

}  // namespace clproof::kernels
