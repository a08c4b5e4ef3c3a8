#include "clproof/fft/problem.hpp"

#include <set>

#include "problem/overlap.hpp"
#include "tests/drawn_problem.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

using ::testing::ElementsAre;

TEST(Problem, TextParsesBackAndResolvingTwiceChangesNothing) {
  Random random(1, "text");
  for (int i = 0; i < 2000; ++i) {
    const Problem problem = draw_problem(random, 24);
    const std::string text = to_text(problem);
    ASSERT_EQ(parse_problem(text), problem) << text;
    ASSERT_EQ(text.find_first_of(" \t\n'\"*$"), std::string::npos) << text;
    const Problem full = resolved(problem);
    ASSERT_EQ(resolved(parse_problem(to_text(full))), full) << text;
  }
}

TEST(AnyProblem, TextParsesBack) {
  Random random(1, "any text");
  for (int i = 0; i < 2000; ++i) {
    const AnyProblem problem = draw_any_problem(random, 24);
    ASSERT_TRUE(parse_any_problem(to_text(problem)) == problem) << to_text(problem);
  }
}

TEST(AnyProblem, WordsMeanWhatTheManualSays) {
  EXPECT_TRUE(parse_any_problem("dct2xdst3,f64,60x7") ==
              AnyProblem(DctProblem{{60, 7}, {DctKind::kDct2, DctKind::kDst3}, 1, Precision::kDouble}));
  EXPECT_TRUE(parse_any_problem("37x101 transpose_complex planar\r\n") ==
              AnyProblem(TransposeProblem{.rows = 37, .columns = 101, .format = Format::kPlanar}));
  EXPECT_TRUE(parse_any_problem("block_dct,16x8,backward,in_pitch=20") ==
              AnyProblem(BlockDctProblem{
                  .width = 16, .height = 8, .direction = Direction::kBackward, .input = {.pitch = 20}}));
  EXPECT_TRUE(parse_any_problem("permute,2x3x4,order=2x0x1") ==
              AnyProblem(PermuteProblem{{2, 3, 4}, {2, 0, 1}}));
}

TEST(AnyProblem, WordsOfAnotherKindAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dct2,8,backward", "'backward' in the text is not a known word for dct2"},
      {"dct5,8", "none of dct1"},
      {"transpose,8", "not 2 lengths"},
      {"transpose,8x8,planar", "not a known word for transpose"},
      {"transpose,8x8,in_strides=1x8", "not a known key"},
      {"transpose,dct2,8x8", "contradicts"},
      {"permute,2x2x2,out_of_place", "not a known word"},
      {"permute,2x2x2,order=1x0", "three axes"},
      {std::string((16U << 20) + 1, ' '), "16 MiB"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { parse_any_problem(entry.first); }, IsRefused(ErrorKind::kInvalidProblem, entry.second));
  }
  EXPECT_THAT([] { parse_problem("dct2,8"); }, IsRefused(ErrorKind::kInvalidProblem, "no Fourier transform"));
}

TEST(AnyProblem, DamagedTextIsReadOrRefused) {
  Random random(1, "damage");
  std::size_t refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string text = to_text(draw_any_problem(random, 12));
    text[random.below(text.size())] = static_cast<char>(random.below(256));
    try {
      const std::string again = to_text(parse_any_problem(text));
      ASSERT_EQ(to_text(parse_any_problem(again)), again);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 1000);
}

TEST(Problem, WordsComeInAnyOrder) {
  EXPECT_EQ(to_text(parse_problem("batch=4 planar,f64  192x108,out_of_place r2c")),
            "r2c,f64,192x108,batch=4,out_of_place,out_planar");
}

TEST(Problem, RealRowsArePaddedInPlaceOnly) {
  const Problem in_place = resolved(parse_problem("r2c,7x3,batch=2"));
  EXPECT_THAT(in_place.input.strides, ElementsAre(1, 8));
  EXPECT_THAT(in_place.output.strides, ElementsAre(1, 4));
  EXPECT_EQ(in_place.input.distance, 24);
  EXPECT_EQ(buffer_bytes(in_place, Side::kInput), 2 * 3 * 4 * 8);

  const Problem apart = resolved(parse_problem("c2r,7x3,batch=2,out_of_place"));
  EXPECT_EQ(apart.direction, Direction::kBackward);
  EXPECT_THAT(apart.output.strides, ElementsAre(1, 7));
  EXPECT_THAT(extents(apart, Side::kInput), ElementsAre(4, 3));
  EXPECT_EQ(buffer_bytes(apart, Side::kOutput), 2 * 3 * 7 * 4);
}

