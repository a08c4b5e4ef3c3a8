#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "cli/program.hpp"
#include "tests/support.hpp"

namespace clproof::builtins {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Narrowing narrowing_by(const std::string& option, const std::string& value) {
  return parse_narrowing({.options = {{option, value}}});
}

std::vector<Lanes> swept(const std::string& group, Type type, Budget budget,
                         const Narrowing& narrowing = {}) {
  const ocl::DeviceFacts device = capable_device();
  const Operation operation = function_named(group, type).operations().front();
  const Inputs inputs(operation, {device, Kind::kAccuracy, Mode::kStrict}, narrowing.ranks_in(type).value());
  return points_of(operation, inputs.sweep(budget));
}

TEST(Inputs, AnInputSpaceWithinTheBudgetIsEnumerated) {
  std::set<std::pair<Bits, Bits>> seen;
  for (const Lanes& point : swept("hadd", Type::kChar, {64, 1 << 16})) seen.emplace(point[0], point[1]);
  EXPECT_EQ(seen.size(), 1 << 16);
}

TEST(Inputs, ARangeIsEnumeratedFromEndToEnd) {
  std::set<Real> seen;
  for (const Lanes& point :
       swept("exp", Type::kFloat, {64, 1 << 16}, narrowing_by(kRangeOption, "-0x1p-140:0x1p-140"))) {
    seen.insert(decode(Type::kFloat, point[0]));
  }
  EXPECT_EQ(seen.size(), 1025);
  EXPECT_EQ(*seen.begin(), -0x1p-140);
  EXPECT_EQ(*seen.rbegin(), 0x1p-140);
}

TEST(Inputs, ASampleStaysInItsRange) {
  for (const Lanes& point : swept("pow", Type::kDouble, {4096, 0}, narrowing_by(kRangeOption, "1.5:100"))) {
    const Real x = decode(Type::kDouble, point[0]);
    ASSERT_TRUE(x >= 1.5 && x <= 100) << x;
  }
}

TEST(Inputs, ASampleHasEveryExponentAndEveryLowByte) {
  std::set<Bits> signs_and_exponents;
  std::set<Bits> low_bytes;
  for (const Lanes& point : swept("exp", Type::kDouble, {1 << 16, 0})) {
    signs_and_exponents.insert(point[0] >> 52);
    low_bytes.insert(point[0] & 255);
  }
  EXPECT_EQ(signs_and_exponents.size(), 4096);
  EXPECT_EQ(low_bytes.size(), 256);
}

TEST(Inputs, EverySpecialValueVisitsEveryLane) {
  const ocl::DeviceFacts device = capable_device();
  const Operation operation = function_named("sin", Type::kFloat).operations().front();
  const Inputs inputs(operation, {device, Kind::kSpecial, Mode::kStrict}, {0, all_bits(Type::kFloat)});
  const std::vector<Lanes> points = points_of(operation, {inputs.listed(1 << 15)});
  std::set<std::size_t> lanes;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i][0] == top_bit(Type::kFloat)) lanes.insert(i % 16);
  }
  EXPECT_EQ(lanes.size(), 16);
}

TEST(Inputs, NoLaneLeavesTheDomainOfAReducedAngle) {
  const ocl::DeviceFacts device = capable_device();
  for (const char* group : {"half_sin", "half_cos", "half_tan", "native_sin"}) {
    const Operation operation = function_named(group, Type::kFloat).operations().front();
    for (const Kind kind : {Kind::kSpecial, Kind::kAccuracy}) {
      std::set<Real> sizes;
      for (const Lanes& point : sample_points(operation, {device, kind, Mode::kStrict}, 4096)) {
        if (!is_nan(Type::kFloat, point[0])) sizes.insert(std::fabs(decode(Type::kFloat, point[0])));
      }
      EXPECT_EQ(sizes.erase(HUGE_VALL), kind == Kind::kSpecial ? 1 : 0) << group;
      EXPECT_EQ(*sizes.rbegin(), 0x1p16) << group;
    }
  }
  std::set<Real> seen;
  for (const Lanes& point :
       swept("half_sin", Type::kFloat, {64, 1 << 16}, narrowing_by(kRangeOption, "65535:65537")))
    seen.insert(decode(Type::kFloat, point[0]));
  EXPECT_EQ(seen.size(), 257);
  EXPECT_EQ(*seen.rbegin(), 0x1p16);
}

TEST(Narrowing, ReadsNumbersAsCDoes) {
  EXPECT_THAT(narrowing_by(kInputOption, "-1.5f, 0x1.8p+1,0xfffffffffffffffeUL,-inf").input,
              ::testing::ElementsAre(-1.5, 3, 0x1p64L - 2, -HUGE_VALL));
  EXPECT_FALSE(narrowing_by(kRangeOption, "0.25:0.75").ranks_in(Type::kInt));
  EXPECT_FALSE(narrowing_by(kRangeOption, "300:400").ranks_in(Type::kUchar));
  EXPECT_FALSE(narrowing_by(kRangeOption, "-9:-1").ranks_in(Type::kUint));
}

TEST(Narrowing, RefusesBadValuesByName) {
  for (const auto& [option, value] : {std::pair{kRangeOption, "1"},
                                      {kRangeOption, "2:1"},
                                      {kRangeOption, "nan:1"},
                                      {kRangeOption, "a:b"},
                                      {kWidthsOption, "5"},
                                      {kWidthsOption, "1,,2"},
                                      {kInputOption, ""},
                                      {kInputOption, "1x"}}) {
    const auto parse = [&, name = option, text = value] { narrowing_by(name, text); };
    EXPECT_THAT(parse, ThrowsMessage<cli::UsageError>(HasSubstr(option))) << value;
  }
}

}  // namespace
}  // namespace clproof::builtins
