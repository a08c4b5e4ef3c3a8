// The scripts' libraries, with stand-ins for the package manager and the source tree.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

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

TEST(Checks, AnyFailingStepFailsItsCheckAndTheOthersGoOn) {
  const auto run = run_in_bash("checks.sh", R"(
    stumble() { echo before; false; echo after; }
    check first stumble; check second echo unseen; check third wait_until 0 false; conclude)");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output,
              AllOf(::testing::StartsWith("Fail     first\nbefore\nfailed: false\nPass     second\nFail"),
                    ::testing::EndsWith("\n1 passed, 2 failed, 0 skipped\n")));
  EXPECT_EQ(run_in_bash("checks.sh", "check only true; conclude").exit_code, 0);
  EXPECT_EQ(run_in_bash("checks.sh", "conclude").exit_code, 1);
}

TEST(Checks, SlurmIsSkippedWithoutNamespaces) {
  const auto run = run_in_bash("checks.sh", R"(
    source "${0%/*}/../hosts/slurm.sh"
    require_packages() { :; }; build_project() { :; }; id() { echo 0; }
    unshare() { echo 'not permitted' >&2; false; }
    try_host unused)");
  EXPECT_EQ(run.exit_code, 77);
  EXPECT_THAT(run.output, ::testing::EndsWith("not permitted\n0 passed, 0 failed, 1 skipped\n"));
}

TEST(Checks, AnUnknownHostIsBadUsage) {
  const auto run = run_program({CLPROOF_SCRIPTS_FOLDER "/check_host", "../lib/build"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("slurm"));
}

// A tree in which `low` comes before `high`, and `outer` has an order of its own.
class FolderOrder : public ::testing::Test {
 protected:
  FolderOrder() {
    folder_.write("order.txt", "# a comment\n. low outer high\nouter first second\n");
    for (const char* header : {"low/a.hpp", "high/b.hpp", "high/include/public/c.hpp", "outer/first/d.hpp",
                               "outer/second/e.hpp", "low/same.hpp", "high/same.hpp"})
      folder_.write(header, "");
  }

  ProgramRun check(const std::string& file, const std::string& included) const {
    folder_.write(file, "#include <vector>\n#include \"" + included + "\"\n");
    ProgramRun run = run_in_bash(
        "folder_order.sh", R"sh(cd "$1"; find . -name '*pp' -printf '%P\n' | check_folder_order order.txt)sh",
        {folder_.path()});
    std::filesystem::remove(folder_.file(file));
    return run;
  }

  TemporaryFolder folder_;
};

TEST_F(FolderOrder, AFolderMayUseItselfAndThoseBeforeIt) {
  for (const auto& [file, included] : {std::pair{"high/x.cpp", "low/a.hpp"},
                                       {"low/x.cpp", "same.hpp"},
                                       {"outer/second/x.cpp", "first/d.hpp"},
                                       {"high/x.cpp", "second/e.hpp"},
                                       {"low/tests/x.cpp", "high/b.hpp"}}) {
    const ProgramRun run = check(file, included);
    EXPECT_EQ(run.exit_code, 0) << run.output;
  }
}

TEST_F(FolderOrder, AnIncludeOfALaterFolderFails) {
  for (const auto& [file, included] : {std::pair{"low/x.cpp", "high/b.hpp"},
                                       {"low/x.cpp", "public/c.hpp"},
                                       {"low/x.cpp", "../high/b.hpp"},
                                       {"outer/first/x.hpp", "second/e.hpp"}}) {
    const ProgramRun run = check(file, included);
    EXPECT_EQ(run.exit_code, 1) << included;
    EXPECT_THAT(run.output, AllOf(HasSubstr(std::string(file) + ":2: "), HasSubstr(included)));
  }
}

TEST_F(FolderOrder, AFolderThatIsNotInTheTableFails) {
  const ProgramRun run = check("outer/third/x.cpp", "first/d.hpp");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr("outer/third is not in order.txt"));
}

ProgramRun look_for_extensions(const std::string& code) {
  const TemporaryFolder folder;
  return run_in_bash("gcc_extensions.sh", R"(check_no_gcc_extensions "$1")", {folder.write("a.cpp", code)});
}

TEST(GccExtensions, AreNamed) {
  for (const std::string word : {"__int128", "__builtin_clz", "__attribute__", "gnu::cold", "M_PI"}) {
    const ProgramRun run = look_for_extensions("// a\nf(R\"(\")\", '\"', " + word + ", \"\");\n");
    EXPECT_EQ(run.exit_code, 1) << word;
    EXPECT_THAT(run.output, HasSubstr("a.cpp:" + word));
  }
}

TEST(GccExtensions, MayBeInKernelsAndComments) {
  const ProgramRun run =
      look_for_extensions("// __a\n/* \n__b */ f(\"\\\" __c\", R\"cl(\n)\" __d\n)cl\", __cplusplus);\n");
  EXPECT_EQ(run.exit_code, 0) << run.output;
}

}  // namespace
}  // namespace clproof::testing
