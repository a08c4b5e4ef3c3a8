// report.html in a real browser.

#include <gmock/gmock.h>

#include "report/html.hpp"
#include "testing/made_up_results.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

constexpr const char* kHostile = "</script><!--<script>hacked=1</script><img src=x onerror=hacked=1>{0}\xff";

class Page : public ::testing::Test {
 protected:
  void SetUp() override {
    if (run_program({"chromium", "--version"}).exit_code != 0) GTEST_SKIP() << "chromium is not installed";
  }

  // Loads the page and runs `steps`, which use it as a reader would and return a list of what they saw.
  std::string seen_by(const RunRecord& run, const std::string& steps, const std::string& address = "") const {
    const std::string page = folder_.write("report.html", report_html({run}) + R"(<script>
      const count = (selector) => document.querySelectorAll(selector).length;
      const text = (selector) => document.querySelector(selector).textContent;
      const type = (words) => { find('#search').value = words; find('#search').dispatchEvent(new Event('input')); };
      const seen = (() => {)" + steps + R"(})();
      document.documentElement.textContent = ['seen', ...seen, 'end'].join('|');</script>)");
    const std::string output =
        run_program({"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                     "--user-data-dir=" + folder_.file("profile"), "--dump-dom", "file://" + page + address})
            .output;
    const std::size_t start = output.find("seen|");
    return start == std::string::npos ? output.substr(0, 2000)
                                      : output.substr(start + 5, output.find("|end") - start - 5);
  }

  TemporaryFolder folder_;
};

CaseResult concluded(const std::string& name, const Findings& findings) {
  CaseResult result{.name = name, .parts_done = {0}, .findings = findings};
  result.conclude();
  return result;
}

TEST_F(Page, ShowsAFailureWithDriverTextAsText) {
  Findings wrong{
      .compared = 9, .faults = {kHostile}, .worst = {{kHostile, 20, 2, kHostile}}, .subject = kHostile};
  wrong.attachments["c"] = kHostile;
  wrong.error_by_exponent = {{-3, 0.5}, {4, 20}, {9, kUnbounded}};
  RunRecord run{.suite = "test_x", .device = {.name = kHostile}, .settings = {.seed = 42}};
  run.cases = {concluded("sin.float", wrong),
               concluded("sum.n8", {.compared = 8, .error_by_length = {{8, 1}}})};
  run.cases[0].rerun = "test_x sin.float --seed 42";

  EXPECT_EQ(seen_by(run, R"(
      return [text('#verdict'), text('#device').startsWith('<' + '/script><' + '!--'), text('dl').includes('seed 42'),
              typeof hacked, count('img'), text('#failures pre').endsWith('rerun: test_x sin.float --seed 42'),
              find('#failures a[download]').download, find('#failures .points.failed').getAttribute('d').split('M').length - 1,
              count('#lengths svg'), count('tbody .bar.failed')];)"),
            "the driver failed 1 case; 2 faults|true|true|undefined|0|true|sin.float.c|2|1|1");
}

TEST_F(Page, LeadsWithFaultsAndHasAMatrix) {
  const KnownFault record{kHostile, Severity::kOverLimit, kHostile, {.flaws = {"distance"}}};
  const RunRecord run =
      run_with({case_of("abs", {}), case_of("sin", {}), case_of("sin", {wrong_values("1")}, "ftz"),
                case_of("cos", {wrong_values("1")}, "strict", {record})});
  EXPECT_EQ(seen_by(run, R"(
      const marks = () => [...document.querySelectorAll('#grid [role=cell]')].map((cell) => cell.className).join();
      const saw = [text('#failures .chip'), count('#known details'), typeof hacked, marks()];
      find('#all-functions').click();
      return [...saw, count('#grid [role=rowheader]'), find('#grid .new').hash];)"),
            "over the limit|1|undefined|passed,new,known,|3|#search=%5Bsin.float%5D%20%5Bftz%5D");
}

TEST_F(Page, SearchesSortsAndPagesFiftyThousandCases) {
  RunRecord run{.suite = "test_x"};
  for (int i = 0; i < 50'000; ++i) {
    const double error = i % 10 == 0 ? 5 + i : 1;
    run.cases.push_back(
        concluded("f" + std::to_string(i) + ".float", {.compared = 1, .worst = {{"x", error, 4, "ulp"}}}));
  }
  EXPECT_EQ(seen_by(run, R"(
      const saw = [text('#shown'), count('tbody tr'), count('*') < 5000];
      find('#more').click();
      saw.push(count('tbody tr'));
      find('[data-order=share]').click();
      saw.push(text('tbody td'));
      type('FLOAT f1230.');
      find('tbody button').click();
      return [...saw, text('#shown'), count('tbody pre')];)",
                    "#status=Fail"),
            "5000 of 50000 cases match|200|true|400|f49990.float|1 of 50000 cases match|1");
}

}  // namespace
}  // namespace clproof::testing
