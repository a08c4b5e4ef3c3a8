// --source and --call, and the accuracy table of their results.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

constexpr const char* kTwoWidths =
    R"(#define DEFINE(T) __attribute__((overloadable)) T my_abs(T x) { return fabs(x); }
DEFINE(float)
__attribute__((overloadable)) float4 my_abs(float4 x) { return x == 3 ? nextafter(x, 4) : fabs(x); })";

class OwnFunction : public ::testing::Test {
 protected:
  ProgramRun run(const std::string& source, const Words& more = {}) const {
    return judge("fabs.float_accuracy", source, more, "my_abs");
  }

  ProgramRun judge(const std::string& pattern, const std::string& source, const Words& more = {},
                   const char* name = "mine") const {
    Words command{built("bin/test_builtins"),
                  pattern,
                  "--source",
                  folder.write("my.cl", source),
                  "--call",
                  name,
                  "--results",
                  folder.file("run"),
                  "--verbose"};
    command.insert(command.end(), more.begin(), more.end());
    return run_program(command);
  }

  std::string text_table() const {
    return run_program({built("bin/cl_report"), "accuracy", folder.file("run")}).output;
  }

  TemporaryFolder folder;
};

TEST_F(OwnFunction, IsJudgedAtItsWidthsAndNamedInTheVerdict) {
  const ProgramRun failed =
      run(kTwoWidths, {"--baseline", folder.write("known.csv", "fabs.float_accuracy,Fail\n")});
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output,
              AllOf(HasSubstr("wrong in my_abs(float4)\n"), HasSubstr(": my_abs failed 1 case"),
                    HasSubstr(".c failed with exit code 1"), Not(HasSubstr("the driver"))));
  EXPECT_THAT(folder.read("run/reproducers/fabs.float_accuracy.c"), HasSubstr("nextafter(x, 4)"));
}

TEST_F(OwnFunction, MayHaveItsOwnLimitAndComesIntoTheAccuracyTable) {
  const ProgramRun passed = run(kTwoWidths, {"--limit", "1.5"});
  EXPECT_EQ(passed.exit_code, 0) << passed.output;
  EXPECT_THAT(passed.output, HasSubstr("no fault found in my_abs"));
  const auto table = [&](const std::string& format) {
    return run_program({built("bin/cl_report"), "accuracy", folder.file("run"), "--format", format}).output;
  };
  EXPECT_THAT(table("text"), AllOf(HasSubstr("1. my_abs on "), ContainsRegex("fabs.float +1 +0x1.8p\\+1")));
  EXPECT_THAT(table("markdown"),
              AllOf(HasSubstr("my\\_abs on "), HasSubstr("| fabs.float | 1 | 0x1.8p+1 |")));
  EXPECT_THAT(table("csv"), HasSubstr("fabs.float,1,0x1.8p+1,no,no"));
}

TEST_F(OwnFunction, ReadsAFileAsWindowsSavesIt) {
  EXPECT_EQ(run("\xEF\xBB\xBF// mine\r\nfloat my_abs(float x) { return fabs(x); } // end").exit_code, 0);
  EXPECT_THAT(run(std::string("\xFF\xFE"
                              "f\0l\0",
                              6))
                  .output,
              HasSubstr("UTF-16"));
}

TEST_F(OwnFunction, ShowsItsOwnLineInABuildError) {
  const ProgramRun failed = run("float my_abs(float x) {\n\n  return nonsense;\n}\n");
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output, HasSubstr("my.cl:3:"));
}

TEST_F(OwnFunction, SaysWhyNothingCanBeCalled) {
  const ProgramRun misnamed = run("float my_fabs(float x) { return fabs(x); }");
  EXPECT_EQ(misnamed.exit_code, 1);
  EXPECT_THAT(misnamed.output, HasSubstr("has no my_abs(float)"));
  const ProgramRun narrowed = run(kTwoWidths, {"--widths", "1,8"});
  EXPECT_EQ(narrowed.exit_code, 1);
  EXPECT_THAT(narrowed.output, HasSubstr("has no my_abs(float8)"));
  EXPECT_THAT(judge("op_neg.float_accuracy", "float mine(float x) { return -x; }").output,
              HasSubstr("no operator"));
}

