#include <gtest/gtest.h>

#include <random>

#include "testing/run_program.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"
#include "text/units.hpp"

namespace clproof::text {
namespace {

TEST(Escape, KeepsTextAndDefusesTheRest) {
  EXPECT_EQ(printable("größe 😀\n\t"), "größe 😀\n\t");
  EXPECT_EQ(printable("\x1b[2J\r"), R"(\x1b[2J\x0d)");
  // Overlong, a surrogate, a C1 control, cut short.
  EXPECT_EQ(printable("\xC0\xAF\xED\xA0\x80\xC2\x9B\xE2\x82"), R"(\xc0\xaf\xed\xa0\x80\xc2\x9b\xe2\x82)");
  EXPECT_EQ(printable_line("a\nb"), R"(a\x0ab)");
  EXPECT_EQ(escape_markup("<a b=\"&'\">"), "&lt;a b=&quot;&amp;&#39;&quot;&gt;");
}

TEST(Escape, AShellReadsBackAnyWords) {
  std::mt19937 engine(1);
  std::vector<std::string> command{"printf", "%s\\0", "", "$(id)", "it's", "*", "~"};
  while (command.size() < 300) {
    std::string word(engine() % 8, ' ');
    for (char& letter : word)
      letter = static_cast<char>(1 + engine() % (command.size() % 2 == 0 ? 255 : 126));
    command.push_back(word);
  }
  auto words = split(testing::run_program(command).output, '\0');
  words.pop_back();
  EXPECT_EQ(words, std::vector<std::string>(command.begin() + 2, command.end()));
}

TEST(Units, AreReadable) {
  EXPECT_EQ(format_bytes(1023), "1023 B");
  EXPECT_EQ(format_bytes(3ULL << 29), "1.5 GiB");
  EXPECT_EQ(format_bytes(~0ULL), "16 EiB");
  EXPECT_EQ(format_duration(185), "3 min 05 s");
  EXPECT_EQ(format_value(-0.0F), "-0 (-0x0p+0)");
  EXPECT_EQ(format_value(0.1F), "0.1 (0x1.99999ap-4)");
}

TEST(Numbers, MustFillTheTextAndFitTheType) {
  EXPECT_EQ(parse_number<unsigned>("010"), 10);
  for (const char* bad : {"", "-1", "1 ", "0x10", "4294967296"})
    EXPECT_FALSE(parse_number<unsigned>(bad)) << bad;
}

TEST(Files, RefuseWhatIsTooLargeOrUnreadable) {
  const testing::TemporaryFolder folder;
  EXPECT_EQ(read_file(folder.write("new/file", "four"), 4), "four");
  EXPECT_THROW(read_file(folder.file("new/file"), 3), std::runtime_error);
  EXPECT_THROW(read_file(folder.file("new"), 4), std::runtime_error);
  EXPECT_THROW(replace_file(folder.file("new/file/below"), "x"), std::runtime_error);
  EXPECT_THROW(replace_file("/dev/full", "x"), std::runtime_error);
}

TEST(Table, FitsItsColumnsToTheirCells) {
  Table table({{"name"}, {"ms", Table::Align::kRight, 4}, {"note"}});
  table.add_row({"a", "1.5", "slow"});
  table.add_row({"a long name", "12345.6"});
  EXPECT_EQ(table.text(),
            "name              ms  note\n"
            "a                1.5  slow\n"
            "a long name  12345.6\n");
  EXPECT_EQ(Table({{"", Table::Align::kLeft, 3}, {""}}, 1).line({"too wide", "x"}), "too wide x\n");
}

}  // namespace
}  // namespace clproof::text
