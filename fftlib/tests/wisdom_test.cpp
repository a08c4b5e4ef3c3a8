#include "clproof/fft/wisdom.hpp"

#include <fstream>
#include <thread>

#include "cases/random.hpp"
#include "tests/refusal.hpp"
#include "text/files.hpp"

namespace clproof::fft {
namespace {

TEST(Wisdom, WritersShareAFileAndTheLaterEntryWins) {
  const text::TemporaryFolder folder;
  const std::string path = folder.file("new/wisdom.txt");
  Wisdom reader(path);
  EXPECT_EQ(reader.find("a0"), "");
  const auto write = [&](const std::string& name) {
    Wisdom own(path);
    for (int i = 0; i < 100; ++i) own.add(name + std::to_string(i), "axes");
  };
  {
    const std::jthread other(write, "a");
    write("b");
  }
  EXPECT_EQ(Wisdom("").import_text(reader.export_text()), 200);

  std::ofstream(path, std::ios::app) << "wisdom1 a0 cut_sho";
  Wisdom(path).add("a0", "planes");
  EXPECT_EQ(reader.find("a0"), "planes");
}

TEST(Wisdom, TextAsAnEditorSavesItReadsTheSame) {
  Wisdom source("");
  source.add("key", "axes(direct)");
  std::string text = source.export_text();
  text.pop_back();
  Wisdom copy("");
  EXPECT_EQ(copy.import_text("\xEF\xBB\xBF" + text + " \r\n\r\n# a note\r\n"), 1);
  EXPECT_EQ(copy.find("key"), "axes(direct)");
  EXPECT_EQ(Wisdom("").import_text("wisdom2" + text.substr(7)), 0);
  EXPECT_THAT([] { Wisdom("").import_text(std::string(Wisdom::kMostBytes + 1, ' ')); },
              IsRefused(ErrorKind::kInvalidProblem, "4 MiB"));
}

TEST(Wisdom, DamageCostsOnlyItsLinesAndChangesNoEntry) {
  Wisdom source("");
  for (const char* key : {"a", "b", "c", "d"}) source.add(key, std::string("axes_") + key);
  Random random(1, "wisdom");
  for (int i = 0; i < 1000; ++i) {
    std::string text = source.export_text();
    text[random.below(text.size())] = static_cast<char>(random.below(256));
    Wisdom copy("");
    ASSERT_GE(copy.import_text(text), 2) << text;
    copy.import_text(source.export_text());
    ASSERT_EQ(copy.export_text(), source.export_text());
    Wisdom damaged("");
    damaged.import_text(text);
    for (const char* key : {"a", "b", "c", "d"})
      ASSERT_THAT(damaged.find(key), ::testing::AnyOf("", std::string("axes_") + key));
  }
}

}  // namespace
}  // namespace clproof::fft
