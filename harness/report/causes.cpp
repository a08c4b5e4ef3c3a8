#include "report/causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "cases/registry.hpp"
#include "report/outline.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

using Group = std::vector<Sighting>;

// If this many functions go wrong in the same way, they probably share one cause.
constexpr std::size_t kManyFunctions = 6;

constexpr std::size_t kNamesInTitle = 3;
constexpr std::size_t kLongestRegionInTitle = 40;

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kPhrases{{
    {flaws::kDistance, "results beyond the limit"},
    {flaws::kZeroSign, "a zero of the wrong sign"},
    {flaws::kNan, "a NaN in place of a number"},
    {flaws::kInfinity, "an infinity in place of a finite number"},
    {flaws::kLostNan, "a wrong result for a NaN"},
    {flaws::kLostInfinity, "something else in place of an infinity"},
    {flaws::kBits, "wrong results"},
    {flaws::kNeverWritten, "results never written"},
    {flaws::kHang, "a hang"},
    {flaws::kCrash, "a crash"},
    {flaws::kError, ""},
}};

template <class Item, class Key>
std::vector<std::vector<Item>> group_by(const std::vector<Item>& items, Key key) {
  std::vector<std::vector<Item>> groups;
  std::map<std::string, std::size_t> places;
  for (const Item& item : items) {
    const auto [place, is_new] = places.try_emplace(key(item), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(item);
  }
  return groups;
}

std::string stem_of(const Sighting& sighting) {
  return std::string(group_of(sighting.result->name));
}

std::vector<std::string> overloads_of(const Group& group) {
  std::set<OverloadName> wrong;
  std::set<std::size_t> widths_run;
  for (const auto& [result, evidence] : group) {
    if (evidence->overloads.empty()) return {};
    wrong.insert(evidence->overloads.begin(), evidence->overloads.end());
    widths_run.insert(result->findings.widths.begin(), result->findings.widths.end());
  }
  return outline_overloads(wrong, widths_run);
}

// Empty if it shows in the plain mode.
std::set<std::string> modes_of(const Group& group) {
  std::set<std::string> modes;
  for (const Sighting& sighting : group) modes.insert(sighting.result->topic.mode);
  return modes.contains(std::string(kPlainMode)) || modes.contains("") ? std::set<std::string>() : modes;
}

// Not empty where the evidence names its cause by itself, whatever the function.
std::string plain_cause(const Sighting& sighting) {
  const auto& [result, evidence] = sighting;
  const std::string whose = result->blame.includes_driver ? "" : result->blame.other + " ";
  if (evidence->is_advisory) return "advisory " + evidence->example.rule;
  const bool is_reduced = !evidence->traits.empty() && !evidence->overloads.empty();
  const std::string label = is_reduced ? evidence->overloads.begin()->label : "";
  if (flaws::is_incident(evidence->flaw)) return whose + evidence->flaw + outline_message(*evidence) + label;
  if (is_reduced) return whose + label;
  if (evidence->flaw == flaws::kNeverWritten) return whose + evidence->flaw;
  // A suite without functions runs the same kernels in many cases.
  return result->topic.function.empty() && result->findings.worst_by_flaw.empty() ? whose + "values" : "";
}

// The label of a program whose reduction was cut short may name what has not gone yet. So it takes the cause
// of fully reduced programs that fail alike, if it has all that they have in common.
std::vector<Group> group_by_plain_cause(const Group& sightings) {
  Group whole;
  std::ranges::copy_if(sightings, std::back_inserter(whole), [](const Sighting& one) {
    return !one.evidence->traits.empty() && !one.evidence->is_half_reduced;
  });
  const std::vector<Group> reduced = group_by(whole, plain_cause);
  return group_by(sightings, [&](const Sighting& sighting) {
    const Evidence& own = *sighting.evidence;
    const auto explains = [&](const Group& group) {
      const Evidence& other = *group.front().evidence;
      return own.is_half_reduced && own.flaw == other.flaw &&
             std::ranges::includes(own.traits, common_traits(group)) &&
             (!flaws::is_incident(own.flaw) || outline_message(own) == outline_message(other));
    };
    const auto cause = std::ranges::find_if(reduced, explains);
    return plain_cause(cause == reduced.end() ? sighting : cause->front());
  });
}

// The sightings of one function's name part by build mode, and special values part from ordinary ones, unless
// the same flaw shows on both sides.
std::vector<Group> split_function(const Group& all) {
  const auto mode_of = [&](const Sighting& sighting) {
    const auto is_plain_twin = [&](const Sighting& other) {
      return other.result->topic == Topic{sighting.result->topic.function, std::string(kPlainMode)} &&
             other.evidence->flaw == sighting.evidence->flaw;
    };
    return std::ranges::any_of(all, is_plain_twin) ? std::string(kPlainMode) : sighting.result->topic.mode;
  };
  std::vector<Group> groups;
  for (const Group& of_mode : group_by(all, mode_of)) {
    std::set<std::string> ordinary_flaws;
    bool is_mostly_wrong = false;
    for (const auto& [result, evidence] : of_mode) {
      if (evidence->is_special) continue;
      ordinary_flaws.insert(evidence->flaw);
      is_mostly_wrong = is_mostly_wrong || result->findings.wrong > result->findings.compared / 2;
    }
    std::ranges::move(group_by(of_mode,
                               [&](const Sighting& sighting) {
                                 const std::string& flaw = sighting.evidence->flaw;
                                 return is_mostly_wrong || ordinary_flaws.contains(flaw) ? "" : flaw;
                               }),
                      std::back_inserter(groups));
  }
  return groups;
}

// How a group goes wrong, apart from its function.
std::string symptoms_of(const Group& group) {
  const auto worst =
      std::ranges::min(group, {}, [](const Sighting& one) { return one.evidence->severity(); });
  const Evidence& evidence = *worst.evidence;
  return fmt::format("{}/{}/{}/{}", evidence.is_special ? evidence.flaw : "", evidence.is_special,
                     fmt::join(modes_of(group), " "), fmt::join(overloads_of(group), " "));
}

std::map<std::string, std::string> inputs_of(const Group& group) {
  Evidence all = *group.front().evidence;
  for (const Sighting& sighting : group) all.absorb(*sighting.evidence);
  return outline_inputs(all);
}

// What sets the wrong values apart from others, in terms that do not depend on the function.
std::string occasion_of(const Group& group) {
  auto inputs = inputs_of(group);
  return fmt::format("{}/{}", inputs.contains("beside"), inputs["expected"]);
}

// Functions with the same symptoms share a cause if they are many, if only some widths are wrong and on the
// same occasion, or if their names begin with the same word.
void join_functions(const std::vector<Group>& alike, std::vector<Group>& joined) {
  const auto family = [&](const Group& group) -> std::string {
    if (alike.size() >= kManyFunctions) return "";
    return overloads_of(group).empty() ? text::split(stem_of(group.front()), '_').front()
                                       : occasion_of(group);
  };
  for (const std::vector<Group>& relatives : group_by(alike, family)) {
    Group& whole = joined.emplace_back();
    for (const Group& group : relatives) whole.insert(whole.end(), group.begin(), group.end());
  }
}

std::string names_in(const Group& group) {
  std::set<std::string> functions;
  for (const Sighting& sighting : group) {
    const CaseResult& result = *sighting.result;
    functions.insert(result.topic.function.empty() ? result.name : result.topic.function);
  }
  if (functions.size() == 1) return *functions.begin();
  std::vector<std::string> stems;
  for (const Group& of_stem : group_by(group, stem_of)) stems.push_back(stem_of(of_stem.front()));
  if (stems.size() <= kNamesInTitle + 1) return text::join(stems, ", ");
  return fmt::format("{} and {} more", fmt::join(stems.begin(), stems.begin() + kNamesInTitle, ", "),
                     stems.size() - kNamesInTitle);
}

// Only where one short phrase holds for all of the group.
std::string region_in(const Group& group) {
  for (const Sighting& sighting : group) {
    if (sighting.evidence->region.empty() || stem_of(sighting) != stem_of(group.front())) return "";
  }
  std::string words;
  for (const auto& [name, values] : inputs_of(group)) {
    if (name != "got" && name != "expected") words += fmt::format(" {}={}", name, values);
  }
  return words.empty() || words.size() > kLongestRegionInTitle ? "" : ", for" + words;
}

}  // namespace

