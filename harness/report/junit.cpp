#include "report/junit.hpp"

#include <fmt/format.h>

#include <map>

#include "cases/registry.hpp"
#include "report/describe.hpp"
#include "text/escape.hpp"

namespace clproof {
namespace {

using text::escape_markup;

struct Section {
  std::size_t tests = 0;
  std::map<std::string_view, std::size_t> elements;
  double seconds = 0;
  std::string body;
};

// The child of <testcase> that tells its outcome; empty for a pass.
std::string_view outcome_element(const CaseResult& result) {
  switch (outcome_of(result.status)) {
    case Outcome::kFailed:
      return result.lost_worker ? "error" : "failure";
    case Outcome::kSkipped:
      return "skipped";
    default:
      return {};
  }
}

void count(Section& section, std::string_view element, double seconds) {
  ++section.tests;
  ++section.elements[element];
  section.seconds += seconds;
}

std::string test_case(const CaseResult& result, std::string_view element) {
  const std::string summary = escape_markup(summarise(result));
  const std::string content =
      element.empty() ? fmt::format("<system-out>{}</system-out>", summary)
                      : fmt::format(R"(<{0} message="{1}: {2}">{3}</{0}>)", element,
                                    status_name(result.status), summary, escape_markup(explain(result)));
  return fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}">{}</testcase>)",
                     escape_markup(group_of(result.name)), escape_markup(variant_of(result.name)),
                     result.seconds, content) +
         "\n";
}

std::string attributes(std::string_view name, Section& section) {
  return fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", escape_markup(name),
                     section.tests, section.elements["failure"], section.elements["error"], section.seconds);
}

}  // namespace

std::string junit_xml(const RunRecord& run) {
  Section all;
  std::map<std::string, Section> groups;
  const auto add = [&](const CaseResult& result, std::string_view element) {
    Section& group = groups[std::string(group_of(result.name))];
    count(all, element, result.seconds);
    count(group, element, result.seconds);
    group.body += test_case(result, element);
  };
  for (const auto& result : run.cases) add(result, outcome_element(result));
  // An interrupted run must not look green.
  for (const auto& name : run.unfinished) {
    add({.name = name, .parts = 0, .findings = {.faults = {"the run ended before this case did"}}}, "error");
  }

  const std::string properties = fmt::format(
      R"(<properties><property name="device" value="{}"/><property name="seed" value="{}"/></properties>)",
      escape_markup(describe_device(run.device)), run.settings.seed);
  for (auto& [name, group] : groups) {
    all.body += fmt::format("  <testsuite {} skipped=\"{}\">\n    {}\n{}  </testsuite>\n",
                            attributes(name, group), group.elements["skipped"], properties, group.body);
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{}</testsuites>\n",
                     attributes(run.suite, all), all.body);
}

}  // namespace clproof
