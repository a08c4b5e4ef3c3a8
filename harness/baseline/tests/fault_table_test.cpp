// Baselines of format 2: reading them, and drafting them from results.

#include <gmock/gmock.h>

#include "baseline/baseline.hpp"
#include "baseline/draft.hpp"
#include "cases/random.hpp"
#include "cli/program.hpp"
#include "testing/made_up_results.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr const char* kHeader = "fault,severity,rule,functions,modes,overloads,inputs,flaws,ceiling\n";

bool excuses(const std::string& table, CaseResult result) {
  result.known = Baseline::parse(table).faults_of("test_x", result.name, result.topic);
  result.conclude();
  return result.status == Status::kExpectedFail;
}

std::string drafted(std::vector<CaseResult> cases) {
  return fault_table_text(draft_faults({run_with(std::move(cases))}, true));
}

TEST(FaultTable, AWrongValueOutsideTheScopeIsNewsInTheSameCase) {
  const std::string table =
      std::string(kHeader) + "Off,over the limit,7.4,sin.float,,4|16,a=1..2,distance,20";
  const Evidence known = wrong_values("1..2", {4});
  EXPECT_TRUE(excuses(table, case_of("sin", {known})));
  EXPECT_TRUE(excuses(table, case_of("sin", {known, advisory(wrong_values("0"))}, "ftz")));
  EXPECT_FALSE(excuses(table, case_of("cos", {known})));
  for (const Evidence& news : {wrong_values("-1", {4}), wrong_values("1", {1}), wrong_values("1", {4}, 21),
                               with_flaw(flaws::kNan, known), with_flaw(flaws::kError, known)}) {
    EXPECT_FALSE(excuses(table, case_of("sin", {known, news})))
        << news.flaw << news.example.measurement.where;
  }
}

TEST(FaultTable, MoreWrongValuesThanItsShareAreNews) {
  for (const std::string share : {"1%", "0.01", "\"1,0 %\""}) {
    const std::string table =
        "fault,severity,functions,flaws,ceiling,share\nOff,over the limit,sin.*,distance,20," + share;
    EXPECT_TRUE(excuses(table, case_of("sin", {wrong_values("1")})));
    EXPECT_FALSE(excuses(table, case_of("sin", {wrong_values("1"), wrong_values("2")})));
  }
  EXPECT_THROW(Baseline::parse("fault,severity,functions,flaws,share\nOff,over the limit,f.*,nan,25"),
               cli::UsageError);
}

TEST(FaultTable, ARowForOtherDevicesExcusesNothing) {
  const auto rows_on = [](const std::string& device) {
    return Baseline::parse(
               "fault,severity,devices,functions,flaws\n"
               "Off,special value,*-avx512-* | Two,sin.*,nan\n"
               ",,,sin.*,zero_sign")
        .for_device(device)
        .faults_of("test_x", "sin.float_special", {})
        .size();
  };
  EXPECT_EQ(rows_on("cpu-avx512-One"), 2U);
  EXPECT_EQ(rows_on("Two"), 2U);
  EXPECT_EQ(rows_on("cpu-avx2-One"), 1U);
}

TEST(FaultTable, AFaultThatDoesNotShowFailsNothing) {
  const KnownFault elsewhere{.title = "Only on other processors", .scope = {.flaws = {"hang"}}};
  EXPECT_EQ(case_of("sin", {}, "strict", {elsewhere}).status, Status::kPass);
}

TEST(FaultTable, AWrongValueThatNoEvidenceLocatesIsNews) {
  CaseResult result = case_of("sin", {wrong_values("1")});
  ++result.findings.wrong;
  EXPECT_FALSE(excuses(std::string(kHeader) + "Off,over the limit,,sin.float,,,a=1,distance,20", result));
}

TEST(FaultTable, ReadsWhatPeopleAndSpreadsheetsSave) {
  for (const char* table :
       {"\xEF\xBB\xBF"
        "Our faults;;\r\n\r\nCeiling;Flaws;Owner;Inputs;Functions;Severity;Fault\r\n"
        "20,5;Distance;me;A=1..2;sin.float;Over the limit;Off, by #3\r\n",
        "format_version,2\nfault\tseverity\tfunctions\tinputs\tflaws\tceiling\n"
        "Off\tspecial value\tcos.float\t\tnan\n\t\t sin.* \ta=1..2\tdistance\t2.05E+01\n"}) {
    EXPECT_TRUE(excuses(table, case_of("sin", {wrong_values("1", {1}, 20.5)}))) << table;
    EXPECT_FALSE(excuses(table, case_of("sin", {wrong_values("1", {1}, 21)}))) << table;
    EXPECT_FALSE(excuses(table, case_of("sin", {wrong_values("3")}))) << table;
  }
}

TEST(FaultTable, NamesTheLineAndTheCause) {
  for (const auto& [row, cause] : std::vector<std::pair<std::string, std::string>>{
           {"Off,bad,,f.float,,,,nan", "not a severity"},
           {",special value,,f.float,,,,nan", "no title"},
           {"Off,special value,,,,,,nan", "names no function"},
           {"Off,special value,,f.float,,,,", "names no flaw"},
           {"Off,special value,,f.float,,,,nans", "'nans' is not a flaw"},
           {"Off,special value,,f.float,,,x=1,nan", "not a condition"},
           {"Off,special value,,f.float,,,a=2..1,nan", "from a lower number"},
           {"Off,special value,,f.float,,,,distance", "needs an error ceiling"},
           {"Off,special value,,f.float,,,,distance,####", "spreadsheet"},
           {"Off,special value,,f.float,,,,distance,#WERT!", "spreadsheet"},
           {"Off,special value,,f.float,,,,nan,,more", "more cells"}}) {
    EXPECT_THAT([&row = row] { Baseline::parse(kHeader + row); },
                ThrowsMessage<cli::UsageError>(::testing::AllOf(HasSubstr("line 2:"), HasSubstr(cause))));
  }
  EXPECT_THAT([] { Baseline::parse("fault,severity,functions,flaws,input\n"); },
              ThrowsMessage<cli::UsageError>(HasSubstr("did you mean 'inputs'")));
}

