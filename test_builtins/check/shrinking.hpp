#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cases/reproducer.hpp"
#include "check/policy.hpp"
#include "device/program_text.hpp"

// For faults that show only when overloads share a kernel: finds a few that are enough.
namespace clproof::builtins {

struct Member {
  Workload workload;
  const Overload* overload;
};

std::vector<Member> members_of(const std::vector<Workload>& workloads);

class Shrinker {
 public:
  using Writer = std::function<std::string(const ProgramText&)>;

  Shrinker(const CaseContext& context, std::string options, std::size_t group_size, std::string_view flaw,
           Writer writer);

  // The C program in which these overloads share kernels as in the quick phase.
  std::string write(const std::vector<Member>& members) const;

  // That of as few of them as still show the flaw, with `kept` among them. Empty if all together do not.
  std::optional<std::string> shrink(std::vector<Member> members, const Overload* kept = nullptr) const;

 private:
  const CaseContext& context_;
  std::string options_;
  std::size_t group_size_;
  std::string flaw_;
  Writer writer_;
};

// Case::make_reproducer, for a crash, a hang or a failed build that no overload shows alone.
void shrink_shared_kernel(CaseContext& context, const Subject& subject, const Narrowing& narrowing);

}  // namespace clproof::builtins
