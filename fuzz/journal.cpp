#include "runner/journal.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "cases/random.hpp"
#include "cli/program.hpp"
#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "report/junit.hpp"
#include "report/result_files.hpp"
#include "report/result_json.hpp"
#include "target.hpp"
#include "text/strings.hpp"

namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kOddValues =
    R"([0, 1, 7, -1, 0.5, 1e300, -1e300, 18446744073709551615, 16777216, true, null, "", "Pass", "nan", "crash", [], {}])";

void collect(Json& value, std::vector<Json*>& all) {
  all.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& inner : value) collect(inner, all);
}

std::string with_another_value(const std::string& line, clproof::Random& random) {
  static const Json odd = Json::parse(kOddValues);
  Json json = clproof::parse_json(line);
  std::vector<Json*> values;
  collect(json, values);
  const Json other = random.below(4) == 0 ? *random.pick(values) : odd.at(random.below(odd.size()));
  *random.pick(values) = other;
  return clproof::dump_json(json);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// Few changes of bytes leave valid JSON, so most changes here replace a whole value.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) try {
  using namespace clproof;
  Random random(seed, "journal");
  std::vector<std::string> lines = text::split(fuzz::text_of(data, size), '\n');
  if (lines.size() < 2 || random.below(4) == 0) return LLVMFuzzerMutate(data, size, room);
  std::string& line = lines.at(random.below(lines.size() - 1));
  line = with_another_value(line, random);
  return text::join(lines, "\n").copy(reinterpret_cast<char*>(data), room);
} catch (const std::exception&) {
  return LLVMFuzzerMutate(data, size, room);
}

// What --resume does with a journal. The seeds have no checksums, which no changed line would pass.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  static const text::TemporaryFolder folder;
  fuzz::store(folder.file(kJournalName), fuzz::text_of(data, size));
  std::optional<JournalContents> journal;
  try {
    journal = Journal::read(folder.path());
  } catch (const cli::UsageError&) {
    return 0;
  }
  if (!journal) return 0;

  RunRecord& run = journal->run;
  // cl_report takes the same records from results.json as they stand.
  faults_text(run, false);
  for (CaseResult& result : run.cases) {
    CaseResult whole{.name = result.name, .parts = result.parts, .topic = result.topic};
    whole.merge(result);
    whole.conclude();
    fuzz::require(!whole.findings.failed() || outcome_of(whole.status) != Outcome::kPassed,
                  "a failure does not pass");
    explain(whole);
    result = std::move(whole);
  }
  faults_text(run, false);
  junit_xml(run);
  const RunRecord stored = parse_results(results_json({run})).at(0);
  fuzz::require(std::ranges::equal(stored.cases, run.cases, {}, &CaseResult::status, &CaseResult::status),
                "the results of a resumed run open with their statuses");
  return 0;
}
