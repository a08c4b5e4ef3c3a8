#include "cli/command_line.hpp"

#include <gtest/gtest.h>

namespace clproof::cli {
namespace {

std::string read(std::vector<const char*> arguments) {
  CommandLine line("program", "", "");
  bool inverse = false;
  std::size_t iterations = 1;
  std::string words;
  line.flag_or_digit("-inv,--inverse", inverse, "Backward");
  line.number("-i,--iterations", iterations, 1, 9, "Runs");
  line.words("WORD", "Others", [&](const std::string& word) { words += " " + word; });
  arguments.insert(arguments.begin(), "program");
  line.parse(static_cast<int>(arguments.size()), arguments.data());
  return (inverse ? "inverse " : "forward ") + std::to_string(iterations) + words;
}

TEST(CommandLine, TakesALongNameAfterOneDash) {
  EXPECT_EQ(read({"-inv", "-i", "3"}), "inverse 3");
  EXPECT_EQ(read({"-i3"}), "forward 3");
  EXPECT_THROW(read({"-inverse"}), UsageError);
}

TEST(CommandLine, AFlagMayHaveADigitAfterIt) {
  EXPECT_EQ(read({"-inv", "0", "cpu"}), "forward 1 cpu");
  EXPECT_EQ(read({"--inverse", "1"}), "inverse 1");
  EXPECT_EQ(read({"--inverse", "cpu"}), "inverse 1 cpu");
}

}  // namespace
}  // namespace clproof::cli
