#include "check/investigation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <span>

#include "check/reproducer.hpp"
#include "reducer/reducer.hpp"
#include "report/outline.hpp"
#include "text/strings.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

constexpr const char* kCure = "-cl-opt-disable";

using namespace std::chrono_literals;

// For telling a known fault from a new one, whatever the time for reducing.
constexpr auto kGrace = 120s;

// A smaller kernel that takes longer than this, and than a few times the original, is taken to hang.
constexpr double kShortestPatienceSeconds = 4;

Evidence evidence_of(const Verdict& verdict) {
  const bool is_incident = flaws::is_incident(verdict.flaw);
  return {.flaw = verdict.flaw,
          .count = verdict.wrong,
          .example = is_incident ? Mismatch{{verdict.message}} : verdict.first_wrong};
}

bool fail_alike(const Verdict& one, const Verdict& other) {
  return one.flaw == other.flaw && (!flaws::is_incident(one.flaw) ||
                                    outline_message(evidence_of(one)) == outline_message(evidence_of(other)));
}

std::size_t lines_of(const Program& program) {
  return std::ranges::count(print(program), '\n');
}

std::string words_for(const Launch& launch) {
  const auto times = [&](const Extent& extent) {
    return fmt::format("{}", fmt::join(std::span(extent).first(launch.dimensions), " x "));
  };
  return fmt::format("{} group{} of {}", times(launch.groups), launch.group_count() == 1 ? "" : "s",
                     times(launch.group));
}

class Investigation {
 public:
  Investigation(const CaseContext& context, const Tester& tester, const Failure& failure)
      : context_(context),
        tester_(tester),
        failure_(failure),
        verdict_(failure.verdict),
        reduced_{failure.program, interpret(failure.program)} {}

  void run(Clock::time_point deadline) {
    is_cured_ = is_cured();
    const bool hangs = verdict_.flaw == flaws::kHang;
    const double seconds =
        std::min(patient_seconds(context_), kShortestPatienceSeconds + (hangs ? 0 : 4 * verdict_.seconds));
    const auto fails_on = [&](const Tester& tester, const Program& program, const Outcome& expected) {
      Verdict verdict = tester.run(program, expected, seconds);
      if (!fail_alike(verdict, failure_.verdict)) return false;
      verdict_ = std::move(verdict);
      return true;
    };
    Oracle oracle{
        std::bind_front(fails_on, std::cref(tester_)),
        [&](bool looks_known) { return Clock::now() < deadline + (looks_known ? kGrace : 0s); },
        [&](const Traits& traits) { return find_excuse(context_.known, evidence(traits)).has_value(); }};
    // A crash, a hang or an error ends its process anyway.
    if (!flaws::is_incident(verdict_.flaw)) {
      oracle.fails_afresh = [&](const Program& program, const Outcome& expected) {
        return fails_on(Tester(context_), program, expected);
      };
    }
    Reduction reduction = reduce(failure_.program, verdict_.wrong_buffer, oracle);
    // A short wait does not prove a hang.
    if (hangs && reduction.trials != 0)
      verdict_ = tester_.run(reduction.program, reduction.expected, patient_seconds(context_) / 3);
    if (!fail_alike(verdict_, failure_.verdict)) {
      verdict_ = failure_.verdict;
      return;
    }
    reduced_ = std::move(reduction);
    if (reduced_.trials != 0) is_cured_ = is_cured();
  }

  Findings findings(const std::string& prefix) const {
    const Program& program = reduced_.program;
    Evidence found = evidence(traits_of(program));
    found.is_half_reduced = !reduced_.is_finished;
    const bool is_known = find_excuse(context_.known, found).has_value();
    Findings findings{.compared = failure_.verdict.compared};
    findings.subject =
        fmt::format("{} has {} lines, reduced to {}{}; {} {} it", failure_.kernel, lines_of(failure_.program),
                    lines_of(program), reduced_.is_finished ? "" : " when the time ran out", kCure,
                    is_cured_ ? "cures" : "does not cure");
    if (flaws::is_incident(found.flaw)) {
      findings.faults.push_back(verdict_.message);
    } else {
      found.example.measurement.where += " of the reduced kernel";
      found.example.is_known = is_known;
      found.count = failure_.verdict.wrong;
      findings.add_mismatch(found.example, found.count);
    }
    if (!prefix.empty()) found.origin = {findings.subject, prefix + "c", {"--kernel", failure_.kernel}};
    findings.evidence.push_back(found);

    const std::string listing =
        fmt::format("// {}\n// Launch: {}. Traits: {}\n{}", findings.subject, words_for(program.launch),
                    fmt::join(found.traits, " "), print(program));
    findings.add_note(listing);
    findings.attachments[prefix + "cl"] = listing;
    const std::string comment =
        fmt::format("clproof test_kernels, seed {}: {}.", context_.settings.seed, findings.subject);
    findings.attachments[prefix + "c"] =
        c_reproducer(comment, context_.device.facts, program, reduced_.expected, verdict_);
    if (!reduced_.is_finished) findings.add_note("--reduce SECONDS gives the reduction more time");
    return findings;
  }

 private:
  bool is_cured() const {
    const Verdict verdict =
        tester_.run(reduced_.program, reduced_.expected, patient_seconds(context_) / 3, kCure);
    return verdict.flaw.empty() && verdict.skip_reason.empty();
  }

  Evidence evidence(Traits traits) const {
    Evidence found = evidence_of(verdict_);
    found.overloads = {
        {fmt::format("a kernel with {}{}", describe(traits), is_cured_ ? ", when it is optimised" : ""), 1,
         false}};
    traits.insert(is_cured_ ? "optimised" : "unoptimised");
    if (!verdict_.build.spirv.empty()) traits.insert("spirv");
    if (tester_.may_reorder()) traits.insert("relaxed");
    found.traits = std::move(traits);
    return found;
  }

  const CaseContext& context_;
  const Tester& tester_;
  const Failure& failure_;
  Verdict verdict_;  // of the reduced program
  Reduction reduced_;
  bool is_cured_ = false;
};

}  // namespace

double patient_seconds(const CaseContext& context) {
  return context.timeout_seconds / 5;
}

Findings investigate(const CaseContext& context, const Tester& tester, const Failure& failure,
                     Clock::time_point deadline, const std::string& prefix) {
  Investigation investigation(context, tester, failure);
  try {
    investigation.run(deadline);
  } catch (const std::exception&) {
    // The failure stands, whatever has kept it from being reduced.
    return Investigation(context, tester, failure).findings(prefix);
  }
  return investigation.findings(prefix);
}

}  // namespace clproof::kernels