TEST_F(OwnFunction, IsJudgedOnlyWithItsOwnTypes) {
  const ProgramRun dot = judge("dot.float_accuracy", "float mine(float4 a, float4 b) { return dot(a, b); }");
  EXPECT_EQ(dot.exit_code, 0) << dot.output;
  EXPECT_THAT(dot.output, HasSubstr("judged mine(float4, float4)\n"));
  const ProgramRun abs = judge("fabs.*_accuracy", "float mine(float x) { return fabs(x); }");
  EXPECT_EQ(abs.exit_code, 0) << abs.output;
  EXPECT_THAT(abs.output, HasSubstr("Pass 1,"));
}

TEST_F(OwnFunction, MayTakeAPointerOrBeAMacro) {
  EXPECT_THAT(judge("modf.float_accuracy", "float mine(float x, float* p) { return modf(x, p); }").output,
              HasSubstr("judged mine(float, private float*)\n"));
  EXPECT_THAT(judge("fabs.float_accuracy", "#define mine(x) fmax(x, -x)", {"--widths", "2"}).output,
              HasSubstr("judged mine(float2)\n"));
}

TEST_F(OwnFunction, DoesNotPassWithAWidthThatFailsToLink) {
  const ProgramRun failed = judge("fabs.float_accuracy", R"(float4 absent(float4 x);
__attribute__((overloadable)) float mine(float x) { return fabs(x); }
__attribute__((overloadable)) float4 mine(float4 x) { return absent(x); })");
  EXPECT_EQ(failed.exit_code, 1) << failed.output;
}

TEST_F(OwnFunction, HasAMarkInTheTableForANanWithoutALimit) {
  judge("native_sin.float_accuracy", "float mine(float x) { return fabs(x) > 4 ? NAN : sin(x); }");
  EXPECT_THAT(text_table(), HasSubstr("(non-finite)"));
}

TEST_F(OwnFunction, KeepsItsRowWhereSomeBoundsAreAbsolute) {
  const std::string source = "float2 mine(float2 x) { return length(x) < 0x1p-60f ? TINY : normalize(x); }";
  // Tiny vectors of one large lane have the usual limit, so they stay right.
  judge("fast_normalize.float_accuracy", "#define TINY (length(x) < 0x1p-70f ? x : normalize(x))\n" + source,
        {"--range", "0:16"});
  EXPECT_THAT(text_table(), ContainsRegex("fast_normalize.float +[0-9]"));
  judge("fast_normalize.float_accuracy", "#define TINY (length(x) < 0x1p-70f ? 9 : normalize(x))\n" + source);
  EXPECT_THAT(text_table(), ContainsRegex("fast_normalize.float .*\\(fails\\)"));
}

TEST(EveryInput, IsSaidOnlyIfEveryWidthWasEnumerated) {
  const auto output = [](const char* name) {
    return run_program({built("bin/test_builtins"), name, "--range", "1:1.0001", "--verbose"}).output;
  };
  EXPECT_THAT(output("fabs.float_accuracy"), HasSubstr("every input in the range"));
  EXPECT_THAT(output("length.float_accuracy"), AllOf(HasSubstr(" values"), Not(HasSubstr("every input in"))));
}

TEST_F(OwnFunction, NeedsItsOptionsAndACase) {
  EXPECT_EQ(run("", {"--limit", "0"}).exit_code, 2);
  const std::string program = built("bin/test_builtins");
  for (const Words& command :
       std::vector<Words>{{program, "--source", folder.file("my.cl"), "--call", "f"},
                          {program, "exp", "--source", folder.file("my.cl")},
                          {program, "exp", "--source", folder.file("none.cl"), "--call", "f"},
                          {program, "exp", "--source", folder.file("my.cl"), "--call", "f(1)+g"},
                          {program, "exp", "--limit", "2"}}) {
    EXPECT_EQ(run_program(command).exit_code, 2) << command.back();
  }
}

}  // namespace
}  // namespace clproof::testing
