// The cases of --shape and --problem.

#include <fmt/format.h>

#include <algorithm>

#include "callbacks.hpp"
#include "cases.hpp"
#include "check.hpp"
#include "cli/program.hpp"
#include "element_types.hpp"
#include "text/strings.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::transpose_checks {
namespace {

void check_given(CaseContext& context, const GivenProblem& given, const PlanChoices& choices) {
  if (const auto* permutation = std::get_if<fft::PermuteProblem>(&given.problem))
    return check(context, *permutation, choices);
  check(context, std::get<fft::TransposeProblem>(suite_callbacks().add_to(given)), choices);
}

}  // namespace

void add_given_problem(Registry& registry, const Settings& settings, const std::string& text,
                       const PlanChoices& choices) {
  if (settings.options.contains("--shape")) throw cli::UsageError("--shape and --problem exclude each other");
  const GivenProblem given = parse_given_problem(text, "test_transpose");
  add_portable_and_tuned(
      registry, {"problem.given", [=](CaseContext& context) { check_given(context, given, choices); }});
}

void add_given_shape(Registry& registry, const std::string& text) {
  constexpr std::uint64_t kMostElements = std::uint64_t{1} << 40;
  std::vector<std::size_t> numbers;
  for (const std::string& piece : text::split(text, 'x'))
    numbers.push_back(text::parse_number<std::size_t>(piece).value_or(0));
  if (numbers.size() == 2) numbers.push_back(1);
  if (numbers.size() != 3 || std::ranges::min(numbers) == 0 ||
      kMostElements / numbers[0] / numbers[1] < numbers[2]) {
    throw cli::UsageError("--shape: expected ROWSxCOLUMNS or ROWSxCOLUMNSxBATCH, with 1 to 2^40 elements");
  }
  for (const Type& type : kTypes) {
    const fft::TransposeProblem problem{numbers[0], numbers[1], numbers[2], type.precision, type.format};
    add_portable_and_tuned(registry, {fmt::format("given_shape.{}", type.name),
                                      [problem](CaseContext& context) { check(context, problem, {}); }});
  }
}

}  // namespace clproof::transpose_checks
