#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

// A run as its distinct faults: what a person would file as one bug each.
namespace clproof {

// It points into the run.
struct Sighting {
  const CaseResult* result;
  const Evidence* evidence;
};

struct Fault {
  std::string title;
  Severity severity = Severity::kGross;
  std::string rule;
  bool is_known = false;
  std::vector<Sighting> sightings;  // the first is its example

  // Only these fail a run.
  bool is_new() const { return !is_known && severity != Severity::kAdvisory; }
  std::vector<std::string> cases() const;

  // The command that repeats its example; empty if there is none.
  std::string rerun() const;
};

// New faults, then known ones, then advisories; each by severity.
std::vector<Fault> faults_of(const RunRecord& run);

// The titles of known faults that none of their cases in this run showed.
std::vector<std::string> known_faults_not_seen(const RunRecord& run);

}  // namespace clproof
