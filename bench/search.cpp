// Runs the quick tier's search on the host, against the vector functions of the C library.

#include <fmt/format.h>

#include <bit>

#include "cases/random.hpp"
#include "catalog/catalog.hpp"
#include "check/exploration.hpp"
#include "cli/command_line.hpp"
#include "model/owned_table.hpp"
#include "os/shared_library.hpp"

namespace clproof::builtins {
namespace {

// Every x86-64 processor has these, and the library picks the best code for it.
using Pair = double __attribute__((vector_size(16)));
using VectorFunction = Pair (*)(Pair, Pair);

Tally judge_stages(const Operation& operation, const Conditions& conditions, VectorFunction function,
                   const std::vector<Stage>& stages, std::uint64_t seed) {
  std::atomic<std::uint64_t> confirmations = 0;
  const std::vector<KnownFault> known;
  Scorer scorer(operation, conditions, known, confirmations);
  for (const Stage& stage : stages) {
    const OwnedTable operands(operation.operands, stage.points + kChunkPoints);
    const OwnedTable results(operation.results, stage.points + kChunkPoints);
    Random random(seed, stage.name);
    stage.fill(random, 0, stage.points, operands);
    for (std::size_t i = 0; i < stage.points; ++i) {
      const auto x = std::bit_cast<double>(operands.columns.front().get(i));
      const auto y = std::bit_cast<double>(operands.columns.back().get(i));
      results.columns[0].set(i, std::bit_cast<Bits>(double{function(Pair{x, x}, Pair{y, y})[0]}));
    }
    scorer.score(operands, {results}, stage.points, false);
  }
  return std::move(scorer.tally);
}

void search(const Function& function, std::uint64_t first_seed, std::size_t seeds) {
  Operation operation = function.operations().front();
  operation.overloads.resize(1);
  const os::SharedLibrary library("libmvec.so.1");
  const std::string name =
      fmt::format("_ZGVbN2{}_{}", std::string(operation.operands.size(), 'v'), function.group);
  const auto subject = reinterpret_cast<VectorFunction>(library.find(name.c_str()));
  if (subject == nullptr) throw cli::UsageError("the C library has no " + name);

  const ocl::DeviceFacts host{.double_config = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST};
  const Conditions conditions{host, Kind::kAccuracy, Mode::kStrict};
  const Allowance allowance =
      allowance_for({&function, conditions.kind, conditions.mode}, operation, 1, Tier::kQuick, Pace::kCpu);
  for (std::uint64_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    const Tally tally = explore(Inputs(operation, conditions, {0, ~Bits{0}}), allowance,
                                [&](const std::vector<Stage>& stages, bool /*is_sweep*/) {
                                  return judge_stages(operation, conditions, subject, stages, seed);
                                })
                            .tally;
    const Sample& worst = (tally.failures.empty() ? tally.leaders : tally.failures).at(0);
    const Verdict verdict =
        operation.make_oracle(operation, conditions)->decide(worst.operands, worst.results, Effort::kPrecise);
    fmt::print("{} seed {}: {:.3f} ulp at {}, after {} inputs\n", function.group, seed, verdict.error,
               exact_text(Type::kDouble, worst.operands[0]), tally.compared);
  }
}

int run(int argc, const char* const* argv) {
  std::vector<std::string> names;
  std::size_t first_seed = 1;
  std::size_t seeds = 10;
  cli::CommandLine line("search_bench",
                        "Searches for the worst errors of libmvec, with the quick tier's budget.",
                        "Example:\n  search_bench exp pow");
  line.words("FUNCTION", "Double functions of glibc's libmvec",
             [&](const std::string& word) { names.push_back(word); });
  line.number("--first-seed", first_seed, 0, 1'000'000, "The first seed (default 1)");
  line.number("--seeds", seeds, 1, 1000, "How many seeds (default 10)");
  if (!line.parse(argc, argv)) return cli::kExitSuccess;
  for (const Family& family : all_families()) {
    for (const Function& function : family.functions) {
      if (function.is_real && function.type == Type::kDouble && std::erase(names, function.group) != 0)
        search(function, first_seed, seeds);
    }
  }
  if (!names.empty()) throw cli::UsageError("there is no double function " + names.front());
  return cli::kExitSuccess;
}

}  // namespace
}  // namespace clproof::builtins

int main(int argc, char** argv) {
  return clproof::cli::run_program("search_bench", [&] { return clproof::builtins::run(argc, argv); });
}
