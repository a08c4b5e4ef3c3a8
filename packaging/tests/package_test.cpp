// The packages, used from outside the checkout.

#include <gmock/gmock.h>

#include <filesystem>

#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kExampleOutput = "the peak is in bin 42";

class Package : public ::testing::Test {
 protected:
  // Runs in the temporary folder, and must succeed.
  ProgramRun shell(const std::string& script) const {
    ProgramRun run = run_program({"bash", "-euo", "pipefail", "-c", "cd \"$work\"; " + script},
                                 {{"work", folder_.path()},
                                  {"build", built("")},
                                  {"source", CLPROOF_SOURCE_FOLDER},
                                  {"lib", CLPROOF_LIBDIR},
                                  {"CLPROOF_CACHE_DIR", folder_.file("cache")}});
    EXPECT_EQ(run.exit_code, 0) << script << "\n" << run.output;
    return run;
  }

  // Moved afterwards, since nothing may depend on where it was put.
  void install() const { shell(R"(cmake --install "$build" --prefix first; mv first prefix)"); }

  TemporaryFolder folder_;
};

TEST_F(Package, InstalledProgramsWorkFromAnotherFolder) {
  install();
  for (const auto& program : text::split(CLPROOF_PROGRAMS, ' ')) {
    EXPECT_THAT(shell("prefix/bin/" + program + " --version").output,
                ::testing::StartsWith(program + " (clproof) "));
    EXPECT_THAT(shell("prefix/bin/" + program + " --help").output, HasSubstr("Examples:\n  "));
    EXPECT_THAT(folder_.read("prefix/share/man/man1/" + program + ".1"), HasSubstr(".SH SYNOPSIS"));
  }
  EXPECT_THAT(shell("ldd prefix/bin/*").output, Not(HasSubstr(built(""))));
  // A row for any driver shows that the installed baselines are the ones that are read.
  folder_.write("prefix/share/clproof/baselines/index.csv", "any,*,*,*");
  folder_.write("prefix/share/clproof/baselines/any/test_builtins.csv", "");
  EXPECT_THAT(
      shell("prefix/bin/test_builtins 'sign.float*' --baseline auto --results out; test -s out/report.html")
          .output,
      AllOf(HasSubstr("prefix/share/clproof/baselines/any"), HasSubstr("no fault found")));
}

TEST_F(Package, TheExampleFindsAnInstallation) {
  install();
  EXPECT_EQ(
      shell(R"(cmake -S prefix/share/doc/clproof/examples/fft -B example -DCMAKE_PREFIX_PATH="$work/prefix" \
                       -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,GTest,CLI11,nlohmann_json}=ON
                     cmake --build example; example/spectrum)")
          .last_line(),
      kExampleOutput);
  EXPECT_EQ(shell(R"(export PKG_CONFIG_PATH=$work/prefix/$lib/pkgconfig
                     c++ -std=c++20 "$source/examples/fft/spectrum.cpp" $(pkg-config --cflags --libs clproof-fft); ./a.out)")
                .last_line(),
            kExampleOutput);
}

TEST_F(Package, TheHeadersAndTheMetadataAgreeOnVersionAndLicence) {
  install();
  folder_.write("version.c", R"(#define CL_TARGET_OPENCL_VERSION 120
      #include <clproof/fft.h>
      #include <stdio.h>
      #if CLPROOF_VERSION < CLPROOF_MAKE_VERSION(0, 0, 999) || CLPROOF_VERSION >= CLPROOF_MAKE_VERSION(999, 0, 0)
      #error
      #endif
      int main(void) {
        printf("%s %d.%d.%d\n", CLPROOF_VERSION_STRING, CLPROOF_VERSION_MAJOR, CLPROOF_VERSION_MINOR, CLPROOF_VERSION_PATCH);
      })");
  const std::string version =
      shell(R"(pkg-config --modversion "prefix/$lib/pkgconfig/clproof-fft.pc")").last_line();
  EXPECT_EQ(shell("cc -std=c99 -Wall -Werror -Iprefix/include version.c; ./a.out").last_line(),
            version + " " + version);
  shell(
      R"(cd prefix; for file in share/doc/clproof/{LICENSE,copyright} "$lib"/{cmake/clproof/clproofConfig.cmake,pkgconfig/*.pc}
           do grep Apache-2.0 "$file"; done)");
}

