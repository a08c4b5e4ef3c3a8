#include "driver/suites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <system_error>

#include "cli/program.hpp"
#include "os/process.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof::driver {
namespace {

constexpr std::size_t kLargestListBytes = std::size_t{1} << 20;

// Empty if the suite takes the options and these names.
std::optional<std::string> refusal_of(const std::string& suite, const Arguments& arguments,
                                      const Words& names) try {
  Words command{os::program_folder() / suite, "--list", "--results", arguments.results / suite};
  command.insert(command.end(), names.begin(), names.end());
  command.insert(command.end(), arguments.options.begin(), arguments.options.end());
  const auto [exit, errors] = os::execute_quietly({command});
  if (exit.code() == cli::kExitSuccess) return std::nullopt;
  if (exit.code() == cli::kExitUsage) return std::string(text::trim(errors));
  throw cli::UsageError(
      fmt::format("{} cannot run (exit code {}): {}", suite, exit.code(), text::trim(errors)));
} catch (const std::system_error& error) {
  throw cli::UsageError(error.what());
}

[[noreturn]] void refuse(const Words& refusals) {
  throw cli::UsageError("no suite takes this command line:\n" + text::join(refusals, "\n"));
}

std::map<std::string, Words> names_by_suite(const Words& suites, const Arguments& arguments) {
  std::map<std::string, Words> names;
  for (const std::string& name : arguments.names) {
    Words refusals;
    for (const std::string& suite : suites) {
      if (const auto refusal = refusal_of(suite, arguments, {name})) {
        refusals.push_back(*refusal);
      } else {
        names[suite].push_back(name);
      }
    }
    if (refusals.size() == suites.size()) refuse(refusals);
  }
  return names;
}

}  // namespace

Words installed_suites() try {
  const std::filesystem::path list = cli::shared_data_folder() / "suites.txt";
  Words suites = text::words_of(text::read_file(list, kLargestListBytes));
  if (suites.empty()) throw std::runtime_error("'" + list.string() + "' names no suite");
  return suites;
} catch (const std::runtime_error& error) {
  throw cli::UsageError(error.what());
}

std::vector<Invocation> choose_suites(const Words& suites, const Arguments& arguments) {
  std::map<std::string, Words> names = names_by_suite(suites, arguments);
  std::vector<Invocation> chosen;
  Words refusals;
  for (const std::string& suite : suites) {
    if (!arguments.names.empty() && !names.contains(suite)) continue;
    const auto refusal = refusal_of(suite, arguments, names[suite]);
    if (refusal) refusals.push_back(refusal->empty() ? suite + " refuses the options" : *refusal);
    chosen.push_back({suite, names[suite], refusal ? refusals.back() : ""});
  }
  if (refusals.size() == chosen.size()) refuse(refusals);
  return chosen;
}

}  // namespace clproof::driver
