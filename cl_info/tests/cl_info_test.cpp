#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "clproof/ocl/api.hpp"
#include "os/environment.hpp"
#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

std::string program() {
  return built("bin/cl_info");
}

// Standard error may follow the document.
json parse_output(const ProgramRun& run) {
  json document;
  std::istringstream(run.output) >> document;
  return document;
}

json first_device(const json& document) {
  for (const auto& platform : document.at("platforms")) {
    if (!platform.at("devices").empty()) return platform.at("devices").at(0);
  }
  return nullptr;
}

// A value as `clinfo --raw` prints it.
std::string in_clinfo_form(const json& value) {
  if (value.is_string()) return std::string(text::trim(value.get<std::string>()));
  if (value.is_boolean()) return value.get<bool>() ? "CL_TRUE" : "CL_FALSE";
  if (!value.is_array()) return value.dump();
  std::vector<std::string> items;
  for (const auto& item : value) items.push_back(in_clinfo_form(item));
  return text::join(items, " ");
}

std::map<std::string, std::string> ask_clinfo(const json& device) {
  const auto run =
      run_program({"clinfo", "--raw", "-d", device.at("pid").dump() + ":" + device.at("id").dump()});
  std::map<std::string, std::string> values;
  for (const auto& line : text::split(run.output, '\n')) {
    const std::size_t name = line.find("CL_");
    const std::size_t end = line.find(' ', name);
    if (end == std::string::npos) continue;
    std::vector<std::string> flags = text::split(line.substr(end), '|');
    for (auto& flag : flags) flag = std::string(text::trim(flag));
    values.emplace(line.substr(name, end - name), text::join(flags, " "));
  }
  return values;
}

TEST(ClInfo, AgreesWithClinfo) {
  // PoCL derives its memory sizes from what is free at the moment, unless it is given a limit.
  os::set_variable("POCL_MEMORY_LIMIT", "1");
  const json device = first_device(parse_output(run_program({program(), "--json"})));
  const auto theirs = ask_clinfo(device);
  std::size_t compared = 0;
  for (const auto& [query, value] : device.items()) {
    if (!query.starts_with("CL_") || value.empty()) continue;
    ASSERT_TRUE(theirs.contains(query)) << query;
    auto our_words = text::split(in_clinfo_form(value), ' ');
    EXPECT_THAT(text::split(theirs.at(query), ' '), ::testing::UnorderedElementsAreArray(our_words)) << query;
    ++compared;
  }
  EXPECT_GE(compared, 23);
}

TEST(ClInfo, ListedArgumentsSelectThatDevice) {
  const auto all = run_program({program(), "-l"});
  ASSERT_EQ(all.exit_code, 0);
  const std::string line = text::split(all.output, '\n').front();
  const auto words = text::split(line, ' ');
  EXPECT_EQ(text::split(run_program({program(), "-l", words[0], words[1]}).output, '\n').front(), line);
}

TEST(ClInfo, ShowsReadableUnits) {
  const auto run = run_with_faults(
      {program()}, {{"device_number", std::to_string(CL_DEVICE_LOCAL_MEM_SIZE), "49152"},
                    {"device_number", std::to_string(CL_DEVICE_MEM_BASE_ADDR_ALIGN), "4096"}});
  EXPECT_THAT(run.output, ::testing::ContainsRegex("Local memory +48 KiB"));
  EXPECT_THAT(run.output, HasSubstr("512 B (4096 bits)"));
}

TEST(ClInfo, AFailingQuerySpoilsNothingElse) {
  const std::vector<PlantedFault> faults{{"fail_query", std::to_string(CL_DEVICE_MAX_CLOCK_FREQUENCY)},
                                         {"fail_query", std::to_string(CL_DEVICE_NAME)},
                                         {"fail_query", std::to_string(CL_PLATFORM_VENDOR)}};
  const auto run = run_with_faults({program(), "--json"}, faults);
  ASSERT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 0);
  const json device = first_device(parse_output(run));
  EXPECT_TRUE(device.at("CL_DEVICE_MAX_CLOCK_FREQUENCY").is_null());
  EXPECT_THAT(device.at("errors").at("CL_DEVICE_NAME").get<std::string>(), HasSubstr("CL_INVALID_VALUE"));
  EXPECT_GT(device.at("CL_DEVICE_GLOBAL_MEM_SIZE"), 0);
  EXPECT_THAT(run_with_faults({program()}, faults).output, ::testing::ContainsRegex("Clock +unknown"));
}

TEST(ClInfo, LongAndHostileNamesStayWholeAndHarmless) {
  const std::string filler(50'000, 'x');
  const PlantedFault fault{"device_text", std::to_string(CL_DEVICE_NAME), "\x1b[2J\"\xff" + filler};
  const auto listed = run_with_faults({program(), "-l"}, {fault});
  EXPECT_THAT(listed.output, HasSubstr("\\x1b[2J\"\\xff" + filler));
  EXPECT_THAT(run_with_faults({program()}, {fault}).output, Not(HasSubstr("\x1b")));
  EXPECT_EQ(first_device(parse_output(run_with_faults({program(), "--json"}, {fault}))).at("CL_DEVICE_NAME"),
            "\x1b[2J\"\uFFFD" + filler);
}

TEST(ClInfo, ShowsAnEmptyPlatform) {
  const auto run = run_with_faults({program()}, {{"fail_call", "clGetDeviceIDs", "-1"}});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("Platform pid0"));
  EXPECT_THAT(run.output, HasSubstr("No devices"));
}

TEST(ClInfo, WithoutADriverSaysHowToGetOneAndNamesBrokenOnes) {
  const TemporaryFolder vendors;
  vendors.write("broken.icd", "libclproof-absent.so\n");
  const auto run = run_program({program()}, {{"OCL_ICD_VENDORS", vendors.path()}, {"OCL_ICD_FILENAMES", ""}});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("pocl-opencl-icd"));
  EXPECT_THAT(run.output, HasSubstr("broken.icd does not load: libclproof-absent.so: cannot open"));
}

TEST(ClInfo, RefusesAFilterThatMatchesNothing) {
  const auto run = run_program({program(), "pid99"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("These exist:\n  pid"));
  EXPECT_EQ(run_program({program(), "gpuu"}).exit_code, 2);
}

}  // namespace
}  // namespace clproof::testing
