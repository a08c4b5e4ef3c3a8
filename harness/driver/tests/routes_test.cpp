// --build-options and --spirv, in each suite.

#include <gmock/gmock.h>

#include "clproof/ocl/api.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class Routes : public ::testing::TestWithParam<Words> {
 protected:
  ProgramRun run(const Words& more, const std::vector<PlantedFault>& faults = {},
                 const Environment& environment = {}) const {
    Words command = GetParam();
    command.front() = built("bin/" + command.front());
    command.insert(command.end(), {"--kernels", "portable", "--results", folder.path()});
    command.insert(command.end(), more.begin(), more.end());
    return run_with_faults(command, faults, environment);
  }

  TemporaryFolder folder;
};

TEST_P(Routes, BuildOptionsReachTheCompilerTheResultsAndTheReproducer) {
  const std::vector<PlantedFault> faults{{"prepend_source", R"(#ifdef SNAG\n#error snagged\n#endif)"},
                                         {"replace_source", R"([^]*(kernel void plain))", "$1"}};
  EXPECT_EQ(run({}, faults).exit_code, 0);
  const ProgramRun snagged = run({"--build-options", "-w -DSNAG"}, faults);
  EXPECT_EQ(snagged.exit_code, 1);
  EXPECT_THAT(snagged.output, AllOf(HasSubstr("snagged"), HasSubstr("--build-options '-w -DSNAG'"),
                                    HasSubstr(".c failed with exit code 2")));
  EXPECT_THAT(folder.read("results.json"), HasSubstr(R"("--build-options": "-w -DSNAG")"));
}

TEST_P(Routes, OptionsThatCannotWorkAreNotHeldAgainstTheDriver) {
  EXPECT_EQ(run({"--build-options=-cl-single-precision-constant"}).exit_code, 2);
  const ProgramRun unknown = run({"--build-options=-cl-no-such-option"});
  EXPECT_EQ(unknown.exit_code, 77);
  EXPECT_THAT(unknown.output, HasSubstr("the driver refuses the build options"));
}

TEST_P(Routes, SpirvNamesWhatItLacks) {
  const ProgramRun without_tool = run({"--spirv"}, {}, {{"CLPROOF_CLANG", folder.file("clang")}});
  EXPECT_EQ(without_tool.exit_code, 2);
  EXPECT_THAT(without_tool.output, HasSubstr("--spirv needs clang-15"));
  const ProgramRun without_support =
      run({"--spirv"}, {{"device_text", std::to_string(CL_DEVICE_IL_VERSION), "none"}},
          {{"CLPROOF_CLANG", "true"}, {"CLPROOF_LLVM_SPIRV", "true"}});
  EXPECT_EQ(without_support.exit_code, 77);
  EXPECT_THAT(without_support.output, HasSubstr("the device does not take SPIR-V"));
}

// A device that cannot load SPIR-V fails the call, which still shows that the offline half has worked.
TEST_P(Routes, SpirvIsWhatTheDriverIsGiven) {
  const ProgramRun loaded =
      run({"--spirv"}, {{"device_text", std::to_string(CL_DEVICE_IL_VERSION), "SPIR-V_1.2"},
                        {"prepend_source", "#error the source was used"}});
  if (loaded.exit_code == 2) GTEST_SKIP() << "the SPIR-V tools are not installed";
  if (loaded.exit_code == 0) return;
  EXPECT_THAT(loaded.output, AllOf(HasSubstr("clCreateProgramWithIL failed"), HasSubstr("--spirv"),
                                   HasSubstr(".c failed with exit code 2")));
}

INSTANTIATE_TEST_SUITE_P(Each, Routes,
                         ::testing::Values(Words{"test_builtins", "clz.int_accuracy", "--widths", "2"},
                                           Words{"test_kernels", "packing.0001", "--reduce", "0"},
                                           Words{"test_fft", "--problem", "c2c,f32,4"},
                                           Words{"test_dct", "--problem", "dct2,f32,4"},
                                           Words{"test_transpose", "--problem", "transpose,f32,2x2"}),
                         [](const auto& suite) { return suite.param.front(); });

}  // namespace
}  // namespace clproof::testing
