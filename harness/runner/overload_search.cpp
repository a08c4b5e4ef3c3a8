#include "runner/overload_search.hpp"

#include <algorithm>
#include <utility>

namespace clproof {
namespace {

bool has_incident(const Scope& scope) {
  return std::ranges::any_of(scope.flaws, flaws::is_incident);
}

bool is_of_shared_kernels(const KnownFault& fault) {
  return std::ranges::count(fault.scope.overloads, kSharedKernel) != 0;
}

void blame_the_shared_kernel(CaseResult& result) {
  for (Evidence& evidence : result.findings.evidence) {
    if (!evidence.is_advisory) evidence.overloads = {{std::string(kSharedKernel), 0, false}};
  }
}

struct Incidents {
  bool has_news = false;
  bool is_vague = false;  // a known one whose record names no overloads; not a hang, which is slow to trace
};

Incidents incidents_in(const CaseResult& result, const std::vector<KnownFault>& known) {
  Incidents found;
  for (const Evidence& evidence : result.findings.evidence) {
    if (!flaws::is_incident(evidence.flaw)) continue;
    const auto excuse = find_excuse(known, evidence);
    found.has_news = found.has_news || !excuse;
    found.is_vague =
        found.is_vague || (excuse && known[*excuse].scope.overloads.empty() && evidence.flaw != flaws::kHang);
  }
  return found;
}

}  // namespace

bool has_known_incident(const std::vector<KnownFault>& known) {
  return std::ranges::any_of(known, has_incident, &KnownFault::scope) ||
         std::ranges::any_of(known, is_of_shared_kernels);
}

OverloadSearch::OverloadSearch(const Case& test, std::vector<KnownFault> known) : known_(std::move(known)) {
  if (test.overloads) all_ = test.overloads();
  Group rest = all_;
  for (const KnownFault& fault : known_) {
    if (!has_incident(fault.scope)) continue;
    const auto is_other = [&](const OverloadName& overload) { return !fault.scope.has_overload(overload); };
    const auto own = std::stable_partition(rest.begin(), rest.end(), is_other);
    if (own != rest.end()) groups_.emplace_back(own, rest.end());
    rest.erase(own, rest.end());
  }
  if (!rest.empty() || groups_.empty()) groups_.push_front(rest);
}

std::vector<std::string> OverloadSearch::next() const {
  std::vector<std::string> labels;
  if (groups_.front().size() != all_.size())
    std::ranges::transform(groups_.front(), std::back_inserter(labels), &OverloadName::label);
  return labels;
}

void OverloadSearch::take(CaseResult result, bool ended_early, bool has_time) {
  const Group group = std::move(groups_.front());
  groups_.pop_front();
  result.complete_evidence();
  for (Evidence& evidence : result.findings.evidence) {
    if (!flaws::is_incident(evidence.flaw)) continue;
    evidence.overloads = {group.begin(), group.end()};
    for (const OverloadName& overload : group) {
      if (overload.is_plain) result.findings.widths.insert(overload.width);
    }
  }
  const bool can_split = singles_left_ == 0 && group.size() > 1;
  if (can_split && result.findings.failed() && std::ranges::any_of(known_, is_of_shared_kernels)) {
    blame_the_shared_kernel(result);
    keep(std::move(result), false);
    return split(group, false);
  }

  const auto [has_news, is_vague] = incidents_in(result, known_);
  if (singles_left_ != 0) {
    // A known fault in one overload does not explain a new one in the group.
    if (has_news || (is_vague && !is_new_)) untraced_.reset();
    keep(std::move(result), has_news);
    go_on_tracing(has_time || !is_new_);
  } else if (can_split && ended_early && (has_news ? has_time : is_vague)) {
    untraced_ = std::move(result);
    split(group, has_news);
  } else {
    keep(std::move(result), has_news);
  }
}

void OverloadSearch::split(const Group& group, bool is_new) {
  for (std::size_t k = group.size(); k > 0; --k) groups_.push_front({group[k - 1]});
  singles_left_ = group.size();
  is_new_ = is_new;
}

void OverloadSearch::go_on_tracing(bool has_time) {
  if (--singles_left_ == 0 && untraced_) {
    if (is_new_ && has_time) blame_the_shared_kernel(*untraced_);
    keep(*std::exchange(untraced_, {}), is_new_);
  }
  for (; !has_time && singles_left_ > 1; --singles_left_) {
    groups_[1].insert(groups_[1].begin(), groups_[0].begin(), groups_[0].end());
    groups_.pop_front();
  }
}

void OverloadSearch::keep(CaseResult result, bool has_new_incident) {
  const bool is_first_news = has_new_incident && !std::exchange(has_kept_news_, true);
  if (!result_) {
    result_ = std::move(result);
    return;
  }
  result_->merge(result);
  Findings& findings = result_->findings;
  if (is_first_news && !result.findings.attachments.empty())
    findings.attachments = std::move(result.findings.attachments);
  // The user's options may leave nothing of one group.
  if (findings.is_left_out && findings.compared != 0) {
    findings.is_left_out = false;
    findings.skip_reason.clear();
  }
}

}  // namespace clproof
