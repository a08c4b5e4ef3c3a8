#include "report/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/program.hpp"
#include "report/describe.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

using Pieces = std::vector<const StoredRun*>;

[[noreturn]] void refuse(const StoredRun& one, const StoredRun& other, const Difference& difference) {
  throw cli::UsageError(fmt::format("cannot join runs with a different {}: {} has {}, {} has {}",
                                    difference.what, one.file.string(), difference.first, other.file.string(),
                                    difference.second));
}

// The settings that all pieces must share.
RunRecord settings_of(const RunRecord& run) {
  return {run.suite,  run.version,  run.command, run.started, 0,
          run.device, run.settings, {},          run.repeat,  run.baseline};
}

// "1-3, 7": the numbers from `first` to `last` that are not in `present`.
std::string absent_numbers(const std::set<std::size_t>& present, std::size_t first, std::size_t last) {
  std::vector<std::string> ranges;
  const auto add_up_to = [&](std::size_t end) {
    if (first < end)
      ranges.push_back(first + 1 == end ? std::to_string(first) : fmt::format("{}-{}", first, end - 1));
    first = end + 1;
  };
  std::ranges::for_each(present, add_up_to);
  add_up_to(last + 1);
  return text::join(ranges, ", ");
}

void name_missing_shards(const Pieces& pieces, std::vector<std::string>& gaps) {
  std::map<std::size_t, std::set<std::size_t>> indices_by_count;
  for (const StoredRun* piece : pieces)
    indices_by_count[piece->run.shard.count].insert(piece->run.shard.index);
  for (const auto& [count, indices] : indices_by_count) {
    if (indices.size() == count) continue;
    gaps.push_back(fmt::format("missing: shard {} of {} of {}", absent_numbers(indices, 1, count), count,
                               pieces.front()->run.suite));
  }
}

void name_unfinished_shards(const Pieces& pieces, std::vector<std::string>& gaps) {
  for (const StoredRun* piece : pieces) {
    const RunRecord& run = piece->run;
    if (run.shard.count > 1 && !run.unfinished.empty())
      gaps.push_back(
          fmt::format("unfinished: shard {} of {} of {}", run.shard.index, run.shard.count, run.suite));
  }
}

// The cases of one suite, as they come in from its pieces.
class CaseTable {
 public:
  explicit CaseTable(std::vector<std::string>& gaps) : gaps_(gaps) {}

  void add(const StoredRun& piece) {
    for (const auto& name : piece.run.selected) entry(name);
    for (const auto& result : piece.run.cases) add(result, piece);
    for (const auto& name : piece.run.unfinished) entry(name);
  }

  void move_into(RunRecord& run) {
    for (const auto& name : order_) {
      CaseResult& result = entries_.at(name).result;
      if (result.parts_done.empty()) {
        gaps_.push_back("missing: " + name);
      } else if (!result.is_whole()) {
        gaps_.push_back(fmt::format("missing: part {} of {} (its parts are 0-{})",
                                    absent_numbers(result.parts_done, 0, result.parts - 1), name,
                                    result.parts - 1));
      }
      // If some parts failed, the case has failed even though others are missing.
      if (result.is_whole() || outcome_of(result.status) == Outcome::kFailed) {
        run.cases.push_back(std::move(result));
      } else {
        run.unfinished.push_back(name);
      }
    }
  }

 private:
  struct Entry {
    CaseResult result;
    std::map<std::size_t, const StoredRun*> source_of_part;
  };

  Entry& entry(const std::string& name) {
    const auto [found, is_new] = entries_.try_emplace(name, Entry{{.name = name, .status = Status::kSkip}});
    if (is_new) order_.push_back(name);
    return found->second;
  }

  void add(const CaseResult& result, const StoredRun& piece) {
    auto& [whole, source_of_part] = entry(result.name);
    const StoredRun* twin = nullptr;
    bool has_news = result.own_status() != whole.own_status();
    for (const std::size_t part : result.parts_done) {
      const auto [source, is_new] = source_of_part.try_emplace(part, &piece);
      has_news = has_news || is_new;
      if (!is_new) twin = source->second;
    }
    if (twin != nullptr) {
      gaps_.push_back(fmt::format("doubled: {} is in {} and in {}", result.name, twin->file.string(),
                                  piece.file.string()));
    }
    if (whole.parts_done.empty()) {
      whole = result;
    } else if (whole.parts != result.parts) {
      throw cli::UsageError(
          fmt::format("{}: {} has another number of parts elsewhere", piece.file.string(), result.name));
    } else if (has_news) {
      whole.merge(result);
      whole.conclude();
    }
  }

  std::vector<std::string>& gaps_;
  std::vector<std::string> order_;
  std::map<std::string, Entry> entries_;
};

RunRecord merge_suite(const Pieces& pieces, std::vector<std::string>& gaps) {
  RunRecord run = settings_of(pieces.front()->run);
  CaseTable table(gaps);
  for (const StoredRun* piece : pieces) {
    if (const auto difference = first_difference(run, settings_of(piece->run))) {
      refuse(*pieces.front(), *piece, *difference);
    }
    run.started = std::min(run.started, piece->run.started);
    run.seconds += piece->run.seconds;
    table.add(*piece);
  }
  const std::size_t gaps_before = gaps.size();
  table.move_into(run);
  // After the cases, which may be thousands. Another piece may have made up for an unfinished one.
  if (gaps.size() != gaps_before) name_unfinished_shards(pieces, gaps);
  name_missing_shards(pieces, gaps);
  return run;
}

}  // namespace

Merged merge_runs(const std::vector<StoredRun>& pieces) {
  std::map<std::string, Pieces> by_suite;
  const std::string device = describe_device(pieces.at(0).run.device);
  for (const StoredRun& piece : pieces) {
    const std::string own = describe_device(piece.run.device);
    if (own != device) refuse(pieces.front(), piece, {"device", device, own});
    by_suite[piece.run.suite].push_back(&piece);
  }
  Merged merged;
  for (const auto& [suite, own] : by_suite) merged.suites.push_back(merge_suite(own, merged.gaps));
  return merged;
}

}  // namespace clproof
