// Runs test_builtins on a driver, with and without planted faults.

#include <gmock/gmock.h>

#include "clproof/ocl/selection.hpp"
#include "model/conditions.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {built("bin/test_builtins"), "--jobs", "1", "--verbose"});
  return arguments;
}

// The definition may call the real function, whose name some drivers hide behind a macro.
PlantedFault redefining(const std::string& call, const std::string& definition) {
  return {"replace_source", call, definition};
}

std::string output_of_failure(const std::vector<std::string>& arguments,
                              const std::vector<PlantedFault>& faults) {
  const ProgramRun run = run_with_faults(command(arguments), faults);
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 1) << run.output;
  return run.output;
}

auto has_status(const std::string& status, const std::string& name) {
  return ContainsRegex(status + " +" + name + " ");
}

TEST(PlantedFault, InValuesIsFoundAndBlamedOnItsCase) {
  const std::string output = output_of_failure(
      {"fabs.float_special", "fabs.float_accuracy", "radians.float_accuracy", "mix.float_sanity",
       "floor.float_accuracy", "copysign.float_accuracy", "sign.float_accuracy", "min.float_accuracy",
       "--widths", "1"},
      {redefining(R"(fabs\(a\))", "(a < 0 ? -a : a)"),
       redefining(R"(radians\(a\))", "(radians(a) * 1.0000004f)"), redefining(R"(mix\(a, b, c\))", "NAN"),
       redefining(R"(floor\(a\))", "(a > 100.25f && a < 100.27f ? 0 : floor(a))"),
       redefining(R"(copysign\(a, b\))", "(fabs(b) < 0x1p-140f ? 7 : copysign(a, b))"),
       redefining(R"(= sign\(a\))", "= get_global_size(0) == 1 ? 7 : sign(a)")});
  for (const char* name : {"fabs.float_special", "radians.float_accuracy", "mix.float_sanity",
                           "floor.float_accuracy", "copysign.float_accuracy", "sign.float_accuracy"}) {
    EXPECT_THAT(output, has_status("Fail", name));
  }
  EXPECT_THAT(output,
              AllOf(has_status("Pass", "fabs.float_accuracy"), has_status("Pass", "min.float_accuracy"),
                    HasSubstr("wrong in sign(float) in a launch of one work-item\n"),
                    HasSubstr("sign of this zero")));
}

TEST(PlantedFault, InOneLaneOrOneLiteralIsNamed) {
  const std::string output = output_of_failure(
      {"rotate.uint_accuracy"},
      {redefining(R"((uint8\*\)out_r\)\[i\] = rotate\(a, b\)))", "$1 ^ (uint8)(0, 0, 0, 0, 0, 1, 0, 0)"),
       redefining(R"(rotate\(\(\(uint\)0x1u\))", "rotate(2u")});
  EXPECT_THAT(output,
              AllOf(HasSubstr("rotate(uint8, uint8), lane 5"), HasSubstr("wrong in rotate(uint8, uint8)\n"),
                    HasSubstr("wrong in rotate(uint, uint) with operand 1 a literal\n")));
}

TEST(PlantedFault, UnderRelaxedMathAloneFailsThatCaseAlone) {
  const std::string output = output_of_failure(
      {"floor.float_accuracy", "floor.float_accuracy_relaxed", "--widths", "4"},
      {{"prepend_source",
        R"(#ifdef __FAST_RELAXED_MATH__\n#undef floor\n#define floor(x) rint(x)\n#endif)"}});
  EXPECT_THAT(output, AllOf(has_status("Pass", "floor.float_accuracy"),
                            has_status("Fail", "floor.float_accuracy_relaxed")));
}

TEST(PlantedFault, ThatWritesNothingIsFound) {
  EXPECT_THAT(output_of_failure({"isnan.float_accuracy", "--widths", "2"}, {{"skip_kernel", "*"}}),
              HasSubstr("got      never written"));
}

