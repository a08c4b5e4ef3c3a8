#include "check/policy.hpp"

#include <algorithm>
#include <regex>

namespace clproof::builtins {
namespace {

// Powers of two, for the quick, standard and full tiers.
using ByTier = std::array<int, 3>;

ByTier sweep_sizes(const Subject& subject, const Operation& operation) {
  const Function& function = *subject.function;
  if (subject.kind == Kind::kSanity) return operation.has_literal() ? ByTier{11, 14, 16} : ByTier{13, 18, 20};
  const bool is_sparse = subject.kind == Kind::kSpecial && !operation.has_special_results;
  if (is_sparse || operation.role == Role::kSide) return {14, 18, 22};
  if (subject.mode != Mode::kStrict) return {16, function.is_real ? 22 : 18, 26};
  if (!function.is_real || function.type == Type::kDouble) return {16, 24, 28};
  return {input_bits(operation) == 32 && function.type == Type::kFloat ? 20 : 17, 24, 28};
}

template <class Value>
void keep_overloads(std::vector<Operation>& operations, Value Overload::*member,
                    const std::vector<Value>& kept) {
  for (Operation& operation : operations) {
    std::erase_if(operation.overloads,
                  [&](const Overload& overload) { return std::ranges::count(kept, overload.*member) == 0; });
  }
  std::erase_if(operations, [](const Operation& operation) { return operation.overloads.empty(); });
}

// The variations are those of a built-in, which a user's function need not have.
void call_instead(std::vector<Operation>& operations, const std::string& group, const std::string& call) {
  const std::regex name("\\b" + group + "\\(");
  std::erase_if(operations, [&](const Operation& operation) {
    return operation.role != Role::kMain || !std::regex_search(operation.overloads.front().body, name);
  });
  for (Operation& operation : operations) {
    std::erase_if(operation.overloads, [&](const Overload& overload) {
      // The name of a conversion changes with the width.
      if (!std::regex_search(overload.body, name)) return true;
      return overload.label.find('*') != std::string::npos &&
             overload.label.find("private") == std::string::npos;
    });
    for (Overload& overload : operation.overloads) {
      for (std::string* text : {&overload.label, &overload.body})
        *text = std::regex_replace(*text, name, call + "(");
    }
  }
  std::erase_if(operations, [](const Operation& operation) { return operation.overloads.empty(); });
}

struct Search {
  ByTier sizes;
  ByTier rounds;
};

bool takes_vectors(const Function& function) {
  return std::ranges::any_of(function.operations(),
                             [](const Operation& operation) { return operation.operands[0].lanes > 1; });
}

Search search_for(const Subject& subject, Pace pace) {
  const bool is_deep = subject.function->is_inexact && subject.mode == Mode::kStrict;
  if (!is_deep || pace == Pace::kSimulator) return {{12, 16, 20}, {4, 4, 4}};
  if (subject.function->type != Type::kDouble) return {{12, 16, 20}, {24, 32, 32}};
  // The host is far too slow in judging whole vectors for a GPU's longer search.
  const bool is_long = pace == Pace::kGpu && !takes_vectors(*subject.function);
  return is_long ? Search{{13, 22, 23}, {24, 48, 32}} : Search{{13, 16, 20}, {24, 32, 32}};
}

}  // namespace

std::vector<Tier> phases_of(const Subject& subject, Tier tier) {
  std::vector<Tier> phases;
  for (const Tier phase : {Tier::kQuick, Tier::kStandard, Tier::kFull}) {
    if (phase >= subject.first_tier && phase <= tier) phases.push_back(phase);
  }
  return phases;
}

std::vector<Operation> operations_for(const Function& function, Mode mode, Tier tier,
                                      const Narrowing& narrowing) {
  std::vector<Operation> operations = function.operations();
  for (std::size_t k = 0; k < operations.size(); ++k) operations[k].stream = k;
  const bool is_sample = tier == Tier::kQuick && mode != Mode::kStrict;
  if (is_sample) {
    // Compilers rewrite calls with a literal most under relaxed math.
    const bool keeps_literals = mode == Mode::kRelaxed && function.type == Type::kFloat;
    std::erase_if(operations, [&](const Operation& operation) {
      return operation.role != Role::kMain && !(keeps_literals && operation.has_literal());
    });
    for (Operation& operation : operations) operation.overloads.front().wants_own_kernel = false;
  }
  // A compiler that may assume finite values may take a call with any other for code that never runs.
  if (liberties_in(mode, narrowing.build_options).assumes_finite)
    std::erase_if(operations, [](const Operation& operation) { return operation.role == Role::kFolded; });
  if (!narrowing.call.empty()) call_instead(operations, function.group, narrowing.call);
  if (!narrowing.widths.empty()) {
    keep_overloads(operations, &Overload::width, narrowing.widths);
  } else if (is_sample && narrowing.input.empty()) {
    keep_overloads(operations, &Overload::width, {1, 4});
  }
  if (!narrowing.labels.empty()) keep_overloads(operations, &Overload::label, narrowing.labels);
  // A literal cannot take the user's values.
  std::erase_if(operations, [&](const Operation& operation) {
    return (narrowing.range && !operation.operands[0].literals.empty()) ||
           (!narrowing.input.empty() && operation.has_literal());
  });
  return operations;
}

Allowance allowance_for(const Subject& subject, const Operation& operation, std::size_t main_operations,
                        Tier tier, Pace pace) {
  const bool is_simulator = pace == Pace::kSimulator;
  const bool is_sanity = subject.kind == Kind::kSanity;
  if (operation.role == Role::kSingleItem) return {.listed = is_sanity ? 0U : 12U, .sweep = {8, 0}};
  if (operation.role == Role::kFolded)
    return {.sweep = {is_simulator ? kGranulePoints : 64 * kGranulePoints, 0}};

  const auto of_tier = [&](ByTier sizes) {
    const std::uint64_t size = std::uint64_t{1} << sizes.at(static_cast<std::size_t>(tier));
    return is_simulator ? std::clamp<std::uint64_t>(size >> 7, 64, tier == Tier::kQuick ? 512 : size) : size;
  };
  const bool is_main = operation.role == Role::kMain && !is_sanity;
  const std::uint64_t points = of_tier(sweep_sizes(subject, operation));
  Allowance allowance{.listed = is_sanity ? 0 : of_tier({is_main ? 15 : 13, 18, 20}),
                      .sweep = {is_main ? points / main_operations + 1 : points, points}};
  if (is_main && tier == Tier::kFull && !is_simulator) allowance.sweep.exhaustive = std::uint64_t{1} << 32;
  if (is_main && subject.function->is_real && subject.kind == Kind::kAccuracy) {
    const Search search = search_for(subject, pace);
    allowance.search = of_tier(search.sizes);
    allowance.rounds = search.rounds.at(static_cast<std::size_t>(tier));
  }
  return allowance;
}

bool is_long(const Subject& subject, Tier tier, const Narrowing& narrowing) {
  if (tier != Tier::kFull || subject.kind == Kind::kSanity || !narrowing.input.empty()) return false;
  return std::ranges::any_of(subject.function->operations(), [&](const Operation& operation) {
    const int bits = input_bits(operation);
    return operation.role == Role::kMain && bits > 24 &&
           (bits <= 32 || subject.kind == Kind::kAccuracy || operation.has_special_results);
  });
}

}  // namespace clproof::builtins
