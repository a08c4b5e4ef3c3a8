#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clproof::driver {

using Words = std::vector<std::string>;

void append(Words& list, const Words& more);

// The command line of `clproof`, sorted by where its words go. The suites check them.
struct Arguments {
  Words options;  // for every suite, the device filters included
  Words devices;  // the device filters alone
  Words names;    // each for the suites that have such a case
  std::filesystem::path results = "clproof-results";
  std::string junit;  // the value of --gtest_output
  bool help = false;
  bool version = false;
  bool bisect = false;
  bool only_lists = false;
  bool keeps_results_apart = false;  // several devices, or one shard of several
};

Arguments read_arguments(const Words& words);

// out/junit.xml becomes out/junit_SUITE.xml, so that no suite overwrites another's file. A folder stays.
std::string file_for_suite(const std::string& file, const std::string& suite);

}  // namespace clproof::driver
