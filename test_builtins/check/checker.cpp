#include "check/checker.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "cases/sweep_words.hpp"
#include "check/exploration.hpp"
#include "check/own_function.hpp"
#include "check/pack.hpp"
#include "check/report.hpp"
#include "check/reproducer.hpp"
#include "check/sweep.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// Each thread has two blocks, so this bounds a worker's memory on any number of cores.
constexpr std::size_t kMostThreads = 24;

Pack& pack_of(CaseContext& context, const Agenda& agenda, Mode mode, Narrowing narrowing) {
  std::vector<const Function*> functions;
  std::string key = std::to_string(static_cast<int>(mode));
  for (const std::string& name : context.pack) {
    const Function* function = agenda.subjects.at(name).function;
    if (!functions.empty() && functions.back() == function) continue;
    if (!obstacle_to(context.device.facts, *function, mode).empty()) continue;
    functions.push_back(function);
    key += fmt::format(" {}.{}", function->group, type_name(function->type));
  }
  if (!context.overloads.empty()) narrowing.labels = context.overloads;
  key += text::join(narrowing.labels, "|");
  return context.cache.get<Pack>(key, [&] { return Pack(context, functions, mode, narrowing); });
}

// Nothing if the numbers are not operands of this operation.
std::optional<Lanes> point_of(const std::vector<Real>& input, const Operation& operation) {
  const std::vector<Type> types = lane_types(operation.operands);
  if (types.size() != input.size()) return std::nullopt;
  Lanes point{};
  for (std::size_t k = 0; k < types.size(); ++k) {
    point[k] = encode(types[k], input[k]);
    if (!is_floating(types[k]) && decode(types[k], point[k]) != input[k]) return std::nullopt;
  }
  return point;
}

class CaseCheck {
 public:
  CaseCheck(CaseContext& context, const Agenda& agenda, const Narrowing& narrowing, std::size_t parts)
      : context_(context),
        narrowing_(narrowing),
        subject_(agenda.subjects.at(context.name)),
        conditions_{context.device.facts, subject_.kind, subject_.mode,
                    liberties_in(subject_.mode, narrowing_.build_options), narrowing_.limit},
        habits_(habits_of(context.device.facts)),
        part_{context.part, parts},
        pack_(pack_of(context, agenda, subject_.mode, narrowing)),
        blocks_(context.cache.get<Blocks>("", [&] { return Blocks(context.device); })) {}

  void run() {
    for (const Tier tier : phases_of(subject_, context_.settings.tier)) {
      const bool is_last = tier == context_.settings.tier;
      // Only the last phase is long enough to be cut into parts.
      if (is_last || part_.index == 0) run_phase(tier, is_last);
    }
    if (confirmations_ >= kMostConfirmations && subject_.function->is_real) {
      context_.findings.add_note(
          fmt::format("MPFR confirmed {} failures and the largest; the fast reference counted the rest",
                      kMostConfirmations));
    }
  }

 private:
  struct Phase {
    Tier tier;
    bool is_last;
    Part part;
    std::size_t main_operations;
  };

  // Of the whole case, so that an overload that runs alone gets the inputs that it has there.
  std::size_t main_operations_in(Tier tier) const {
    const auto takes_a_share = [&](const Operation& operation) {
      return operation.role == Role::kMain &&
             (!operation.has_generic_pointers || has_generic_pointers(conditions_.device));
    };
    const auto all = operations_for(*subject_.function, subject_.mode, tier, narrowing_);
    return std::max<std::size_t>(std::ranges::count_if(all, takes_a_share), 1);
  }

  // A function without a limit cannot fail, so it is not worth a GPU's longer search.
  Pace pace_for(const Trial& trial) const {
    if (habits_.is_simulator) return Pace::kSimulator;
    const bool is_gpu = (conditions_.device.type & CL_DEVICE_TYPE_GPU) != 0;
    return is_gpu && trial.oracle.has_limit() ? Pace::kGpu : Pace::kCpu;
  }

  void run_phase(Tier tier, bool is_last) {
    const Phase phase{tier, is_last, is_last ? part_ : Part{}, main_operations_in(tier)};
    std::ptrdiff_t enumerated = 0;
    for (const Operation& operation : pack_.operations(*subject_.function, tier)) {
      const auto oracle = operation.make_oracle(operation, conditions_);
      const Trial trial{context_, subject_, conditions_, operation, *oracle, pack_};
      if (!narrowing_.input.empty()) {
        evaluate_input(trial);
      } else if (sweep(trial, phase)) {
        ++enumerated;
      }
    }
    // The scalar overload of a geometric function has far fewer inputs than the others.
    if (enumerated != 0 &&
        enumerated == std::ranges::count(subject_.function->operations(), Role::kMain, &Operation::role))
      context_.findings.subject = narrowing_.range ? "every input in the range" : kEveryInput;
  }

