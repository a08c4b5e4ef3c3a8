#include "interpreter/interpreter.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "check/tester.hpp"
#include "tests/support.hpp"

namespace clproof::kernels {
namespace {

using ::testing::ElementsAre;

// One group of four work-items, with the local array `shared`.
class Interpreter : public ::testing::Test {
 protected:
  Interpreter() {
    author.set_launch({1, {4, 1, 1}});
    shared = author.array("shared", kInt, 4, Space::kLocal);
    me = convert(author.me(), kInt);
  }

  std::vector<int> results_of(const Node& value) {
    author.publish(convert(value, kInt));
    program = author.finish();
    std::vector<int> results;
    const Outcome outcome = interpret(program);
    for (const Lane& lane : outcome.parameters.back().lanes)
      results.push_back(static_cast<int>(lane.integer(kInt)));
    return results;
  }

  Abilities abilities = all_abilities();
  Author author{Random(1, "test"), abilities};
  Array shared;
  Node me;
  Program program;
};

TEST_F(Interpreter, PassesValuesAcrossABarrier) {
  author.assign(shared[me], me * 10);
  author.barrier();
  EXPECT_THAT(results_of(shared[(me + 1) % 4]), ElementsAre(10, 20, 30, 0));
}

TEST_F(Interpreter, GivesEachWorkItemItsOwnNumberOfRounds) {
  const Node sum = author.let("sum", literal(kInt, 0));
  author.count("i", me, 6, 2, [&](const Node& i) { author.assign(sum, i, "+"); });
  EXPECT_THAT(results_of(sum), ElementsAre(0 + 2 + 4, 1 + 3 + 5, 2 + 4, 3 + 5));
}

TEST_F(Interpreter, NarrowsSaturatesAndMasksShiftCounts) {
  const Node wide = me * 100;
  EXPECT_THAT(results_of(convert(convert(wide, kUchar), kInt) * 1000 + convert(wide, kChar, "_sat") +
                         (literal(kInt, 0x10000000) >> (me + 60))),
              ElementsAre(1, 100100, 200127, 44127));
}

TEST_F(Interpreter, RefusesARace) {
  author.assign(shared[me], me);
  EXPECT_THROW(results_of(shared[(me + 1) % 4]), Undefined);
}

TEST_F(Interpreter, RefusesALocalRaceAcrossAGlobalFence) {
  author.assign(shared[me], me);
  author.add({Kind::kBarrier, {}, kGlobalFence});
  EXPECT_THROW(results_of(shared[(me + 1) % 4]), Undefined);
}

TEST_F(Interpreter, RefusesTwoStoresToOnePlace) {
  author.assign(shared[0], me);
  EXPECT_THROW(results_of(me), Undefined);
}

TEST_F(Interpreter, RefusesAValueThatWasNeverStored) {
  EXPECT_THROW(results_of(shared[me]), Undefined);
}

TEST_F(Interpreter, RefusesAnIndexOutOfBounds) {
  author.assign(shared[me + 1], me);
  EXPECT_THROW(results_of(me), Undefined);
}

TEST_F(Interpreter, RefusesABarrierThatSomeWorkItemsMiss) {
  author.when(me > 0, [&] { author.barrier(); });
  EXPECT_THROW(results_of(me), Undefined);
}

TEST_F(Interpreter, RefusesASignedOverflow) {
  EXPECT_THROW(results_of(me + 0x7ffffffe), Undefined);
}

TEST_F(Interpreter, RefusesADivisionByZero) {
  EXPECT_THROW(results_of(literal(kInt, 7) / me), Undefined);
}

TEST_F(Interpreter, RefusesALoopWithoutAnEnd) {
  author.count("i", me, 9, 0, [](const Node&) {});
  EXPECT_THROW(results_of(me), Undefined);
}

// 6 / 3 may be 2.5 ulp off, and so below 2.
TEST_F(Interpreter, RefusesABranchThatDependsOnRounding) {
  EXPECT_THROW(results_of(real_literal(kFloat, 6) / 3 < 2), Undefined);
}

TEST_F(Interpreter, IsWhatADeviceIsJudgedBy) {
  author.publish(convert(me + 1, kFloat) / 3);
  program = author.finish();
  const auto wrong_with = [&](float first) {
    const std::array values{first, 2 / 3.0F, 1.0F, 4 / 3.0F};
    Bytes bytes(sizeof values);
    std::memcpy(bytes.data(), values.data(), sizeof values);
    return judge(program, interpret(program), {bytes}).wrong;
  };
  constexpr float kUlp = 0x1p-25F;
  EXPECT_EQ(wrong_with(1 / 3.0F), 0U);
  EXPECT_EQ(wrong_with(1 / 3.0F + 2 * kUlp), 0U);
  EXPECT_EQ(wrong_with(1 / 3.0F + 8 * kUlp), 1U);
  EXPECT_EQ(wrong_with(NAN), 1U);
}

}  // namespace
}  // namespace clproof::kernels