TEST(Problem, AnInPlaceOutputFollowsTheInput) {
  const Problem full = resolved(parse_problem("4x4,batch=4,in_strides=4x16,in_distance=1,in_offset=3"));
  EXPECT_EQ(full.output, full.input);
  EXPECT_EQ(buffer_bytes(full, Side::kOutput), 67 * 8);
  EXPECT_THAT(resolved(parse_problem("6x4,transposed")).output.strides, ElementsAre(1, 4));
}

TEST(Problem, BadOnesAreRefusedWithTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no lengths"},
      {"8x0", "length is zero"},
      {"8,batch=0", "batch is zero"},
      {"2x2x2x2", "1 to 3 lengths"},
      {"8,transposed", "only a 2D"},
      {"r2c,8,backward", "goes forward"},
      {"c2r,8,forward", "goes backward"},
      {"8,scale=nan", "not finite"},
      {"8,scale=1e300", "not finite"},
      {"8x8,in_strides=1", "1 strides were given for 2"},
      {"8,in_planar", "planar or neither"},
      {"r2c,8,in_planar", "real data"},
      {"r2c,8x2,in_strides=1x11", "odd real stride"},
      {"8,batch=2,out_distance=7", "overlap"},
      {"8,out_strides=0", "overlap"},
      {"4294967296x4294967296", "overflows"},
      {"8,in_strides=9223372036854775807", "overflow"},
      {"99999999999999999999", "overflows"},
      {"8,batch=-1", "not a number"},
      {"8,f32,f64", "contradicts"},
      {"8,fast\x1b", "'fast%1B'"},
      {"8,size=3", "not a known key"},
      {"8,pre=f", "FUNCTION:LOCAL_BYTES:SOURCE"},
      {"8,pre=f:0:%4", "cut short"},
      {"8,pre=f():0:x", "not the name"},
      {"8,post=f:0:", "has no source"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { resolved(parse_problem(entry.first)); },
                IsRefused(ErrorKind::kInvalidProblem, entry.second))
        << entry.first;
  }
  EXPECT_THAT([] { resolved({.lengths = {8}, .input = {Format::kReal}}); },
              IsRefused(ErrorKind::kInvalidProblem, "formats"));
}

TEST(Problem, ADirectionMustAgreeWithARealTransform) {
  Problem to_real{.lengths = {8}, .input = {Format::kHermitianInterleaved}, .output = {Format::kReal}};
  EXPECT_EQ(resolved(to_real).direction, Direction::kBackward);
  to_real.direction = Direction::kBackward;
  EXPECT_NO_THROW(resolved(to_real));
  to_real.direction = Direction::kForward;
  EXPECT_THAT([&] { resolved(to_real); }, IsRefused(ErrorKind::kInvalidProblem, "goes backward"));
}

ArrayProblem resolved_array(const std::string& text) {
  return resolved(std::get<ArrayProblem>(parse_any_problem(text)));
}

TEST(ArrayProblem, DefaultsAreThoseOfTheManual) {
  EXPECT_EQ(to_text(resolved_array("c2r,shape=3x7")),
            "c2r,f32,shape=3x7,axes=0x1,backward,in_strides=4x1,in_extents=3x4,in_starts=0x0,"
            "out_strides=8x1,out_extents=3x7,out_starts=0x0");
  EXPECT_EQ(to_text(resolved_array("dct2,shape=3x7,norm=ortho,in_strides=-1x3,in_offset=2")),
            "dct2xdct2,f32,shape=3x7,axes=0x1,forward,norm=ortho,orthogonalize=yes,"
            "in_strides=-1x3,in_offset=2,in_extents=3x7,in_starts=0x0,"
            "out_strides=-1x3,out_offset=2,out_extents=3x7,out_starts=0x0");
  EXPECT_THAT(resolved_array("r2c,shape=5x8x8,in_shifted,out_shifted").input.starts, ElementsAre(3, 4, 4));
  EXPECT_THAT(resolved_array("r2c,shape=5x8x8,in_shifted,out_shifted").output.starts, ElementsAre(3, 4, 0));
  EXPECT_THAT(resolved_array("convolve,shape=3x5x8,axes=1x2").spectrum_strides, ElementsAre(0, 5, 1));
  const ArrayProblem columns = resolved_array("r2c,shape=6x5,axes=1x0,out_of_place");
  EXPECT_THAT(extents(columns, Side::kOutput), ElementsAre(4, 5));
  EXPECT_EQ(buffer_bytes(columns, Side::kInput), 6 * 5 * 4);
  EXPECT_EQ(buffer_bytes(columns, Side::kOutput), 4 * 5 * 8);
}