TEST(PlantedFault, InHalfStorageAtAnOddElementOrBesideTheResultIsFound) {
  const std::string output = output_of_failure(
      {"vload_half.float_accuracy", "vstore_half.float_accuracy", "--widths", "2"},
      {redefining(R"(vload_half2\(i, \((global const|constant) half\*\)([^;]*)\);)",
                  "vload_half2(i, ($1 half*)($2 - at_a % 4));"),
       redefining(R"(vstore_half2\([^;]*\((local|private) half[^;]*;)", "$& mine[38] = 0;")});
  EXPECT_THAT(output, AllOf(HasSubstr("wrong in vload_half2(global half*) at an odd element\n"),
                            HasSubstr("wrong in vload_half2(constant half*) at an odd element\n"),
                            HasSubstr("wrong in vstore_half2(float2, local half*); "
                                      "vstore_half2(float2, private half*)\n")));
}

TEST(PlantedFault, BehindAGenericPointerIsFoundWhereTheDeviceHasThem) {
  const ProgramRun run =
      run_with_faults(command({"modf.float_accuracy", "--widths", "2"}),
                      {redefining(R"(if \(i % 3 == 2\) p =)", "a = i % 3 == 2 ? 7 : a; $&")});
  if (!builtins::has_generic_pointers(ocl::read_device_facts(ocl::select_device({}).id))) {
    EXPECT_EQ(run.exit_code, 0) << run.output;
    return;
  }
  EXPECT_THAT(run.output, HasSubstr("wrong in modf(float2, generic float2*)\n"));
}

// A failed run with its results folder.
class Failure {
 public:
  Failure(std::vector<std::string> arguments, std::vector<PlantedFault> faults) : faults_(std::move(faults)) {
    arguments.insert(arguments.end(), {"--results", folder_.path()});
    output = output_of_failure(arguments, faults_);
  }

  // Checks that the case's reproducer passes on the driver as it is, and returns what it does with the
  // faults.
  ProgramRun reproduce(const std::string& name, const std::string& rule,
                       const std::string& seconds = "300") const {
    const std::string source = "reproducers/" + name + ".c";
    EXPECT_THAT(folder_.read(source), HasSubstr(rule));
    EXPECT_EQ(run_c_program(folder_.file(source)).exit_code, 0);
    return run_c_program(folder_.file(source), {"", seconds}, faults_);
  }

  std::string source_of(const std::string& name) const { return folder_.read("reproducers/" + name + ".c"); }

  std::string output;

 private:
  TemporaryFolder folder_;
  std::vector<PlantedFault> faults_;
};

TEST(PlantedFault, ThatCrashesCostsOneCaseAndIsReproduced) {
  const Failure failure({"ceil.float_accuracy", "floor.float_accuracy", "--widths", "1"},
                        {{"crash_kernel", "ceil_*"}});
  EXPECT_THAT(failure.output,
              AllOf(has_status("Crash", "ceil.float_accuracy"), has_status("Pass", "floor.float_accuracy")));
  const ProgramRun run = failure.reproduce("ceil.float_accuracy", "OpenCL C 6.15");
  EXPECT_NE(run.exit_code, 0);
  EXPECT_THAT(run.output, HasSubstr("\nceil(float)\n"));
}

TEST(PlantedFault, ThatBreaksTheBuildOrWritesAstrayIsReproduced) {
  const Failure failure({"abs.int_accuracy", "clz.int_accuracy", "--widths", "3"},
                        {redefining(R"(vstore3\(abs\(a\), i,)", "out_r[12 * get_global_size(0)] = 0x7a; $&"),
                         redefining(R"(clz\(a\))", "no_such_function(a)")});
  EXPECT_THAT(failure.output, HasSubstr("guard zone after the results of abs(int3)"));
  EXPECT_THAT(failure.reproduce("abs.int_accuracy", "OpenCL C 6.15").output,
              HasSubstr("wrote beside its results"));
  EXPECT_THAT(failure.reproduce("clz.int_accuracy", "OpenCL C 6.15").output,
              HasSubstr("clBuildProgram failed"));
}

