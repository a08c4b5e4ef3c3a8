#include "reducer/reducer.hpp"

#include <gmock/gmock.h>

#include "tests/support.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

using ::testing::Contains;
using ::testing::Not;

// Small groups keep the interpreter quick.
Program drawn_with(const Traits& wanted) {
  Abilities abilities = all_abilities();
  abilities.group_size = 8;
  for (std::uint64_t seed = 1;; ++seed) {
    Program program = drawn(families()[seed % families().size()], seed, abilities);
    if (std::ranges::includes(traits_of(program), wanted)) return program;
  }
}

// A driver that gets every kernel with these traits wrong.
Oracle failing_on(const Traits& needed) {
  return {[needed](const Program& program, const Outcome& /*expected*/) {
    EXPECT_NO_THROW(interpret(program)) << print(program);
    return std::ranges::includes(traits_of(program), needed);
  }};
}

TEST(Reducer, KeepsTheCauseAndLittleElse) {
  for (const Traits& cause :
       std::vector<Traits>{{"barrier_in_loop"}, {"switch"}, {"rotate()"}, {"struct", "loop"}}) {
    const Reduction reduction = reduce(drawn_with(cause), "", failing_on(cause));
    EXPECT_TRUE(reduction.is_finished);
    EXPECT_TRUE(std::ranges::includes(traits_of(reduction.program), cause));
    EXPECT_LE(std::ranges::count(print(reduction.program), '\n'), 12) << print(reduction.program);
    EXPECT_EQ(reduction.program.launch.items(), 1U);
  }
}

TEST(Reducer, EndsWithAKernelThatFailsInANewProcess) {
  const Traits cause{"barrier_in_loop", "switch"};
  const Program program = drawn_with(cause);
  Oracle oracle = failing_on({"switch"});
  EXPECT_THAT(traits_of(reduce(program, "", oracle).program), Not(Contains("barrier_in_loop")));
  oracle.fails_afresh = failing_on(cause).still_fails;
  const Reduction reduction = reduce(program, "", oracle);
  EXPECT_TRUE(std::ranges::includes(traits_of(reduction.program), cause));
  EXPECT_LE(std::ranges::count(print(reduction.program), '\n'), 16) << print(reduction.program);
}

TEST(Reducer, StopsWhenItsTimeIsUp) {
  Oracle oracle = failing_on({"switch"});
  oracle.has_time = [](bool) { return false; };
  const Reduction reduction = reduce(drawn_with({"switch"}), "", oracle);
  EXPECT_FALSE(reduction.is_finished);
  EXPECT_LE(reduction.trials, 1U);
}

TEST(Reducer, TellsANewFaultFromAKnownOneWhoseTraitsItHasByChance) {
  const Program program = drawn_with({"barrier_in_loop", "varying_loop"});
  const auto reduce_for = [&](const Traits& cause) {
    Oracle oracle = failing_on(cause);
    oracle.is_known = [](const Traits& traits) { return traits.contains("varying_loop"); };
    return traits_of(reduce(program, "", oracle).program);
  };
  EXPECT_THAT(reduce_for({"barrier_in_loop"}), Not(Contains("varying_loop")));
  EXPECT_THAT(reduce_for({"varying_loop"}), Contains("varying_loop"));
}

}  // namespace
}  // namespace clproof::kernels