TEST_F(Package, TheCExampleLinksALibraryThatExportsItsInterfaceAlone) {
  install();
  EXPECT_EQ(shell(R"(export PKG_CONFIG_PATH=$work/prefix/$lib/pkgconfig LD_LIBRARY_PATH=$work/prefix/$lib
                     cc -std=c99 -pedantic-errors -Wall -Werror "$source/examples/c/columns.c" \
                        $(pkg-config --cflags --libs clproof-fft-c) -lm; ./a.out)")
                .last_line(),
            kExampleOutput);
  EXPECT_THAT(shell("readelf -d a.out").output, HasSubstr("[libclproof_fft_c.so.1]"));
  shell(
      R"(diff <(nm -D --defined-only prefix/$lib/libclproof_fft_c.so | awk '$2 != "A" { sub("@.*", ""); print $3 }' | sort) \
                <(grep -o 'clproof_fft_[a-z_]*(' prefix/include/clproof/fft.h | tr -d '(' | sort -u)
           cmake -S prefix/share/doc/clproof/examples/c -B example -DCMAKE_PREFIX_PATH="$work/prefix"
           cmake --build example)");
}

TEST_F(Package, TheInstalledDriverRunsEverySuite) {
  install();
  for (const std::string suite :
       {"test_builtins", "test_kernels", "test_fft", "test_transpose", "test_dct"}) {
    const std::string first_case = text::words_of(shell("prefix/bin/" + suite + " --list").output).at(0);
    EXPECT_THAT(shell("prefix/bin/clproof " + first_case + "; test -s clproof-results/report.html").output,
                AllOf(HasSubstr("\n" + suite + ": no "), HasSubstr("Verdict: PASS")));
  }
}

TEST_F(Package, AUsersOwnSuitePassesAndCatchesAWrongResult) {
  install();
  EXPECT_THAT(
      shell(
          R"(cmake -S prefix/share/doc/clproof/examples/suite -B example -DCMAKE_PREFIX_PATH="$work/prefix" \
                         -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,GTest,CLI11,nlohmann_json}=ON
                       cmake --build example; ctest --test-dir example --no-tests=error)")
          .output,
      HasSubstr("100% tests passed"));
  EXPECT_EQ(folder_.read("example/results/results.csv"), "scale.short,Pass\nscale.long,Pass\n");

  const std::vector<PlantedFault> wrong_sum{{"replace_source", R"(\+ 1;)", "+ 2;"}};
  const std::string suite = folder_.file("example/test_scale");
  const ProgramRun failed = run_with_faults({suite, "--results", folder_.file("failed")}, wrong_sum);
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output, AllOf(HasSubstr("7 of 7 values wrong"), HasSubstr("the driver failed 2 cases")));

  shell("prefix/bin/cl_report baseline failed --output known.csv");
  const ProgramRun known = run_with_faults({suite, "--baseline", folder_.file("known.csv")}, wrong_sum);
  EXPECT_EQ(known.exit_code, 0) << known.output;
  EXPECT_THAT(known.output, HasSubstr("1 known driver fault"));
}

TEST_F(Package, TheExampleFetchesTheLibraryAlone) {
  if (!std::filesystem::exists(CLPROOF_SOURCE_FOLDER "/.git")) GTEST_SKIP() << "this is not a git checkout";
  EXPECT_EQ(shell(R"(cmake -S "$source/examples/fft" -B example -DCLPROOF_URL="file://$source" \
                       -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,GTest,CLI11,nlohmann_json}=ON
                     cmake --build example --parallel 2; example/spectrum)")
                .last_line(),
            kExampleOutput);
}

TEST_F(Package, ACProgramGetsOurClfftOnlyByAsking) {
  install();
  folder_.write("version.c", R"(#include <clFFT.h>
      int main(void) { clfftSetupData data; clfftInitSetupData(&data); return clfftSetup(&data) != CLFFT_SUCCESS; })");
  EXPECT_THAT(shell(R"(export PKG_CONFIG_PATH=$work/prefix/$lib/clproof/clfft/pkgconfig
                       cc -std=c99 -Wall -Werror version.c $(pkg-config --cflags --libs clFFT); ./a.out; ldd a.out)")
                  .output,
              HasSubstr("libclFFT.so.2 => " + folder_.file("prefix")));
  EXPECT_EQ(shell("find prefix -iname '*clFFT.[hsp]*' -not -path '*/clproof/clfft/*' -not -name 'clproof-*'")
                .output,
            "");
}

TEST_F(Package, CpackMakesATarballAndADeb) {
  if (run_program({"dpkg-shlibdeps", "--version"}).exit_code != 0)
    GTEST_SKIP() << "dpkg-dev is not installed";
  shell(R"(cpack --config "$build/CPackConfig.cmake" -B packages; dpkg -x packages/clproof_*.deb deb
           mkdir tar; tar -xf packages/clproof-*.tar.gz -C tar --strip-components=1
           diff <(cd deb/usr; find . | sort) <(cd tar; find . | sort)
           deb/usr/bin/cl_info -l; tar/bin/test_fft --list; test -s tar/share/clproof/baselines/index.csv)");
  EXPECT_THAT(shell("dpkg --field packages/clproof_*.deb Depends").output,
              AllOf(HasSubstr("libfftw3"), HasSubstr("libmpfr")));
}

}  // namespace
}  // namespace clproof::testing