std::set<std::string> common_traits(const Group& group) {
  std::set<std::string> common = group.front().evidence->traits;
  for (const Sighting& sighting : group)
    std::erase_if(common,
                  [&](const std::string& trait) { return !sighting.evidence->traits.contains(trait); });
  return common;
}

std::vector<Group> group_by_cause(const Group& sightings) {
  std::vector<Group> groups;
  std::vector<Group> of_functions;
  for (const Group& group : group_by_plain_cause(sightings)) {
    if (!plain_cause(group.front()).empty()) {
      groups.push_back(group);
      continue;
    }
    for (const Group& of_stem : group_by(group, stem_of))
      std::ranges::move(split_function(of_stem), std::back_inserter(of_functions));
  }
  for (const std::vector<Group>& alike : group_by(of_functions, symptoms_of)) join_functions(alike, groups);
  std::ranges::stable_sort(groups, std::less(), [](const Group& group) { return group.front().result; });
  return groups;
}

std::string title_of(const Group& group) {
  const Evidence& example = *group.front().evidence;
  std::string title = names_in(group) + ": ";
  if (example.is_advisory) return title + "a result that the specification advises against, or leaves open";
  const auto* phrase = std::ranges::find(kPhrases, example.flaw, [](const auto& row) { return row.first; });
  const bool has_phrase = phrase != kPhrases.end() && !phrase->second.empty();
  title += has_phrase ? std::string(phrase->second) : text::split(example.message(), '\n').front();

  std::vector<std::string> overloads = overloads_of(group);
  const auto is_width = [](const std::string& item) { return text::parse_number<int>(item).has_value(); };
  if (!overloads.empty() && std::ranges::all_of(overloads, is_width)) {
    title += fmt::format(", at width{} {}", overloads.size() == 1 ? "" : "s", fmt::join(overloads, ", "));
  } else if (overloads.size() == 1) {
    title += ", in " + overloads.front();
  }
  title += region_in(group);
  const std::set<std::string> modes = modes_of(group);
  return modes.empty() ? title : fmt::format("{}, in mode {}", title, fmt::join(modes, " and "));
}

}  // namespace clproof
