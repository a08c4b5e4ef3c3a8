#include "checks/given_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "checks/callbacks.hpp"
#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof::fft_checks {
namespace {

// Stored input that stood for two points would have to be two values at once.
void require_distinct_inputs(const fft::Problem& problem) {
  fft::Problem mirrored = fft::resolved(problem);
  std::swap(mirrored.input, mirrored.output);
  mirrored.input = {mirrored.input.format};
  mirrored.transposed = false;
  try {
    fft::resolved(mirrored);
  } catch (const fft::Error&) {
    throw cli::UsageError("the input's elements overlap, and such a transform cannot be checked");
  }
}

// Results that overflow or are flushed to zero would be held against the driver.
void require_moderate_scale(const fft::Problem& problem) {
  const int decades = problem.precision == fft::Precision::kSingle ? 20 : 200;
  if (problem.scale == 0 || std::abs(std::log10(std::abs(problem.scale))) <= decades) return;
  throw cli::UsageError(
      fmt::format("only a scale of 0, or of 1e-{0} to 1e{0} in size, can be checked", decades));
}

fft::Problem parse_with_callbacks(std::string text) {
  std::ranges::replace(text, ' ', ',');
  std::vector<std::string> words = text::split(text, ',');
  const auto take = [&](const char* word) { return std::erase(words, word) != 0; };
  const bool pre = take("pre");
  const bool pre_local = take("pre_local");
  const bool post = take("post");
  const bool post_local = take("post_local");

  fft::Problem problem = fft::parse_problem(text::join(words, ","));
  if (problem.pre || problem.post) {
    throw cli::UsageError("there is no reference for a callback of your own; the words pre and post add one");
  }
  if (pre || pre_local) problem.pre = counting_callback(CallbackKind::kPre, problem, pre_local);
  if (post || post_local) problem.post = counting_callback(CallbackKind::kPost, problem, post_local);
  return problem;
}

}  // namespace

fft::Problem given_problem(const std::function<fft::Problem()>& describe) {
  try {
    fft::Problem problem = describe();
    require_distinct_inputs(problem);
    require_moderate_scale(problem);
    return problem;
  } catch (const fft::Error& error) {
    throw cli::UsageError(error.what());
  } catch (const std::overflow_error& error) {
    throw cli::UsageError(error.what());
  }
}

fft::Problem given_problem(const std::string& text) {
  return given_problem([&] { return parse_with_callbacks(text); });
}

std::string problem_text(const fft::Problem& problem) {
  fft::Problem bare = problem;
  bare.pre.reset();
  bare.post.reset();
  std::string text = fft::to_text(bare);
  if (problem.pre) text += problem.pre->local_bytes == 0 ? ",pre" : ",pre_local";
  if (problem.post) text += problem.post->local_bytes == 0 ? ",post" : ",post_local";
  return text;
}

}  // namespace clproof::fft_checks
