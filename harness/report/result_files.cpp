#include "report/result_files.hpp"

#include <fmt/format.h>

#include "cli/program.hpp"
#include "os/files.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "report/result_json.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestResultsBytes = std::size_t{1} << 30;

// NFS cannot lock the folder itself.
constexpr const char* kLockName = ".lock";

std::string results_csv(const RunRecord& run) {
  std::string lines;
  for (const auto& result : run.cases)
    lines += fmt::format("{},{}\n", result.name, status_name(result.status));
  return lines;
}

std::map<fs::path, const std::string*> reproducers_of(const fs::path& folder, const RunRecord& run) {
  std::map<fs::path, const std::string*> files;
  for (const auto& result : run.cases) {
    for (const auto& [suffix, contents] : result.findings.attachments) {
      // A suffix that was read from a file must not lead out of the folder.
      const std::string name = result.name + "." + fs::path(suffix).filename().string();
      files[folder / kReproducersName / name] = &contents;
    }
  }
  return files;
}

}  // namespace

ResultPaths ResultPaths::for_device(const DeviceRecord& device) const {
  const std::string tag = text::join(text::split(device.selector, ' '), "_");
  const auto tagged = [&](const fs::path& file) {
    return file.empty() ? file
                        : file.parent_path() / (file.stem().string() + "_" + tag + file.extension().string());
  };
  return {folder.empty() ? folder : folder / tag, tagged(junit), tagged(khronos)};
}

os::Descriptor lock_results_folder(const fs::path& folder) try {
  std::error_code reported_by_lock;
  fs::create_directories(folder, reported_by_lock);
  std::optional<os::Descriptor> lock = os::try_lock(folder / kLockName);
  if (!lock) throw cli::UsageError("another run is using '" + folder.string() + "'");
  return std::move(*lock);
} catch (const std::system_error& error) {
  throw cli::UsageError(error.what());
}

void write_result_files(const ResultPaths& paths, const std::vector<RunRecord>& runs) {
  const RunRecord run = join_suites(runs);
  if (!paths.folder.empty()) {
    // A merge replaces its output in place.
    if (!fs::exists(paths.folder / kJournalName)) remove_reproducers(paths.folder);
    text::replace_file(paths.folder / kCsvName, results_csv(run));
    text::replace_file(paths.folder / kJsonName, results_json(runs));
    text::replace_file(paths.folder / kJunitName, junit_xml(run));
    text::replace_file(paths.folder / kHtmlName, report_html(runs));
    for (const auto& [file, contents] : reproducers_of(paths.folder, run))
      text::replace_file(file, *contents);
  }
  if (!paths.junit.empty()) text::replace_file(paths.junit, junit_xml(run));
  if (!paths.khronos.empty()) text::replace_file(paths.khronos, khronos_json(run));
}

std::vector<RunRecord> read_results(const fs::path& file) {
  return parse_results(text::read_file(file, kLargestResultsBytes));
}

void remove_reproducers(const fs::path& folder) {
  if (!fs::is_directory(folder / kReproducersName)) return;
  RunRecord run;
  try {
    run = join_suites(read_results(folder / kJsonName));
  } catch (const std::exception&) {
    return;  // Nothing tells them from the user's own files.
  }
  for (const auto& [file, contents] : reproducers_of(folder, run)) fs::remove(file);
}

void remove_result_files(const ResultPaths& paths) {
  if (!paths.folder.empty()) remove_reproducers(paths.folder);
  std::vector<fs::path> files{paths.junit, paths.khronos};
  for (const char* name : {kCsvName, kJsonName, kJunitName, kHtmlName}) {
    if (!paths.folder.empty()) files.push_back(paths.folder / name);
  }
  for (const fs::path& file : files) {
    std::error_code ignored;
    if (fs::is_regular_file(fs::symlink_status(file, ignored))) fs::remove(file, ignored);
  }
}

}  // namespace clproof
