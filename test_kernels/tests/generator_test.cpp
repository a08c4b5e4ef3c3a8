#include <gmock/gmock.h>

#include <set>

#include "interpreter/interpreter.hpp"
#include "tests/support.hpp"
#include "tree/printer.hpp"
#include "tree/traits.hpp"

namespace clproof::kernels {
namespace {

using ::testing::ContainsRegex;
using ::testing::IsSupersetOf;
using ::testing::Not;

bool writes_something(const Outcome& outcome) {
  return std::ranges::any_of(outcome.parameters, [](const Contents& contents) {
    return std::ranges::count(contents.was_written, true) != 0;
  });
}

TEST(Generator, WritesValidKernelsThatDependOnTheSeedAlone) {
  Traits seen;
  for (const Family& family : families()) {
    std::set<std::string> sources;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
      const Program program = drawn(family, seed);
      EXPECT_TRUE(writes_something(interpret(program))) << print(program);
      EXPECT_EQ(print(drawn(family, seed)), print(program));
      sources.insert(print(program));
      seen.merge(traits_of(program));
    }
    EXPECT_EQ(sources.size(), 6U) << family.name;
  }
  EXPECT_THAT(seen,
              IsSupersetOf({"barrier_in_loop", "barrier_in_branch", "varying_loop", "nested_loop", "switch",
                            "struct", "helper", "pointer", "private_array", "swizzle", "half", "8_bits"}));
}

TEST(Generator, KeepsToWhatAWeakDeviceHas) {
  const Abilities weak{.scalars = {kChar, kUchar, kShort, kUshort, kInt, kUint, kFloat},
                       .features = {Feature::kNone},
                       .size_type = kUint,
                       .group_size = 12,
                       .group = {12, 4, 1},
                       .local_bytes = 1 << 20,
                       .rules = {.is_embedded = true, .may_reorder = true}};
  for (const Family& family : families()) {
    for (std::uint64_t seed = 1; seed <= 12 && family.needs == Feature::kNone; ++seed) {
      const Program program = drawn(family, seed, weak);
      EXPECT_THAT(print(program), Not(ContainsRegex("double|half[ 0-9)*]|long|[0-9]U?L|pragma")));
      EXPECT_FALSE(needs_opencl_2(program));
      EXPECT_LE(program.launch.group_size(), weak.group_size);
      EXPECT_EQ(program.launch.group[2], 1U);
    }
  }
}

}  // namespace
}  // namespace clproof::kernels