  Sweep sweep_of(const Operation& operation, const Phase& phase, std::uint64_t points) {
    // The main operations of the last phase take nearly all the time.
    const auto advance = [this, counts = phase.is_last,
                          all = static_cast<double>(points * phase.main_operations + 1)](std::uint64_t more) {
      context_.progress(counts ? std::min(static_cast<double>(done_ += more) / all, 1.0) : 0);
    };
    return {context_,
            conditions_,
            phase.tier,
            operation,
            pack_.program(operation, context_),
            blocks_,
            confirmations_,
            habits_.is_simulator ? 1 : kMostThreads,
            advance};
  }

  // Returns whether it enumerated the inputs of a main operation.
  bool sweep(const Trial& trial, const Phase& phase) {
    const Operation& operation = trial.operation;
    const std::optional<RankRange> range = narrowing_.ranks_in(operation.operands[0].type);
    const bool is_main = operation.role == Role::kMain;
    if (!range || (!is_main && part_.index != 0)) return false;

    const Allowance allowance =
        allowance_for(subject_, operation, phase.main_operations, phase.tier, pace_for(trial));
    const Inputs inputs(operation, conditions_, *range);
    std::uint64_t points = 0;
    for (const Stage& stage : inputs.sweep(allowance.sweep)) points += stage.points;
    Sweep sweep = sweep_of(operation, phase, points / phase.part.count);
    // PoCL 3.1 and NVIDIA hang in some functions, and the whole timeout for each would be most of a quick
    // run.
    if (habits_.is_prompt && phase.tier == Tier::kQuick) {
      if (habits_.compiles_at_launch) sweep.warm_up();
      sweep.if_hung = [&] { return Attachments{{"c", write_reproducer(trial)}}; };
    }

    const auto [tally, is_exhaustive] =
        explore(inputs, allowance, [&](const std::vector<Stage>& stages, bool is_sweep) {
          return sweep.run(stages, is_sweep && is_main ? phase.part : Part{});
        });
    report(trial, tally);
    return is_exhaustive && is_main;
  }

  // The point goes to every lane of every overload.
  void evaluate_input(const Trial& trial) {
    const Operation& operation = trial.operation;
    const std::optional<Lanes> point = point_of(narrowing_.input, operation);
    if (!point) return;

    const Program& program = pack_.program(operation, context_);
    Block& block = blocks_.at(0);
    const Table& operands = block.begin(operation, program.group_size(operation.overloads), kGranulePoints);
    for (std::size_t i = 0; i < kGranulePoints; ++i) operands.write(i, point->data());
    block.submit(program);
    block.wait();
    Scorer scorer(operation, conditions_, context_.known, confirmations_);
    scorer.score(operands, block.results(), kGranulePoints, false);
    if (const auto fault = block.stray_write()) scorer.tally.faults.insert(*fault);
    report(trial, scorer.tally);

    for (std::size_t k = 0; k < operation.overloads.size(); ++k) {
      Sample sample{.overload = k, .operands = *point, .results = block.results()[k].at(0)};
      sample.verdict = trial.oracle.decide(sample.operands, sample.results, Effort::kPrecise);
      if (sample.verdict.outcome == Outcome::kNotJudged) continue;
      const std::string sides = describe_both_sides(trial, sample);
      context_.findings.add_note(sides);
      if (context_.findings.subject.empty()) context_.findings.subject = sides;
    }
  }

  CaseContext& context_;
  const Narrowing& narrowing_;
  const Subject& subject_;
  const Conditions conditions_;
  const DriverHabits habits_;
  const Part part_;
  Pack& pack_;
  Blocks& blocks_;
  std::atomic<std::uint64_t> confirmations_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
};

// Empty if the user narrowed nothing: then the case fails.
std::string why_nothing_was_judged(const Narrowing& narrowing) {
  if (!narrowing.input.empty())
    return "that input belongs to another case, is undefined, or does not fit the operands";
  if (narrowing.range) return "the case judges nothing in that range";
  return narrowing.widths.empty() ? "" : "the function has none of those widths";
}

}  // namespace

void check_case(CaseContext& context, const Agenda& agenda, std::size_t parts) {
  const Subject& subject = agenda.subjects.at(context.name);
  const ocl::DeviceFacts& device = context.device.facts;
  if (const std::string obstacle = obstacle_to(device, *subject.function, subject.mode); !obstacle.empty())
    throw SkipCase(obstacle);
  const Liberties granted = liberties_of(context.settings.option(kBuildOptionsOption));
  if (subject.kind == Kind::kSpecial && granted.assumes_finite) {
    context.findings.is_left_out = true;
    throw SkipCase("the build options waive infinities and NaNs");
  }

  Narrowing narrowing = agenda.narrowing;
  if (!narrowing.call.empty()) narrow_to_own_function(context, subject, narrowing);
  CaseCheck(context, agenda, narrowing, parts).run();
  context.findings.is_left_out = granted.is_unsafe && !context.findings.has_limit;
  if (habits_of(device).is_simulator)
    context.findings.add_note("a simulator gets only a sample of the inputs");
  if (context.findings.compared != 0) return;
  context.findings.skip_reason = why_nothing_was_judged(agenda.narrowing);
  context.findings.is_left_out = !context.findings.skip_reason.empty();
}

}  // namespace clproof::builtins
