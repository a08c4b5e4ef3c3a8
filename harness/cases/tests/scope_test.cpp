#include <gmock/gmock.h>

#include "cases/known_fault.hpp"
#include "cases/random.hpp"

namespace clproof {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr int kFloat = 127;
constexpr int kDouble = 1023;

TEST(ValueSet, HoldsWhatItsTextSaysAndNoMore) {
  const ValueSet values = parse_values("1..2|-0|+-subnormal|2^23..inf", kFloat);
  for (const double value : {1.0, 2.0, -0.0, 0x1p-149, -0x1.8p-127, 0x1p23, kUnbounded})
    EXPECT_TRUE(values.contains(value)) << value;
  for (const double value : {0.0, -1.0, std::nextafter(2.0, 3.0), 0x1p-126, -kUnbounded, std::nan("")})
    EXPECT_FALSE(values.contains(value)) << value;
  EXPECT_FALSE(parse_values("subnormal", kDouble).contains(0x1p-149));
  EXPECT_TRUE(parse_values("nan", kFloat).contains(-std::nan("")));
}

TEST(ValueSet, NamesThePieceThatItCannotRead) {
  for (const std::string piece : {"one", "2..1", "1..nan", "--1", "1..", "2^x", ""}) {
    EXPECT_THAT([&] { parse_values("0|" + piece, kFloat); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("'" + piece + "'")));
  }
  EXPECT_THAT([&] { parse_values(std::string(70000, '1'), kFloat); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("64 KiB")));
}

TEST(ValueSet, AnyTextIsRefusedOrReadsBackTheSame) {
  const std::vector<std::string> pieces{"0",  "1.5", "2^", "-",   "+-",  "..",        "|",      "|",
                                        "0x", "p-3", "9",  "inf", "nan", "subnormal", "normal", "e300"};
  Random random(1, "values");
  int read = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string text;
    for (auto count = random.between(1, 6); count > 0; --count) text += random.pick(pieces);
    ValueSet values;
    try {
      values = parse_values(text, kFloat);
    } catch (const std::invalid_argument&) {
      continue;
    }
    ++read;
    EXPECT_EQ(parse_values(format_values(values), kFloat), values) << text;
  }
  EXPECT_GT(read, 1000);
}

TEST(ValueSet, UnionsAndIntersectionsAgreeWithTheirMembers) {
  Random random(1, "ranges");
  const auto number = [&] { return static_cast<double>(random.below(41)) / 2 - 10; };
  for (int round = 0; round < 500; ++round) {
    std::array<ValueSet, 2> sets;
    for (int k = 0; k < 6; ++k) {
      const auto [low, high] = std::minmax({number(), number()});
      sets.at(k % 2).add({low, std::min(high, low + 3)});
    }
    ValueSet both = sets[0];
    both.add(sets[1]);
    const double value = number() + 0.25 * static_cast<double>(random.below(2));
    EXPECT_EQ(both.contains(value), sets[0].contains(value) || sets[1].contains(value));
    EXPECT_EQ(sets[0].within(sets[1]).contains(value), sets[0].contains(value) && sets[1].contains(value));
    EXPECT_TRUE(both.contains(sets[1]));
  }
}

Evidence wrong_at(const std::string& operand, std::size_t width = 4, double ulps = 10) {
  return {.flaw = "distance",
          .overloads = {{"sin(float" + std::to_string(width) + ")", width}},
          .region = {{"a", {kFloat, parse_values(operand, kFloat)}}},
          .count = 1,
          .size = ulps,
          .example = {{"x", ulps, 4, "ulp"}}};
}

TEST(Scope, CoversOnlyItsOverloadsInputsFlawAndSize) {
  const Scope scope{
      .overloads = {"4", "*float16*"}, .inputs = {{"a", "1..2"}}, .flaws = {"distance"}, .ceiling = 10};
  EXPECT_TRUE(scope.covers(wrong_at("1..2")));
  EXPECT_TRUE(scope.covers(wrong_at("1.5", 16)));
  EXPECT_FALSE(scope.covers(wrong_at("1.5", 8)));
  EXPECT_FALSE(scope.covers(wrong_at("-1.5")));
  EXPECT_FALSE(scope.covers(wrong_at("1.5|3")));
  EXPECT_FALSE(scope.covers(wrong_at("1.5", 4, 10.5)));

  Evidence other = wrong_at("1.5");
  other.flaw = flaws::kNan;
  EXPECT_FALSE(scope.covers(other));
  EXPECT_FALSE(scope.covers({.flaw = "distance", .size = 1})) << "it does not say where it lies";
}

TEST(Scope, AppliesByFunctionOrCaseAndByMode) {
  const Scope flushing{.functions = {"s?n.float", "sum.n8"}, .modes = {"ftz"}};
  EXPECT_TRUE(flushing.applies_to("sin.float_special_ftz", {"sin.float", "ftz"}));
  EXPECT_FALSE(flushing.applies_to("sin.float_special", {"sin.float", "strict"}));
  EXPECT_FALSE(flushing.applies_to("sin.double_special_ftz", {"sin.double", "ftz"}));
  EXPECT_TRUE(Scope{.functions = flushing.functions}.applies_to("sum.n8", {}));
}

TEST(Scope, CoversAnIncidentByItsMessage) {
  const Scope scope{.flaws = {"crash"}, .message = "signal 6*Cannot select"};
  EXPECT_TRUE(scope.covers({.flaw = "crash", .example = {{"by signal 6\nLLVM: Cannot select: x"}}}));
  EXPECT_FALSE(scope.covers({.flaw = "crash", .example = {{"by signal 11"}}}));
  EXPECT_FALSE(scope.covers({.flaw = "error", .example = {{"signal 6 Cannot select"}}}));
}

TEST(Evidence, NeverJoinsWhatIsKnownWithWhatIsNew) {
  std::vector<Evidence> list;
  for (int k = 0; k < 500; ++k) {
    Evidence evidence = wrong_at(std::to_string(k), k);
    if (k != 400) evidence.known = 0;
    add_evidence(list, evidence);
  }
  EXPECT_LT(list.size(), 70);
  const auto news = std::ranges::find(list, std::optional<std::size_t>(), &Evidence::known);
  ASSERT_NE(news, list.end());
  EXPECT_EQ(news->count, 1);
}

TEST(Evidence, HasASeverity) {
  EXPECT_EQ(wrong_at("1", 1, 400).severity(), Severity::kOverLimit);
  EXPECT_EQ(wrong_at("1", 1, 401).severity(), Severity::kGross);
  EXPECT_EQ(Evidence{.flaw = "hang"}.severity(), Severity::kCrash);
  EXPECT_EQ(Evidence{.flaw = "zero_sign"}.severity(), Severity::kSpecial);
  EXPECT_EQ((Evidence{.flaw = "bits", .is_advisory = true}.severity()), Severity::kAdvisory);
}

}  // namespace
}  // namespace clproof
