#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/evidence.hpp"

namespace clproof {

// The build mode without options. A fault that shows there is taken to show in every other.
constexpr std::string_view kPlainMode = "strict";

// Stands for the overloads of a failure that none of them shows when it runs alone.
constexpr std::string_view kSharedKernel = "a kernel with several overloads";

// What a case tries, in the words of a baseline.
struct Topic {
  std::string function;  // "sin.float"; empty if the suite names only cases
  std::string mode;      // "strict", "ftz"

  bool operator==(const Topic&) const = default;
};

// Where a fault shows. An empty list or map sets no condition, but for `flaws`.
struct Scope {
  std::vector<std::string> functions;  // patterns of a function or of a case's name
  std::vector<std::string> modes;
  std::vector<std::string> overloads;         // widths, or patterns of labels
  std::map<std::string, std::string> inputs;  // by quantity, for parse_values()
  std::set<std::string, std::less<>> flaws;
  double ceiling = kUnbounded;   // of a distance
  std::string message;           // a pattern of a part of an incident's message
  double share = 1;              // of a case's values, the most that it may make wrong
  std::set<std::string> traits;  // a reduced program must have them all

  bool applies_to(const std::string& case_name, const Topic& topic) const;
  bool has_flaw(std::string_view flaw, double size) const;
  bool has_overload(const OverloadName& overload) const;

  // For evidence from a case that it applies to.
  bool covers(const Evidence& evidence) const;

  bool operator==(const Scope&) const = default;
};

// The conditions of Scope::inputs, parsed once for each type that they are applied to.
class InputConditions {
 public:
  explicit InputConditions(const Scope& scope);

  // Both functions take an index into kQuantityNames. `max_exponent_of` gives the largest exponent of that
  // quantity's type, or 0 if there is no such quantity. `lies_in` also takes the values that are allowed.
  template <class MaxExponentOf, class LiesIn>
  bool hold(MaxExponentOf max_exponent_of, LiesIn lies_in) {
    return std::ranges::all_of(conditions_, [&](Condition& condition) {
      const std::size_t quantity = condition.quantity;
      const int max_exponent = quantity < kQuantityNames.size() ? max_exponent_of(quantity) : 0;
      return max_exponent != 0 && lies_in(quantity, condition.values_for(max_exponent));
    });
  }

 private:
  struct Condition {
    const ValueSet& values_for(int max_exponent);

    std::size_t quantity = 0;
    std::string text;
    std::map<int, ValueSet> parsed;
  };

  std::vector<Condition> conditions_;
};

// A row of a baseline. A fault has several where one scope would be too wide.
struct KnownFault {
  std::string title;
  Severity severity = Severity::kGross;
  std::string rule;
  Scope scope;

  bool operator==(const KnownFault&) const = default;
};

// The first of a case's known faults that covers the evidence. An advisory needs none.
std::optional<std::size_t> find_excuse(const std::vector<KnownFault>& known, const Evidence& evidence);

}  // namespace clproof