TEST(PlantedFault, ThatWritesAstrayAtOneTripleIsReproduced) {
  const Failure failure({"fma.float_accuracy", "--widths", "1"},
                        {redefining(R"(\(\(global float\*\)out_r\)\[i\] = fma)",
                                    "if (a == 2 && c == 1) out_r[4 * get_global_size(0)] = 0x7a; $&")});
  EXPECT_THAT(failure.reproduce("fma.float_accuracy", "OpenCL C 6.15").output,
              HasSubstr("wrote beside its results"));
}

TEST(PlantedFault, ThatDropsALiteralZeroIsFound) {
  const Failure failure({"op_add.float_special", "--widths", "1"}, {redefining(R"( \+ \(0x0p\+0f\))", "")});
  EXPECT_THAT(failure.output, HasSubstr("float + float with operand 2 a literal"));
}

TEST(PlantedFault, ThatLoopsForEverCostsOneCaseAndIsReproduced) {
  const Failure failure({"ceil.float_accuracy", "floor.float_accuracy", "--widths", "1", "--timeout", "30"},
                        {redefining(R"(\(\(global float\*\)out_r\)\[i\] = ceil)",
                                    "while (a == 1.5f) ++*(volatile global uchar*)out_r; $&")});
  EXPECT_THAT(failure.output, AllOf(has_status("Timeout", "ceil.float_accuracy"),
                                    has_status("Pass", "floor.float_accuracy")));
  if (failure.output.find("Portable Computing Language") != std::string::npos) {
    EXPECT_THAT(failure.output, HasSubstr("did not end in 10 s"));
  }
  const ProgramRun run = failure.reproduce("ceil.float_accuracy", "OpenCL C 6.15", "2");
  EXPECT_NE(run.exit_code, 0);
  EXPECT_EQ(run.last_line(), "ceil(float)");
}

void expect_reproduced(const std::string& name, const std::vector<PlantedFault>& faults) {
  EXPECT_EQ(Failure({name, "--widths", "3"}, faults).reproduce(name, "OpenCL C 7.4").exit_code, 1);
}

TEST(Reproducer, FailsWithTheFaultAndPassesWithout) {
  expect_reproduced("radians.float_accuracy",
                    {{"prepend_source", R"(#undef radians\n#define radians(x) ((x) * 0.0174533f))"},
                     {"device_text", std::to_string(CL_DEVICE_NAME), "*/ \"odd\\ ?\?/"}});
}

TEST(Reproducer, PassesOnADriverThatFlushesTheOperand) {
  expect_reproduced("ceil.float_accuracy_ftz",
                    {redefining(R"(ceil\(a\))", "(a > -FLT_MIN && a < FLT_MIN ? (float3)7 : ceil(a))")});
}

TEST(Reproducer, KeepsTheOverloadsThatAWrongValueNeedsInItsKernel) {
  const Failure failure({"clz.int_accuracy"},
                        {redefining(R"(case \d+: \{[^}]*int2\*\)out_r\)\[i\] = clz\(a\))", "$& + 1")});
  EXPECT_THAT(failure.output, HasSubstr("reproducer: clz.int_accuracy.c failed with exit code 1"));
  EXPECT_THAT(failure.source_of("clz.int_accuracy"), AllOf(HasSubstr("case 1:"), Not(HasSubstr("case 2:"))));
  EXPECT_EQ(failure.reproduce("clz.int_accuracy", "OpenCL C").exit_code, 1);
}

TEST(Reproducer, KeepsTheOverloadsThatAFailedBuildNeedsInItsKernel) {
  const Failure failure({"clz.int_accuracy", "--widths", "2,4,8,16"}, {redefining("case 1:", "case 0:")});
  EXPECT_THAT(failure.output, HasSubstr("reproducer: clz.int_accuracy.c failed with exit code 2"));
  EXPECT_THAT(failure.source_of("clz.int_accuracy"),
              AllOf(HasSubstr("one of 2 overloads"), Not(HasSubstr("case 2:"))));
}