TEST(FaultTable, AnyRowIsRefusedByLineOrWrittenBackTheSame) {
  const std::vector<std::vector<std::string>> cells{{"Off", "\"=a, \"\"b\"\"\"", "", "#1"},
                                                    {"special value", "Grossly Wrong", ""},
                                                    {"7.4", "", "\""},
                                                    {"sin.float", "* cos.*", ""},
                                                    {"", "strict ftz"},
                                                    {"", "1 2", "\"f(float, int)|4\""},
                                                    {"", "a=+-0 got=nan", "b=2^-3..inf", "a="},
                                                    {"nan", "distance bits", "hang"},
                                                    {"", "2.5", "inf", "-1"}};
  Random random(1, "faults");
  int read = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string table = kHeader;
    for (const auto& choices : cells) table += random.pick(choices) + ",";
    const auto known_in = [](const std::string& text) {
      return Baseline::parse(text).faults_of("", "sin.float_x", {"sin.float", "ftz"});
    };
    try {
      for (KnownFault fault : known_in(table)) {
        ++read;
        if (!fault.scope.flaws.contains(flaws::kDistance)) fault.scope.ceiling = kUnbounded;
        EXPECT_EQ(known_in(fault_table_text({{"", fault}})), std::vector{fault}) << table;
      }
    } catch (const cli::UsageError& error) {
      EXPECT_THAT(error.what(), ::testing::StartsWith("line 2:"));
    }
  }
  EXPECT_GT(read, 100);
}

TEST(Draft, ExcusesTheSameFaultOnOtherInputsAndInOtherModesButNoOther) {
  const std::string table = drafted({case_of("sin", {wrong_values("1.25..1.5", {4, 16})})});
  EXPECT_TRUE(excuses(table, case_of("sin", {wrong_values("1.1..1.9", {3, 8}, 15)}, "ftz"))) << table;
  for (const Evidence& news : {wrong_values("-1.25", {4}), wrong_values("8", {4}), wrong_values("1.25", {1}),
                               wrong_values("1.25", {4}, 50)}) {
    EXPECT_FALSE(excuses(table, case_of("sin", {news}))) << table;
  }
}

TEST(Draft, DoesNotLetARareFaultBecomeTheRule) {
  Evidence everywhere = wrong_values("1..2");
  const std::string table = drafted({case_of("sin", {everywhere})});
  everywhere.count = 90'000;
  EXPECT_FALSE(excuses(table, case_of("sin", {everywhere})));
}

TEST(Draft, TellsCrashesApartByTheDriversWords) {
  const auto crash = [](const std::string& words) {
    return case_of("sin",
                   {{.flaw = "crash", .example = {{"killed by signal 6\nits last output:\n" + words}}}});
  };
  const std::string table = drafted({crash("/tmp/a1.cl:7: error: cannot select this")});
  EXPECT_TRUE(excuses(table, crash("/tmp/b2.cl:9: error: cannot select this")));
  EXPECT_FALSE(excuses(table, crash("Assertion failed")));
}

TEST(Draft, KeepsAFaultOfOneModeToThatMode) {
  const std::string table = drafted({case_of("sin", {wrong_values("1")}, "ftz")});
  EXPECT_TRUE(excuses(table, case_of("sin", {wrong_values("1")}, "ftz")));
  EXPECT_FALSE(excuses(table, case_of("sin", {wrong_values("1")})));
}

TEST(Draft, KeepsTheRecordsThatTheRunHad) {
  const KnownFault record{
      "Our own title", Severity::kGross, "7.4", {{"sin.*"}, {}, {}, {{"a", "1"}}, {"distance"}, 99}};
  const std::string table =
      drafted({case_of("sin", {wrong_values("1"), wrong_values("-8")}, "strict", {record})});
  EXPECT_THAT(table, HasSubstr("Our own title,grossly wrong,7.4,test_x,,sin.*,,,a=1,,distance,99"));
  EXPECT_TRUE(excuses(table, case_of("sin", {wrong_values("-8")})));
  EXPECT_THAT(drafted({case_of("sin", {}, "strict", {record})}), HasSubstr("Our own title"));
}

TEST(Draft, ExcusesWhateverItWasMadeFrom) {
  const std::vector<std::string> operands{"0",          "-0|0", "subnormal",       "1..2",
                                          "-2^100..-3", "nan",  "2^126..2^127|inf"};
  Random random(1, "draft");
  for (int round = 0; round < 200; ++round) {
    std::vector<CaseResult> cases;
    for (const char* function : {"sin", "cos", "sin"}) {
      std::vector<Evidence> evidence;
      for (auto count = random.between(1, 3); count > 0; --count) {
        const Evidence entry = wrong_values(random.pick(operands), {std::size_t{1} << 2 * random.below(3)},
                                            std::ldexp(4.1, static_cast<int>(random.below(40))));
        evidence.push_back(random.below(2) == 0 ? entry : with_flaw(random.pick(flaws::kAll), entry));
      }
      cases.push_back(case_of(function, evidence, cases.size() == 2 ? "ftz" : "strict"));
    }
    const std::string table = drafted(cases);
    for (const CaseResult& result : cases)
      ASSERT_TRUE(excuses(table, result)) << result.name << "\n" << table;
  }
}

}  // namespace
}  // namespace clproof::testing
