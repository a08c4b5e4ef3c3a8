#pragma once

#include <string>

#include "cases/case_context.hpp"
#include "device/job.hpp"
#include "interpreter/interpreter.hpp"

namespace clproof::kernels {

// What the user asks of every build.
struct BuildChoices {
  std::string options;
  bool uses_spirv = false;

  // Whether the options let the compiler reorder real arithmetic.
  bool may_reorder() const;
};

// What a device made of a kernel.
struct Verdict {
  std::string flaw;     // empty if it is right; flaws::kBits for any wrong value
  std::string message;  // of an incident
  std::string skip_reason;
  std::uint64_t compared = 0;
  std::uint64_t wrong = 0;
  Mismatch first_wrong;
  std::string wrong_buffer;
  double seconds = 0;

  // How it was built.
  std::string options;
  Bytes spirv;
};

// Compares the contents of the parameters with what the interpreter found.
Verdict judge(const Program& program, const Outcome& expected, const std::vector<Bytes>& contents);

// Runs kernels in a sandbox.
class Tester {
 public:
  Tester(const CaseContext& context, BuildChoices choices);

  const BuildChoices& choices() const { return choices_; }

  Verdict run(const Program& program, const Outcome& expected, double seconds,
              const std::string& more_options = "") const;

 private:
  ocl::DeviceFacts device_;
  BuildChoices choices_;
  Sandbox sandbox_;
};

}  // namespace clproof::kernels