TEST(BuildOptions, LoosenTheRulesAsFarAsTheyReach) {
  const auto exit_code_with = [](const std::string& option, const std::string& name,
                                 const PlantedFault& fault) {
    return run_with_faults(command({name, "--widths", "1", "--build-options", option}), {fault}).exit_code;
  };
  const PlantedFault flushes =
      redefining(R"(= a \* b;)", "= fabs(a * b) < FLT_MIN ? copysign(0.0f, a * b) : a * b;");
  EXPECT_EQ(exit_code_with("-cl-denorms-are-zero", "op_mul.float_accuracy", flushes), 0);
  EXPECT_EQ(exit_code_with("-cl-no-signed-zeros", "op_mul.float_accuracy", flushes), 1);
  const PlantedFault loses_sign = redefining(R"(cbrt\(a\))", "(a == 0 ? 0 : cbrt(a))");
  EXPECT_EQ(exit_code_with("-cl-no-signed-zeros", "cbrt.float_special", loses_sign), 0);
  EXPECT_EQ(exit_code_with("-cl-mad-enable", "cbrt.float_special", loses_sign), 1);
  EXPECT_EQ(exit_code_with("-cl-finite-math-only", "cbrt.float_special", loses_sign), 77);
  // From 16 to 34 ulp: beyond the limit of 3, but within the relaxed one of 3 + 2 |x|.
  const PlantedFault is_off = redefining(R"(exp\(a\))", "(a > 40 && a < 41 ? exp(a) * 1.000002f : exp(a))");
  EXPECT_EQ(exit_code_with("-cl-denorms-are-zero", "exp.float_accuracy", is_off), 1);
  EXPECT_NE(exit_code_with("-cl-unsafe-math-optimizations", "exp.float_accuracy", is_off), 1);
}

TEST(WeakerDevice, RaisesNoFalseAlarm) {
  const auto number = [](cl_uint query, cl_ulong value) {
    return PlantedFault{"device_number", std::to_string(query), std::to_string(value)};
  };
  const ProgramRun run =
      run_with_faults(command({"op_mul.float_accuracy", "op_mul.double_accuracy", "modf.float_accuracy",
                               "vload_half.float_accuracy", "--widths", "1,16"}),
                      {{"device_text", std::to_string(CL_DEVICE_PROFILE), "EMBEDDED_PROFILE"},
                       number(CL_DEVICE_DOUBLE_FP_CONFIG, 0),
                       number(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST),
                       number(CL_DEVICE_MAX_WORK_GROUP_SIZE, 3),
                       number(CL_DEVICE_LOCAL_MEM_SIZE, 1024),
                       number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1024),
                       number(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 1 << 20),
                       redefining(R"(= a \* b;)", "= fabs(a * b) < FLT_MIN ? 0 : a * b;")});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.last_line(), "3 passed, 0 failed, 1 skipped") << run.output;
}

TEST(Options, InputShowsBothSides) {
  const ProgramRun run = run_program(command({"ldexp.float_accuracy", "--input", "1.5,3", "--widths", "2"}));
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output, HasSubstr("ldexp(float2, int2): device 12 (0x1.8p+3), host 12 (0x1.8p+3)"));
  EXPECT_EQ(run_program(command({"ldexp.float_accuracy", "--input", "1.5"})).exit_code, 77);
  EXPECT_EQ(run_program(command({"ldexp", "--input", "one"})).exit_code, 2);
}

TEST(Options, TheFullTierFindsOneWrongInputInARange) {
  const std::vector<PlantedFault> faults{redefining(R"(rint\(a\))", "(a == 0x1.2b3c4ep0f ? 7 : rint(a))")};
  const auto in_range = [&](const std::string& range) {
    return run_with_faults({built("bin/test_builtins"), "rint.float_accuracy", "--tier", "full", "--widths",
                            "1", "--range", range, "--verbose"},
                           faults)
        .output;
  };
  EXPECT_THAT(in_range("1:2"),
              AllOf(HasSubstr("every input in the range"), HasSubstr("input 0x1.2b3c4ep+0")));
  EXPECT_THAT(in_range("1.5:2"), AllOf(has_status("Pass", "rint.float_accuracy"), Not(HasSubstr("wrong"))));
}

}  // namespace
}  // namespace clproof::testing
