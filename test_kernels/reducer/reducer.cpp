#include "reducer/reducer.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "reducer/edits.hpp"
#include "reducer/tidy.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

// So many of the gentlest ways to lose a known fault's traits must all cure the failure.
constexpr std::size_t kEscapesTried = 3;

// The code, the launch, the data. Every step lowers it, so a reduction ends.
using Size = std::tuple<std::size_t, std::size_t, double>;

Size size_of(const Program& program) {
  std::size_t code = 2 * program.parameters.size() + program.members.size();
  walk_program(program, [&](const Node& node) {
    code += node.kind == Kind::kLiteral ? 1 : node.is_expression() ? 2 : 4;
    code += node.kind == Kind::kAssign && !node.name.empty() ? 1 : 0;
  });
  double data = 0;
  for (const Parameter& parameter : program.parameters) {
    for (const Lane& lane : parameter.lanes)
      data += std::log1p(std::abs(
          parameter.type.is_real() ? lane.real.low : static_cast<double>(lane.integer(parameter.type))));
  }
  return {code, program.launch.items() + program.launch.dimensions, data};
}

class Reducer {
 public:
  Reducer(const Program& program, Oracle oracle)
      : oracle_(std::move(oracle)), best_{program, interpret(program)}, steps_{program} {}

  Reduction run(const std::string& wrong_buffer) {
    if (wrong_buffer.empty() || attempt(keep_only(wrong_buffer)) != Answer::kFails) {
      // A compiler can trip over dead code, too.
      drops_dead_code_ = attempt({"tidy", [](Program&) {}}) != Answer::kPasses;
    }
    search();
    if (step_back_until_it_fails_afresh()) {
      oracle_.still_fails = oracle_.fails_afresh;
      tried_.clear();
      asked_.clear();
      search();
    }
    return best_;
  }

 private:
  enum class Answer { kNotAsked, kPasses, kFails };

  struct Sketch {
    Size size;
    Edit edit;
  };

  void search() {
    // What was needed may no longer be, once other things have gone.
    for (bool has_shrunk = true; has_shrunk; tried_.clear()) {
      has_shrunk = false;
      while (has_time()) {
        if (is_confirmed_as_known()) {
          best_.is_finished = true;
          return;
        }
        if (!shrink()) break;
        has_shrunk = true;
      }
    }
    best_.is_finished = has_time();
  }

  // Returns whether it has gone back. If no step fails afresh, the smallest stays.
  bool step_back_until_it_fails_afresh() {
    if (!oracle_.fails_afresh || steps_.size() == 1 || oracle_.is_known(traits_of(best_.program)) ||
        oracle_.fails_afresh(best_.program, best_.expected)) {
      return false;
    }
    for (std::size_t step = steps_.size() - 1, stride = 1; step > 0; stride *= 2) {
      step -= std::min(step, stride);
      Outcome expected = interpret(steps_[step]);
      if (!oracle_.fails_afresh(steps_[step], expected)) continue;
      best_.program = steps_[step];
      best_.expected = std::move(expected);
      return true;
    }
    return false;
  }

  bool has_time() const { return oracle_.has_time(oracle_.is_known(traits_of(best_.program))); }

  Program edited(const std::function<void(Program&)>& apply) const {
    Program program = best_.program;
    apply(program);
    if (drops_dead_code_) drop_dead_code(program);
    drop_unused(program);
    return program;
  }

  // The untried edits that make the program smaller and are wanted, the boldest first.
  template <class IsWanted>
  std::vector<Sketch> sketch(std::vector<Edit> edits, IsWanted is_wanted) const {
    const Size now = size_of(best_.program);
    std::vector<Sketch> sketches;
    for (Edit& edit : edits) {
      if (tried_.contains(edit.key)) continue;
      const Program program = edited(edit.apply);
      if (const Size size = size_of(program); size < now && is_wanted(program))
        sketches.push_back({size, std::move(edit)});
    }
    std::ranges::stable_sort(sketches, {}, &Sketch::size);
    return sketches;
  }

  Answer attempt(const Edit& edit) try {
    tried_.insert(edit.key);
    Program program = edited(edit.apply_in_full ? edit.apply_in_full : edit.apply);
    number_nodes(program);
    Outcome expected = interpret(program);
    polish(program, expected);
    const Size size = size_of(program);
    const std::string identity =
        print(program) + std::to_string(std::get<1>(size)) + std::to_string(std::get<2>(size));
    if (size >= size_of(best_.program) || !asked_.insert(identity).second) return Answer::kNotAsked;
    ++best_.trials;
    if (!oracle_.still_fails(program, expected)) return Answer::kPasses;
    steps_.push_back(program);
    best_.program = std::move(program);
    best_.expected = std::move(expected);
    return Answer::kFails;
  } catch (const Undefined&) {
    return Answer::kNotAsked;
  }

  bool shrink() {
    for (const auto list : {statement_edits, launch_edits, expression_edits, data_edits}) {
      for (const Sketch& next : sketch(list(best_.program), [](const Program&) { return true; })) {
        if (!has_time()) return false;
        if (attempt(next.edit) == Answer::kFails) return true;
      }
    }
    return false;
  }

  // A large program may have a known fault's traits by chance. If the failure survives without them, it is
  // news.
  bool is_confirmed_as_known() {
    if (!oracle_.is_known(traits_of(best_.program))) return false;
    std::vector<Edit> edits = statement_edits(best_.program);
    std::ranges::move(expression_edits(best_.program), std::back_inserter(edits));
    const auto escapes =
        sketch(edits, [&](const Program& program) { return !oracle_.is_known(traits_of(program)); });
    std::size_t cures = 0;
    for (auto gentlest = escapes.rbegin(); gentlest != escapes.rend() && cures < kEscapesTried; ++gentlest) {
      const Answer answer = attempt(gentlest->edit);
      if (answer == Answer::kFails) return false;
      cures += answer == Answer::kPasses ? 1 : 0;
    }
    return cures == kEscapesTried;
  }

  Oracle oracle_;
  Reduction best_;
  std::vector<Program> steps_;  // each program that has been the best
  bool drops_dead_code_ = true;
  std::set<std::string> tried_;  // the keys of edits
  std::set<std::string> asked_;  // the programs that the oracle has seen
};

}  // namespace

Reduction reduce(const Program& program, const std::string& wrong_buffer, const Oracle& oracle) {
  return Reducer(program, oracle).run(wrong_buffer);
}

}  // namespace clproof::kernels
