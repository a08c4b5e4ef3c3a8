#include "planner/planner.hpp"

#include "planner/search.hpp"
#include "problem/callback_reach.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

// Chance may pick radices for which no tile fits, or a plan that is too large, and then draws again.
constexpr int kMostDraws = 20;
constexpr std::size_t kMostHalvings = 4;

constexpr std::string_view kCallbackAdvice =
    "; a callback works without scratch only if it uses its buffer as '((global T*)buffer)[off]' alone, and "
    "out of place always stores there";

// No-scratch mode keeps unfinished data in the buffer that a callback works on. That is safe only with one
// that keeps to its own element. Out of place it must also replace that element, or the data would stay.
bool callbacks_need_scratch(const Operation& operation) {
  if (operation.post) {
    const Reach reach = reach_of_post(*operation.post, operation.output.format, operation.precision());
    if (operation.is_in_place() ? reach == Reach::kAnywhere : reach != Reach::kAlwaysOwnElement) return true;
  }
  return operation.pre && operation.is_in_place() &&
         reach_of_pre(*operation.pre, operation.input.format, operation.precision()) == Reach::kAnywhere;
}

bool is_fourier(const Operation& operation) {
  return std::holds_alternative<Fourier>(operation.kind);
}

Target target_for(const Operation& operation, Target target) {
  if (!operation.only_moves()) require_precision(target, operation.precision());
  target.callbacks_need_scratch = is_fourier(operation) && callbacks_need_scratch(operation);
  return without_local_bytes(target, local_bytes_of(operation.pre) + local_bytes_of(operation.post));
}

// A recipe without steps. It refuses at once what the device cannot hold.
Recipe with_buffers(const Operation& operation, const Target& target) {
  Recipe recipe(operation.title);
  recipe.set_operation(std::make_shared<const Operation>(operation));
  // Out of place, an FFT's callback may keep its side in a form of its own, of a size that we cannot know.
  const bool may_have_own_form = is_fourier(operation) && !operation.is_in_place();
  const auto require = [&](Role role, const Tensor& tensor, bool has_own_form) {
    recipe.require_buffer({role, tensor.format}, has_own_form ? 1 : tensor.end_byte(), tensor.first_byte());
  };
  require(Role::kInput, operation.input, may_have_own_form && operation.pre);
  require(operation.is_in_place() ? Role::kInput : Role::kOutput, operation.output,
          may_have_own_form && operation.post && !target.avoids_scratch());
  if (const auto* filtering = std::get_if<Filtering>(&operation.kind))
    require(Role::kSpectrum, filtering->spectrum, false);
  recipe.check_memory(target);
  return recipe;
}

std::shared_ptr<const Solved> solve(const Operation& operation, const Target& target, Evaluator& evaluator,
                                    const std::string& forced_text) {
  std::optional<Decision> forced;
  if (!forced_text.empty()) forced = parse_decision(forced_text);
  Search search(target, evaluator);
  auto solved =
      search.solve(WholeTask{std::make_shared<const Operation>(operation)}, forced ? &*forced : nullptr);
  if (solved) return solved;
  require_valid(!forced, "the decision does not suit this problem and device: " + search.complaint());
  throw Error(ErrorKind::kUnsupported, "the device has too little local memory for " + operation.title);
}

Recipe build(const Target& target, const Solved& solved, Recipe recipe) {
  Builder builder(recipe, target);
  solved.solution.build(builder, {});
  // An execution ends with the event of its last kernel, so it needs one.
  if (recipe.steps().empty())
    recipe.add(Kernel(target.profile, "transpose_nothing", Scalar::kUint, 1, 1).finish("no element moves"));
  recipe.set_decision(to_text(solved.decision));
  return recipe;
}

// How much its tables take shows only when a plan's kernels are generated. If they leave less of no-scratch
// mode's allowance than its transposes have taken, those are planned again with less.
Recipe within_allowance(const Operation& operation, Target target, Evaluator& evaluator,
                        const Options& options) {
  const Recipe empty = with_buffers(operation, target);
  const std::size_t allowance = no_scratch_allowance(operation.data_bytes());
  for (;; ++target.transpose_halvings) {
    Recipe recipe = build(target, *solve(operation, target, evaluator, options.decision), empty);
    const std::size_t extra = recipe.scratch_bytes() + recipe.table_bytes();
    const bool may_shrink = target.avoids_scratch() && is_fourier(operation) && extra <= 2 * allowance &&
                            target.transpose_halvings < kMostHalvings;
    if (extra > allowance && may_shrink) continue;
    recipe.check_no_scratch(target, operation.data_bytes(),
                            target.callbacks_need_scratch ? kCallbackAdvice : "");
    recipe.check_fits(target);
    return recipe;
  }
}

// Calls `work` with the evaluator that the options ask for.
template <class Work>
auto evaluated(const Options& options, const Work& work) {
  return refusing_overflow([&] {
    if (options.random_seed) {
      Chance chance(*options.random_seed);
      for (int draw = 0; draw < kMostDraws; ++draw) {
        try {
          return work(chance);
        } catch (const Error&) {
          continue;  // the model has the last word, and gives the cause
        }
      }
    }
    CostModel model;
    return work(model);
  });
}

}  // namespace

Decision decide(const Operation& operation, const Target& target, const Options& options) {
  // These may decide anew for what only the kernels show.
  if (options.random_seed || target.no_scratch)
    return parse_decision(make_recipe(operation, target, options).decision());
  return evaluated(options, [&](Evaluator& evaluator) {
    const Target usable = target_for(operation, target);
    with_buffers(operation, usable);
    return solve(operation, usable, evaluator, options.decision)->decision;
  });
}

Decision decide(const Operation& operation, const Target& target, Evaluator& evaluator,
                const Decision& forced) {
  return refusing_overflow(
      [&] { return solve(operation, target_for(operation, target), evaluator, to_text(forced))->decision; });
}

Solution solution_of(const Operation& operation, const Target& target, const Decision& decision) {
  CostModel model;
  return solve(operation, target, model, to_text(decision))->solution;
}

Recipe make_recipe(const Operation& operation, const Target& target, const Options& options) {
  return evaluated(options, [&](Evaluator& evaluator) {
    return within_allowance(operation, target_for(operation, target), evaluator, options);
  });
}

Recipe make_recipe(const AnyProblem& problem, const Target& target, const Options& options) {
  return make_recipe(operation_of(problem), target, options);
}

}  // namespace clproof::fft
