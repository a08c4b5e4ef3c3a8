#include "transform_checks/given_problem.hpp"

#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof {
namespace {

void expect_refusal(const char* text, const char* reason, std::string_view suite = {}) {
  EXPECT_THAT([&] { parse_given_problem(text, suite); },
              ::testing::ThrowsMessage<cli::UsageError>(::testing::HasSubstr(reason)))
      << text;
}

TEST(GivenProblem, RefusesWhatCannotBeChecked) {
  for (const auto& [text, reason] : {std::pair{"0", "zero"},
                                     {"", "no lengths"},
                                     {"16,sideways", "sideways"},
                                     {"16,scale=1e-40", "1e-20 to 1e20"},
                                     {"16,scale=-1e37", "1e-20 to 1e20"},
                                     {"16,batch=2,in_distance=8,out_of_place", "input's elements overlap"},
                                     {"16,pre=f:0:x", "callback of your own"},
                                     {"4294967296x4294967296", "overflow"},
                                     {"dct2,2x2x2x2", "1 to 3 lengths"},
                                     {"dct2xdst3,8", "2 kinds were given for 1 lengths"},
                                     {"dct2xdct1,8x1", "at least 2 points"},
                                     {"dct2,8x8,in_strides=1", "1 strides"},
                                     {"dct2,8x8,out_of_place,out_strides=1x7", "output's elements overlap"},
                                     {"dct2,8,out_offset=1", "no layout of its own"},
                                     {"dct2,8,pre", "takes no callbacks"},
                                     {"block_dct,0x8", "zero"},
                                     {"block_dct,16x8,in_pitch=8", "pitch of 8"},
                                     {"transpose,4x4,twiddle=forward", "complex elements"},
                                     {"transpose,4x5,in_pitch=6", "only a square"},
                                     {"transpose,4x5,batch=0", "zero"},
                                     {"transpose,4x5,post=f:0:x", "callback of your own"},
                                     {"transpose,4294967296x4294967296", "overflow"},
                                     {"permute,2x3x4,order=0x1x7", "once each"}}) {
    expect_refusal(text, reason);
  }
}

TEST(GivenProblem, NamesTheSuiteThatChecksIt) {
  expect_refusal("dct2,60x7", "a DCT or DST, which test_dct", "test_fft");
  expect_refusal("60x7", "a Fourier transform, which test_fft", "test_transpose");
  expect_refusal("permute,2x3x4", "a permutation, which test_transpose", "test_dct");
}

TEST(GivenProblem, TakesTheSuitesOwnWords) {
  std::string text = "transpose 4x5 gpu_schedule,post,pre_local\tno_scratch,plan_seed=7";
  EXPECT_EQ(plan_words(take_plan_words(text)), ",gpu_schedule,no_scratch,plan_seed=7");
  const GivenProblem given = parse_given_problem(text, "test_transpose");
  EXPECT_EQ(problem_text(given.problem), "transpose,f32,4x5");
  EXPECT_EQ(given.pre, CallbackUse::kLocalMemory);
  EXPECT_EQ(given.post, CallbackUse::kPlain);
}

}  // namespace
}  // namespace clproof
