// test_builtins with a baseline, on a driver with planted faults.

#include <gmock/gmock.h>

#include "clproof/ocl/api.hpp"
#include "report/stored_runs.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// fabs is off by 2^-20 of its value, where the condition holds.
PlantedFault off(const std::string& type, const std::string& condition) {
  return {"replace_source", R"((\(global )" + type + R"(\*\)out_r\)\[i\] = )([^;]*);)",
          "$1" + condition + " ? ($2) * (1 + 0x1p-20f) : $2;"};
}

class KnownFaults : public ::testing::Test {
 protected:
  ProgramRun run(Words arguments, const std::vector<PlantedFault>& faults) const {
    arguments.insert(arguments.begin(), {built("bin/test_builtins"), "--results", folder_.file("run")});
    if (std::filesystem::exists(folder_.file("known.csv")))
      arguments.insert(arguments.end(), {"--baseline", folder_.file("known.csv")});
    ProgramRun ran = run_with_faults(arguments, faults);
    EXPECT_TRUE(ran.fault_fired);
    return ran;
  }

  void record() const {
    const Words command{built("bin/cl_report"), "baseline", folder_.file("run"), "--output",
                        folder_.file("known.csv")};
    ASSERT_EQ(run_program(command).exit_code, 0);
  }

  TemporaryFolder folder_;
};

TEST_F(KnownFaults, ARecordedFaultIsKnownOnAnySeedAndHidesNoOther) {
  const Words cases{"fabs.float_accuracy", "--widths", "1,2"};
  const PlantedFault known = off("float2", "a > 4 && a < 64");
  EXPECT_EQ(run(cases, {known}).exit_code, 1);
  record();
  EXPECT_THAT(folder_.read("known.csv"), HasSubstr(",fabs.float,,2|3|4|8|16,a=4..64,,distance,"));

  const auto again = run({"fabs.float_accuracy*", "--widths", "1,2", "--seed", "7"}, {known});
  EXPECT_EQ(again.exit_code, 0) << again.output;
  for (const PlantedFault& news : {off("float", "a > 4 && a < 64"), off("float2", "a < -4 && a > -64"),
                                   off("float2", "a > 256 && a < 300")}) {
    const auto masked = run(cases, {known, news});
    EXPECT_EQ(masked.exit_code, 1) << news[2];
    EXPECT_THAT(masked.output, AllOf(HasSubstr("New faults (1)"), HasSubstr("Known faults (1)")));
  }
}

TEST_F(KnownFaults, TheWorstErrorCountsKnownFaultsToo) {
  folder_.write(
      "known.csv",
      "fault,severity,functions,inputs,flaws,ceiling\nOff,grossly wrong,fabs.float,got=12345,distance,inf\n");
  const PlantedFault known{"replace_source", R"(fabs\(a\))", "(a == 1 ? 12345 : fabs(a))"};
  run({"fabs.float_accuracy", "--widths", "1"}, {known, off("float", "a > 4")});
  const auto runs = load_runs(folder_.file("run"));
  EXPECT_GT(runs.at(0).run.cases.at(0).findings.worst.value().error, 1e9);
}

TEST_F(KnownFaults, AnOverloadThatDoesNotBuildHidesNoWrongValueInAnother) {
  const Words cases{"fabs.float_accuracy", "--widths", "1,2"};
  const PlantedFault known{"replace_source", R"(float2 a = )", "no_such_type a = "};
  EXPECT_THAT(run(cases, {known}).output, HasSubstr("at widths 2, 3, 4, 8, 16"));
  record();
  EXPECT_EQ(run(cases, {known}).exit_code, 0);
  EXPECT_EQ(run(cases, {known, off("float", "a > 4")}).exit_code, 1);
}