TEST(ArrayProblem, BadOnesAreRefusedWithTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"shape=1x1x1x1x1x1x1x1x1", "1 to 8 dimensions"},
      {"shape=4x0", "length is zero"},
      {"shape=4x4,axes=2", "no axis 2"},
      {"shape=4x4,axes=1x1", "twice"},
      {"shape=4x4,in_strides=1", "1 strides were given for 2"},
      {"shape=4,in_strides=-1,in_offset=2", "before the start"},
      {"shape=4,in_strides=-9223372036854775808", "before the start"},
      {"shape=4,in_strides=9223372036854775807", "overflow"},
      {"shape=4294967296x4294967296", "overflow"},
      {"shape=4x4,out_strides=-1x2,out_offset=3", "overlap"},
      {"shape=4,batch=2", "not a known key for c2c with a shape"},
      {"shape=4,norm=unit", "ortho"},
      {"shape=4,scale=inf", "not finite"},
      {"r2c,shape=4,in_offset=2", "output layout"},
      {"shape=4,in_extents=5", "no window of 5"},
      {"shape=4,out_starts=4", "from 4"},
      {"shape=4x4,axes=1,in_extents=2x4", "is a batch"},
      {"shape=4,in_starts=1,in_shifted", "no starts of its own"},
      {"shape=4,f64,in_type=f16", "single precision"},
      {"shape=4,out_type=i16", "only be read"},
      {"shape=4,spectrum_strides=1", "only a product"},
      {"convolve,8", "needs a shape"},
      {"convolve,shape=4,norm=ortho", "no normalisation"},
      {"convolve,shape=2x4,axes=1,spectrum_strides=3x1,any_batch", "shares one spectrum"},
      {"shape=4,any_batch", "must not be among the axes"},
      {"shape=4,pre=f", "has no source"},
      {"shape=4,scalars=1", "name no function"},
      {"shape=4,pre=f,source=x,any_direction", "one direction"},
      {"dct1,shape=4x1", "at least 2 points"},
      {"dct2xdct3,shape=4x4,axes=0", "2 kinds"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { resolved_array(entry.first); }, IsRefused(ErrorKind::kInvalidProblem, entry.second))
        << entry.first;
  }
  const ArrayProblem complex_dct{.shape = {4}, .kinds = {DctKind::kDct2}};
  EXPECT_THAT([&] { resolved(complex_dct); }, IsRefused(ErrorKind::kInvalidProblem, "kReal"));
}

TEST(Overlap, AgreesWithListingEveryAddress) {
  Random random(1, "overlap");
  std::size_t overlapping = 0;
  for (int i = 0; i < 3000; ++i) {
    std::vector<Axis> axes(random.between(1, 4));
    std::vector<std::size_t> addresses{0};
    for (Axis& axis : axes) {
      axis = {random.between(1, 4), random.below(30)};
      const std::size_t before = addresses.size();
      for (std::size_t k = 0; k < before * (axis.extent - 1); ++k)
        addresses.push_back(addresses[k] + axis.stride);
    }
    const bool expected = std::set(addresses.begin(), addresses.end()).size() < addresses.size();
    ASSERT_EQ(may_overlap(axes), expected) << "draw " << i;
    overlapping += expected ? 1 : 0;
  }
  EXPECT_GT(overlapping, 300);
  EXPECT_LT(overlapping, 2700);
}

}  // namespace
}  // namespace clproof::fft
