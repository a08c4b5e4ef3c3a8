#include "planner/decision.hpp"

#include <array>

#include "cases/random.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

Decision draw_decision(Random& random, std::size_t levels) {
  constexpr std::array kWords{"split", "a", "8x8x4", "no", "long_bluestein", "0"};
  Decision decision{random.pick(kWords)};
  for (std::size_t i = random.below(3); i > 0; --i)
    decision.parameters.push_back({random.pick(kWords), random.pick(kWords)});
  for (std::size_t i = random.below(levels); i > 0; --i)
    decision.parts.push_back(draw_decision(random, levels - 1));
  return decision;
}

TEST(Decision, TextParsesBackAndDamagedTextIsReadOrRefused) {
  Random random(1, "decisions");
  std::size_t refused = 0;
  for (int i = 0; i < 1000; ++i) {
    const Decision decision = draw_decision(random, 4);
    std::string text = to_text(decision);
    ASSERT_EQ(parse_decision(text), decision) << text;
    text[random.below(text.size())] = static_cast<char>(random.below(256));
    try {
      const Decision damaged = parse_decision(text);
      ASSERT_EQ(parse_decision(to_text(damaged)), damaged);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(Decision, AnOutlineHasTheSolversAlone) {
  EXPECT_EQ(outline(parse_decision("split(across=4,\r\n direct(tile=1x2), rader)")), "split(direct, rader)");
}

TEST(Decision, SizeAndDepthAreLimited) {
  std::string deep;
  for (int i = 0; i < 10000; ++i) deep += "a(";
  EXPECT_THAT([&] { parse_decision(deep); }, IsRefused(ErrorKind::kInvalidProblem, "64 levels"));
  EXPECT_THAT([] { parse_decision(std::string(70000, 'a')); },
              IsRefused(ErrorKind::kInvalidProblem, "64 KiB"));
}

}  // namespace
}  // namespace clproof::fft
