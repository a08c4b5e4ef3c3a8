#include "report/tool/stored_runs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/program.hpp"
#include "report/result_json.hpp"
#include "text/files.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestResultsBytes = std::size_t{1} << 30;
constexpr const char* kFileName = "results.json";

std::vector<fs::path> files_in(const fs::path& place, const fs::path& left_out) {
  if (!fs::is_directory(place)) return {place};
  if (fs::exists(place / kFileName)) return {place / kFileName};
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(place); entry != fs::end(entry); ++entry) {
    if (!entry->is_directory() || !fs::exists(entry->path() / kFileName)) continue;
    entry.disable_recursion_pending();
    std::error_code absent;
    if (!fs::equivalent(entry->path(), left_out, absent)) files.push_back(entry->path() / kFileName);
  }
  if (files.empty()) throw std::runtime_error(fmt::format("it holds no {}, nor do its folders", kFileName));
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<StoredRun> load_runs(const fs::path& place, const fs::path& left_out) {
  std::vector<StoredRun> stored;
  fs::path at = place;
  try {
    for (const auto& file : files_in(place, left_out)) {
      at = file;
      for (auto& run : parse_results(text::read_file(file, kLargestResultsBytes))) {
        stored.push_back({file, std::move(run)});
      }
    }
  } catch (const std::exception& error) {
    throw cli::UsageError(fmt::format("{}: {}", at.string(), error.what()));
  }
  return stored;
}

}  // namespace clproof