TEST_F(KnownFaults, AKnownHangHidesNoWrongValueInAnotherOverload) {
  folder_.write("known.csv",
                "fault,severity,functions,overloads,flaws\nNo end,hang or crash,fabs.float,2,hang\n");
  const PlantedFault known{"replace_source", R"(\(\(global float2\*\)out_r\)\[i\] = )",
                           "while (a.x == 1.5f) ++*(volatile global uchar*)out_r; $&"};
  const auto masked = run({"fabs.float_accuracy", "--widths", "1,2", "--timeout", "15"},
                          {known, off("float", "a > 4 && a < 64")});
  EXPECT_THAT(folder_.read("run/results.csv"), HasSubstr(",Fail"));
  EXPECT_EQ(masked.exit_code, 1);
  EXPECT_THAT(masked.output, AllOf(HasSubstr("New faults (1):\n[over the limit] fabs.float"),
                                   HasSubstr("Known faults (1):\n[hang or crash] No end")));
}

TEST_F(KnownFaults, OneWrongResultOfACallHidesNoOther) {
  const Words cases{"modf.float_accuracy", "--widths", "1"};
  const PlantedFault known = off("float", "a > 4 && a < 64");
  const PlantedFault stored{"replace_source", R"(out_s\)\[i\] = \*p;)",
                            "out_s)[i] = a > 4 && a < 64 && a != *p ? *p * (1 + 0x1p-23f) : *p;"};
  folder_.write("known.csv",
                "fault,severity,functions,inputs,flaws,ceiling\nOff,over the "
                "limit,modf.float,expected=0..1,distance,99\n");
  EXPECT_EQ(run(cases, {known}).exit_code, 0);
  EXPECT_THAT(run(cases, {known, stored}).output, HasSubstr("New faults (1)"));
}

TEST_F(KnownFaults, AnAdvisoryHidesNoDroppedStore) {
  const auto with_store = [&](const std::string& store) {
    return run({"convert_int_sat.float_special", "--widths", "1"},
               {{"replace_source", R"((\(\(global int\*\)out_r\)\[i\]) = (convert_int_sat\(a\));)", store},
                {"device_text", std::to_string(CL_DEVICE_VERSION), "OpenCL 3.0"}});
  };
  const auto advised = with_store("$1 = isnan(a) ? 7 : $2;");
  EXPECT_EQ(advised.exit_code, 0);
  EXPECT_THAT(advised.output, HasSubstr("[advisory]"));
  const auto dropped = with_store("if (!isnan(a)) $1 = $2;");
  EXPECT_EQ(dropped.exit_code, 1);
  EXPECT_THAT(dropped.output, HasSubstr("never written"));
}

TEST_F(KnownFaults, ATypeThatGoesMissingIsNews) {
  run({"fabs.*_accuracy", "--widths", "1"}, {off("float", "a > 4 && a < 64")});
  record();
  if (folder_.read("known.csv").find("fabs.double_accuracy,Pass") == std::string::npos)
    GTEST_SKIP() << "no fp64";
  const auto without =
      run({"fabs.double_accuracy"}, {{"device_number", std::to_string(CL_DEVICE_DOUBLE_FP_CONFIG), "0"}});
  EXPECT_EQ(without.exit_code, 1) << without.output;
}

TEST_F(KnownFaults, ARunOfFormat1Resumes) {
  std::filesystem::create_directory(folder_.file("run"));
  std::filesystem::copy(stored_in_format_1("journal.jsonl"), folder_.file("run"));
  std::filesystem::copy(stored_in_format_1("baseline.csv"), folder_.file("known.csv"));
  const auto answer = [](cl_uint query, const char* words) {
    return PlantedFault{"device_text", std::to_string(query), words};
  };
  const auto resumed =
      run({"sinpi.float_special", "tanh.float_special", "fabs.float_accuracy", "--resume"},
          {answer(CL_DEVICE_NAME, "pthread-haswell-AMD EPYC"),
           answer(CL_PLATFORM_NAME, "Portable Computing Language"),
           answer(CL_DRIVER_VERSION, "3.1+debian"),
           {"device_number", std::to_string(CL_DEVICE_TYPE), std::to_string(CL_DEVICE_TYPE_CPU)}});
  EXPECT_THAT(resumed.output, HasSubstr("Reused 3 results"));
  EXPECT_EQ(resumed.last_line(), "1 passed, 1 failed, 1 skipped");
}

}  // namespace
}  // namespace clproof::testing
