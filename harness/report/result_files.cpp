#include "report/result_files.hpp"

#include <fmt/core.h>

#include "report/html.hpp"
#include "report/junit.hpp"
#include "report/result_json.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCsvName = "results.csv";
constexpr const char* kJsonName = "results.json";
constexpr const char* kJunitName = "junit.xml";
constexpr const char* kHtmlName = "report.html";

std::string results_csv(const RunRecord& run) {
  std::string lines;
  for (const auto& result : run.cases)
    lines += fmt::format("{},{}\n", result.name, status_name(result.status));
  return lines;
}

void write_attachments(const fs::path& folder, const RunRecord& run) {
  for (const auto& result : run.cases) {
    for (const auto& [suffix, contents] : result.findings.attachments) {
      // A suffix that was read from a file must not lead out of the folder.
      text::replace_file(folder / (result.name + "." + fs::path(suffix).filename().string()), contents);
    }
  }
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

void write_result_files(const ResultPaths& paths, const std::vector<RunRecord>& runs) {
  const RunRecord run = join_suites(runs);
  if (!paths.folder.empty()) {
    text::replace_file(paths.folder / kCsvName, results_csv(run));
    text::replace_file(paths.folder / kJsonName, results_json(runs));
    text::replace_file(paths.folder / kJunitName, junit_xml(run));
    text::replace_file(paths.folder / kHtmlName, report_html(runs));
    write_attachments(paths.folder / "reproducers", run);
  }
  if (!paths.junit.empty()) text::replace_file(paths.junit, junit_xml(run));
  if (!paths.khronos.empty()) text::replace_file(paths.khronos, khronos_json(run));
}

void remove_result_files(const ResultPaths& paths) {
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
