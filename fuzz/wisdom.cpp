#include "clproof/fft/wisdom.hpp"

#include "target.hpp"
#include "text/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clproof;
  const std::string_view contents = fuzz::text_of(data, size);
  if (size > fft::Wisdom::kMostBytes) return 0;
  fft::Wisdom imported("");
  const std::size_t entries = imported.import_text(contents);
  const std::string exported = imported.export_text();
  fft::Wisdom copy("");
  fuzz::require(copy.import_text(exported) == entries && copy.export_text() == exported,
                "an export imports whole");

  static const text::TemporaryFolder folder;
  const std::string file = folder.file("wisdom.txt");
  fuzz::store(file, contents);
  fuzz::require(fft::Wisdom(file).export_text() == exported, "a file reads as its text imports");
  fft::Wisdom(file).add("key", "direct");
  fuzz::require(fft::Wisdom(file).find("key") == "direct", "damage in a file does not cost the next entry");
  return 0;
}
