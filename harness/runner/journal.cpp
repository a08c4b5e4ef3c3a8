#include "runner/journal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "report/describe.hpp"
#include "report/result_json.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::size_t kLargestJournalBytes = std::size_t{1} << 30;

fs::path journal_file(const fs::path& folder) {
  return folder / "journal.jsonl";
}

std::string result_line(const CaseResult& result) {
  return dump_json({{"result", result}}) + "\n";
}

fs::path start_file(const fs::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept) {
  std::string lines = dump_json(run) + "\n";
  for (const auto& result : kept) lines += result_line(result);
  text::replace_file(journal_file(folder), lines);
  return journal_file(folder);
}

}  // namespace

Journal::Journal(const fs::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept)
    : file_(start_file(folder, run, kept), text::OutputFile::Mode::kAppend) {}

void Journal::note_start(const std::string& name, std::size_t part) {
  file_.write(dump_json({{"start", name}, {"part", part}}) + "\n");
  // A driver can freeze the machine. Waiting for the disk before every short case would cost too much.
  if (std::chrono::steady_clock::now() < next_sync_) return;
  file_.sync();
  next_sync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

void Journal::note_result(const CaseResult& result) {
  file_.write(result_line(result));
}

std::optional<RunRecord> Journal::read(const fs::path& folder) {
  const fs::path file = journal_file(folder);
  if (!fs::exists(file) || fs::is_empty(file)) return std::nullopt;
  auto lines = text::split(text::read_file(file, kLargestJournalBytes), '\n');
  lines.pop_back();

  std::size_t index = 0;
  try {
    auto run = parse_json(lines.empty() ? "" : lines.front()).get<RunRecord>();
    while (++index < lines.size()) {
      const Json entry = parse_json(lines[index]);
      if (!entry.contains("start")) run.cases.push_back(entry.at("result").get<CaseResult>());
    }
    return run;
  } catch (const std::exception& error) {
    throw cli::UsageError(
        fmt::format("cannot resume: {}, line {}: {}", file.string(), index + 1, error.what()));
  }
}

void require_same_run(const RunRecord& before, const RunRecord& now) {
  if (const auto difference = first_difference(before, now)) {
    throw cli::UsageError(
        fmt::format("cannot resume with a different {}: the journal has {}, this run has {}",
                    difference->what, difference->first, difference->second));
  }
}

}  // namespace clproof
