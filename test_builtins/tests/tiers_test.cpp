// Each tier holds the one before: a planted fault that one tier finds, the next finds too.

#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "clproof/ocl/device.hpp"
#include "clproof/ocl/selection.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;

ProgramRun run_in(const std::string& tier, std::vector<std::string> arguments, const std::string& call,
                  const std::string& replacement) {
  arguments.insert(arguments.begin(), {built("bin/test_builtins"), "--jobs", "1", "--tier", tier});
  return run_with_faults(arguments, {{"replace_source", call, replacement}});
}

TEST(Tiers, AllBuildTheKernelsThatSeveralFunctionsShare) {
  const std::string platform = ocl::read_device_facts(ocl::select_device({}).id).platform_name;
  if (platform == "rusticl" || platform == "Clover") GTEST_SKIP() << "no kernel is shared on Mesa";
  for (const char* tier : {"quick", "standard", "full"}) {
    // These two lie far apart in one pack, and the second is wrong only in a kernel that has both.
    const ProgramRun run =
        run_in(tier, {"convert_char.uchar_accuracy", "convert_char_sat_rtn.uchar_accuracy", "--widths", "2"},
               R"((case 1: [^}]*)convert_char2_sat_rtn\(a\))", "$1(char2)7");
    EXPECT_EQ(run.exit_code, 1) << tier << "\n" << run.output;
    EXPECT_THAT(run.output, HasSubstr("convert_char2_sat_rtn(uchar2)")) << tier;
  }
}

// Its 18 overloads with two results each leave the least room in a block.
TEST(Tiers, StandardHasRoomForDoublesWithAPointer) {
  if (!ocl::read_device_facts(ocl::select_device({}).id).has_double())
    GTEST_SKIP() << "the device has no double";
  for (const char* narrowing : {"--range=1:0x1.00001p0", "--input=1.5"}) {
    const ProgramRun run =
        run_program({built("bin/test_builtins"), "--tier", "standard", "modf.double_accuracy", narrowing});
    EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
  }
}

TEST(Tiers, AReproducerHasTheGroupsOfItsPhase) {
  if (ocl::read_device_facts(ocl::select_device({}).id).platform_name != "Portable Computing Language")
    GTEST_SKIP() << "only PoCL gets larger groups after the quick phase";
  const TemporaryFolder folder;
  const ProgramRun run = run_program(
      {built("bin/test_builtins"), "--tier", "standard", "exp.float_accuracy", "--widths", "1", "--range",
       "1:1.001", "--source",
       folder.write("my.cl", "float my_exp(float x) { return get_local_id(0) < 64 ? exp(x) : x; }"), "--call",
       "my_exp", "--results", folder.file("out")});
  EXPECT_THAT(run.output, HasSubstr("failed with exit code 1"));
}

TEST(Tiers, StandardTriesTheInputsOfQuick) {
  // The range is too wide for another sweep to meet the same inputs by chance. A relational function has no
  // search, whose inputs would depend on which results are wrong.
  const std::vector<std::string> arguments{"isnormal.float_accuracy", "--widths", "4", "--range",
                                           "1e-30:1e30"};
  const std::string call = R"(isnormal\(a\))";
  const ProgramRun few_wrong = run_in("quick", arguments, call, "((as_int4(a) & 0xfff) != 0x5a7)");
  std::set<std::string> inputs;
  const std::regex input(R"(input (0x[0-9a-f.]+p[-+][0-9]+))");
  for (std::sregex_iterator at(few_wrong.output.begin(), few_wrong.output.end(), input), end; at != end; ++at)
    inputs.insert((*at)[1]);
  ASSERT_GE(inputs.size(), 1) << few_wrong.output;

  for (const std::string& value : inputs) {
    const ProgramRun run = run_in("standard", arguments, call, "(a != " + value + "f)");
    EXPECT_THAT(run.output, HasSubstr("input " + value));
    EXPECT_EQ(run.exit_code, 1);
  }
}

}  // namespace
}  // namespace clproof::testing
