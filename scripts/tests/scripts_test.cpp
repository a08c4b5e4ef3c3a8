// The scripts' libraries, with stand-ins for the package manager and the suites.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"
#include "text/escape.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

ProgramRun run_in_bash(const std::string& library, const std::string& commands,
                       const std::vector<std::string>& arguments = {}) {
  std::vector<std::string> command{"bash",
                                   "-euo",
                                   "pipefail",
                                   "-c",
                                   "source \"$0\"\n" + commands,
                                   std::string(CLPROOF_SCRIPTS_FOLDER) + "/lib/" + library};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_program(command);
}

// A Debian machine that lacks FFTW, for a user who is not root.
constexpr const char* kDebianWithoutFftw = R"(
  uses_apt() { true; }
  id() { echo 1000; }
  dpkg-query() { [[ $3 != libfftw3-dev ]] && echo installed; }
)";

TEST(Packages, OnlyTheMissingOnesAreInstalledWithSudo) {
  const auto run = run_in_bash("packages.sh", std::string(kDebianWithoutFftw) + R"(
    sudo() { echo "sudo $*" >&2; }
    require_packages test && echo 'nothing for tests' && require_packages build)");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output,
              AllOf(::testing::StartsWith("nothing for tests\n"), HasSubstr("with sudo: libfftw3-dev\n"),
                    ::testing::EndsWith(" install libfftw3-dev\n")));
}

TEST(Packages, AFailedInstallationNamesTheCommand) {
  const auto run = run_in_bash("packages.sh",
                               std::string(kDebianWithoutFftw) + "sudo() { false; }; require_packages build");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("apt-get install libfftw3-dev"));
}

TEST(Packages, OtherSystemsAreToldWhatIsMissing) {
  const auto run = run_in_bash("packages.sh", R"(
    uses_apt() { false; }
    compiler_without_mpfr() { ! grep mpfr.h; }
    CXX=compiler_without_mpfr require_packages build)");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, ::testing::EndsWith("Debian packages: libmpfr-dev\n"));
}

// Two suites: `one` has the groups good and skip, `two` has bad and late.
class Suites : public ::testing::Test {
 protected:
  ProgramRun run(const std::vector<std::string>& arguments) const {
    for (const auto& [name, groups] : {std::pair{"one", "good.*:skip.*"}, {"two", "bad.value:late.*"}}) {
      const std::string suite = text::shell_command({built("tests/mock_suite"), "--gtest_filter", groups});
      std::filesystem::permissions(folder_.write(name, "#!/bin/bash\nexec " + suite + " \"$@\"\n"),
                                   std::filesystem::perms::owner_all);
    }
    std::filesystem::copy(built("bin/cl_report"), folder_.path(),
                          std::filesystem::copy_options::skip_existing);
    const std::string start =
        text::shell_command({"run_suites", folder_.path(), folder_.file("r"), "one two"});
    return run_in_bash("suites.sh", start + " \"$@\"", arguments);
  }

  TemporaryFolder folder_;
};

TEST_F(Suites, AllRunAndOneFailureFailsTheVerdict) {
  const auto all = run({});
  EXPECT_EQ(all.exit_code, 1);
  EXPECT_THAT(all.output, AllOf(HasSubstr("one: no fault found"), HasSubstr("two: the driver failed 1 case"),
                                ::testing::EndsWith("Verdict: FAIL\n3 passed, 1 failed, 1 skipped\n")));
  EXPECT_THAT(folder_.read("r/report.html"), AllOf(HasSubstr("good.first"), HasSubstr("bad.value")));
}

TEST_F(Suites, OneThatLeavesNoResultsIsNamedAndLeavesNoGreenReport) {
  run({"good", "late"});
  std::filesystem::permissions(folder_.write("two", "#!/bin/bash\n[[ $1 == --list ]]\n"),
                               std::filesystem::perms::owner_all);
  const auto broken = run_in_bash(
      "suites.sh", text::shell_command({"run_suites", folder_.path(), folder_.file("r"), "one two"}));
  EXPECT_EQ(broken.exit_code, 1);
  EXPECT_THAT(broken.output, HasSubstr("two: no results (exit code 1)"));
  EXPECT_FALSE(std::filesystem::exists(folder_.file("r/report.html")));
}

TEST_F(Suites, TheEarlierRunOfEverySuiteIsMovedAside) {
  run({});
  const std::string before = folder_.read("r/results.csv");
  EXPECT_EQ(run({"pid99"}).exit_code, 2);
  EXPECT_EQ(folder_.read("r/results.csv"), before);

  const auto next = run({"good", "--shard", "1/1"});
  EXPECT_EQ(next.last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_THAT(next.output, HasSubstr(folder_.file("r/two/.earlier/1")));
  EXPECT_EQ(folder_.read("r/.earlier/1/results.csv"), before);
  EXPECT_EQ(
      run_program({built("bin/cl_report"), "merge", folder_.file("r"), "--results", folder_.file("all")})
          .last_line(),
      next.last_line());
  // As after Ctrl-C in the first suite: the second has nothing of this run to go on from.
  EXPECT_THAT(run({"good", "late", "--resume"}).output,
              AllOf(HasSubstr("Reused 2 results"), HasSubstr("Reused 0 results")));
}

TEST_F(Suites, ASuitesOwnRunInTheFolderDoesNotPassForTheJoinedOne) {
  run_program({built("tests/mock_suite"), "good", "--results", folder_.file("r")});
  run({"bad"});
  EXPECT_EQ(folder_.read("r/results.csv"), "bad.value,Fail\n");
  EXPECT_THAT(folder_.read("r/.earlier/1/journal.jsonl"), HasSubstr("good.first"));
}

TEST_F(Suites, ALockedFolderIsRefused) {
  run({"good"});
  const auto second =
      run_in_bash("suites.sh", R"(exec 8>>"$2/.lock"; flock 8; run_suites "$1" "$2" "one two" late)",
                  {folder_.path(), folder_.file("r")});
  EXPECT_EQ(second.exit_code, 2);
  EXPECT_THAT(second.output, HasSubstr("another run is using"));
  EXPECT_THAT(folder_.read("r/results.csv"), HasSubstr("good.first"));
}

TEST_F(Suites, ANameGoesToTheSuitesThatHaveIt) {
  const auto both =
      run({"--seed", "5", "good.first", "all", "late", "--results=" + folder_.file("my results"),
           "--gtest_output=xml:" + folder_.file("j.xml")});
  EXPECT_EQ(both.exit_code, 0);
  EXPECT_EQ(both.last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_EQ(folder_.read("my results/two/results.csv"), "late.pass,Pass\n");
  EXPECT_EQ(folder_.read("j_one.xml"), folder_.read("my results/one/junit.xml"));
  EXPECT_THAT(run({"late"}).output, Not(HasSubstr("good")));
}

TEST_F(Suites, ExitCodesAreThoseOfASuite) {
  EXPECT_EQ(run({"skip"}).exit_code, 77);
  EXPECT_EQ(run({"skip", "late"}).exit_code, 0);
  EXPECT_EQ(run({"good", "absent"}).exit_code, 2);
  EXPECT_EQ(run({"--tier"}).exit_code, 2);
  EXPECT_EQ(run({"pid99"}).exit_code, 2);
  EXPECT_EQ(run({"--list", "good.first", "late"}).output, "good.first\nlate.pass\n");
}

}  // namespace
}  // namespace clproof::testing
