#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <random>
#include <span>
#include <utility>

#include "text/strings.hpp"

namespace clproof::cli {

struct CommandLine::Parser {
  // CLI11 knows no names like -inv, and no value that is only taken if it is 0 or 1. Both are spelled out
  // before it sees them.
  std::string without_aliases(const std::string& names) {
    std::vector<std::string> kept = text::split(names, ',');
    const std::string last = kept.back();
    std::erase_if(kept, [&](const std::string& name) {
      return name.size() > 2 && name[1] != '-' && aliases.emplace(name, last).second;
    });
    return text::join(kept, ",");
  }

  // Last first, as CLI11 takes them.
  std::vector<std::string> spelled_out(std::span<const char* const> arguments) const {
    std::vector<std::string> words;
    for (const std::string word : arguments) {
      if (!words.empty() && switches.contains(words.back()) && (word == "0" || word == "1")) {
        words.back() = switches.at(words.back()) + "=" + word;
      } else {
        words.push_back(aliases.contains(word) ? aliases.at(word) : word);
      }
    }
    return {words.rbegin(), words.rend()};
  }

  CLI::App app;
  std::map<std::string, std::string> aliases;   // to the long name
  std::map<std::string, std::string> switches;  // likewise
};

CommandLine::CommandLine(const std::string& program, const std::string& description,
                         const std::string& footer)
    : parser_(std::make_unique<Parser>()) {
  parser_->app.name(program)->description(description)->footer(footer);
  parser_->app.set_version_flag("-v,--version", fmt::format("{} (clproof) {}", program, version()));
  parser_->app.get_formatter()->column_width(36);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& value, const std::string& help) {
  auto* added = parser_->app.add_flag(parser_->without_aliases(names), value, help);
  if (help.empty()) added->group("");
}

void CommandLine::flag(const std::string& names, const std::string& help,
                       const std::function<void()>& when_given) {
  parser_->app.add_flag_callback(parser_->without_aliases(names), when_given, help);
}

void CommandLine::flag_or_digit(const std::string& names, bool& value, const std::string& help) {
  flag(names, value, help);
  const auto each = text::split(names, ',');
  for (const auto& name : each) parser_->switches[name] = each.back();
}

void CommandLine::option(const std::string& names, const std::string& value_name, const std::string& help,
                         Reader read) {
  const auto read_each = [names, read = std::move(read)](const CLI::results_t& values) {
    try {
      for (const auto& value : values) read(value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", names, error.what()));
    }
    return true;
  };
  auto* added = parser_->app.add_option(parser_->without_aliases(names), read_each, help)
                    ->type_name(value_name)
                    ->take_all();
  if (help.empty()) added->group("");
}

void CommandLine::option(const std::string& names, const std::string& value_name, const std::string& help,
                         std::string& value) {
  option(names, value_name, help, [&value](const std::string& text) {
    if (text.empty()) throw UsageError("the value is empty");
    value = text;
  });
}

void CommandLine::choice(const std::string& names, const std::vector<std::string>& choices,
                         const std::string& help, const std::function<void(std::size_t)>& read) {
  option(names, text::join(choices, "|"), help, [choices, read](const std::string& text) {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end()) {
      throw UsageError(fmt::format("'{}' is not one of {}", text, text::join(choices, ", ")));
    }
    read(static_cast<std::size_t>(found - choices.begin()));
  });
}

void CommandLine::number(const std::string& names, std::size_t& value, std::size_t least, std::size_t most,
                         const std::string& help) {
  option(names, "N", help,
         [&value, least, most](const std::string& text) { value = parse_in_range(text, least, most); });
}

void CommandLine::words(const std::string& name, const std::string& help, Reader read) {
  const auto read_each = [read = std::move(read)](const CLI::results_t& values) {
    for (const auto& value : values) read(value);
    return true;
  };
  parser_->app.add_option(name, read_each, help)->expected(1, -1)->allow_extra_args();
}

bool CommandLine::has_flag(const std::string& name) const {
  const CLI::Option* found = parser_->app.get_option_no_throw(name);
  return found != nullptr && found->get_items_expected_max() == 0;
}

bool CommandLine::parse(int argc, const char* const* argv) {
  try {
    parser_->app.parse(parser_->spelled_out({argv + 1, argv + argc}));
    return true;
  } catch (const CLI::Success& answered) {
    parser_->app.exit(answered);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (--help lists the options)", error.what()));
  }
}

void add_seed_option(CommandLine& line, const std::string& help, std::uint64_t& seed, bool* is_random) {
  line.option("--seed", "N|random", help, [&seed, is_random](const std::string& text) {
    if (is_random != nullptr) *is_random = text == "random";
    seed = text == "random" ? std::random_device()()
                            : parse_in_range(text, 0, std::numeric_limits<std::uint64_t>::max());
  });
}

std::uint64_t parse_in_range(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto value = text::parse_number<std::uint64_t>(text);
  if (!value || *value < least || *value > most) {
    throw UsageError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return *value;
}

}  // namespace clproof::cli
