#pragma once

#include <vector>

#include "cases/settings.hpp"
#include "inputs/stages.hpp"

// How much each tier's phase tries.
namespace clproof::builtins {

// The function, kind and mode that a case tests.
struct Subject {
  const Function* function;
  Kind kind;
  Mode mode;
  Tier first_tier;
};

// A case has one phase for each tier from its first to the run's, so each tier holds the one before.
std::vector<Tier> phases_of(const Subject& subject, Tier tier);

// The operations and overloads that a tier's phase and the user's options leave.
std::vector<Operation> operations_for(const Function& function, Mode mode, Tier tier,
                                      const Narrowing& narrowing);

// The numbers of points for one operation.
struct Allowance {
  std::uint64_t listed = 0;
  Budget sweep{0, 0};
  std::uint64_t search = 0;  // in each round
  int rounds = 0;
};

// How many points a device can take beside others. A GPU's are limited only by the host that judges them.
enum class Pace { kSimulator, kCpu, kGpu };

// `main_operations` share the function's budget.
Allowance allowance_for(const Subject& subject, const Operation& operation, std::size_t main_operations,
                        Tier tier, Pace pace);

// Whether a case of the full tier is long enough to be cut into parts and given every core.
bool is_long(const Subject& subject, Tier tier, const Narrowing& narrowing);

}  // namespace clproof::builtins
