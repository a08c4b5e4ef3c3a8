#pragma once

#include <string>

#include "cases/case_context.hpp"
#include "device/job.hpp"
#include "interpreter/interpreter.hpp"

namespace clproof::kernels {

constexpr const char* kGroupIsTooLarge = "the compiled kernel does not allow a group of this size";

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
  Build build;
};

// Compares the contents of the parameters with what the interpreter found.
Verdict judge(const Program& program, const Outcome& expected, const std::vector<Bytes>& contents);

// Runs kernels in a sandbox.
class Tester {
 public:
  // Throws RouteIsClosed if not even an empty kernel can go the user's route.
  explicit Tester(const CaseContext& context);

  // Whether the user's options let the compiler reorder real arithmetic.
  bool may_reorder() const { return may_reorder_; }

  Verdict run(const Program& program, const Outcome& expected, double seconds,
              const std::string& more_options = "") const;

 private:
  ocl::DeviceFacts device_;
  Compiler compiler_;
  bool may_reorder_;
  Sandbox sandbox_;
};

}  // namespace clproof::kernels
