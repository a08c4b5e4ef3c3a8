#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clproof/fft/any_problem.hpp"

// Problems that a user gives as text. What cannot be checked throws a cli::UsageError, so that a mistake in
// the text is never held against the driver.
namespace clproof {

// The words pre and post, or pre_local and post_local, stand for a suite's own callbacks. They are the only
// ones that it has references for.
enum class CallbackUse { kNone, kPlain, kLocalMemory };

struct GivenProblem {
  fft::AnyProblem problem;  // without the callbacks, unless it is an array
  CallbackUse pre = CallbackUse::kNone;
  CallbackUse post = CallbackUse::kNone;
};

// What those words mean in a suite. Its callbacks multiply each element by a weight.
struct SuiteCallbacks {
  std::function<fft::AnyProblem(const GivenProblem&)> add_to;
  std::function<double(std::size_t address)> pre_weight;
  std::function<double(std::size_t address)> post_weight;
};

// With the name of a `suite`, the problem must be of a kind that this suite checks.
GivenProblem parse_given_problem(std::string text, std::string_view suite = {});

// The problem must be valid, and its input elements must not overlap.
void require_checkable(const fft::AnyProblem& problem);

// The text that parse_given_problem() reads back. Any callbacks are taken to be the suite's own.
std::string problem_text(fft::AnyProblem problem);

// Removes the word from a problem's text, and returns whether it was there.
bool take_word(std::string& text, std::string_view word);

}  // namespace clproof
