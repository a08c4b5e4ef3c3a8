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
    Words command{built("bin/test_builtins"),
                  "fabs.float_accuracy",
                  "--source",
                  folder.write("my.cl", source),
                  "--call",
                  "my_abs",
                  "--results",
                  folder.file("run"),
                  "--verbose"};
    command.insert(command.end(), more.begin(), more.end());
    return run_program(command);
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
