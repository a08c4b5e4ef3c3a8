// What the program around the library may have set.

#include <clocale>
#include <cstdlib>
#include <locale>

#include "testing/run_program.hpp"
#include "tests/api_fixture.hpp"

namespace clproof::fft {
namespace {

// Turkish has a decimal comma, points between thousands, and an I whose lower case is not i.
class TurkishLocale : public Api {
 protected:
  static constexpr const char* kName = "tr_TR.ISO-8859-9";

  void SetUp() override {
    const testing::ProgramRun run =
        testing::run_program({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder_.file(kName)});
    ASSERT_EQ(run.exit_code, 0) << "this needs the package locales: " << run.output;
    setenv("LOCPATH", folder_.path().c_str(), 1);
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

  testing::TemporaryFolder folder_;
};

TEST_F(TurkishLocale, ChangesNoKernelAndNoText) {
  const std::string text = "c2c,f32,1000,batch=1234,scale=0.25";
  const Plan usual = plan_of(parse_problem(text));
  const auto expect_the_usual = [&] {
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(to_text(parse_problem(text)), text);
    EXPECT_EQ(ocl::read_device_facts(device_.id).version, device_.facts.version);
    EXPECT_TRUE(ocl::DeviceFilter().take_word("CL_DEVICE_TYPE_CPU"));
    const Plan plan = plan_of(parse_problem(text));
    EXPECT_TRUE(plan.source() == usual.source());
    EXPECT_EQ(plan.describe(), usual.describe());
  };
  ASSERT_NE(std::setlocale(LC_ALL, kName), nullptr);
  EXPECT_NO_THROW(expect_the_usual());
  std::locale::global(std::locale(kName));
  EXPECT_NO_THROW(expect_the_usual());

  const ocl::Buffer data = impulse(15, 2);
  ocl::wait(plan_of({.lengths = {15}}).enqueue(device_.queue.get(), {.input = data.get()}));
  expect_spectrum_of_impulse(data, 2);
}

TEST_F(Api, TheEnvironmentChoosesNoScratchModeOnlyWhereTheOptionsDoNot) {
  const Problem problem{.lengths = {1 << 20}};
  const std::string with_scratch = outline(device_.id, problem, {.no_scratch = false});
  const std::string without = outline(device_.id, problem, {.no_scratch = true});
  EXPECT_NE(with_scratch, without);
  setenv("CLFFT_REQUEST_LIB_NOMEMALLOC", "1", 1);
  EXPECT_EQ(outline(device_.id, problem, {.no_scratch = false}), with_scratch);
  EXPECT_EQ(outline(device_.id, problem), without);
  unsetenv("CLFFT_REQUEST_LIB_NOMEMALLOC");
  EXPECT_EQ(outline(device_.id, problem), with_scratch);
}

}  // namespace
}  // namespace clproof::fft
