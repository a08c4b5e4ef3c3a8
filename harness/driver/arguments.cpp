#include "driver/arguments.hpp"

#include <fmt/format.h>

#include "runner/options.hpp"

namespace clproof::driver {
namespace {

bool is_device_filter(const std::string& word) try {
  return ocl::DeviceFilter().take_word(word);
} catch (const ocl::SelectionError&) {
  return true;  // A malformed one, which the suites refuse.
}

// `written` is the option as it was typed: alone, with its value after `=`, or with it as a second word.
void take_option(Arguments& arguments, const Words& written) {
  const std::size_t equals = written.front().find('=');
  const std::string name = written.front().substr(0, equals);
  std::string value = written.size() == 2 ? written.back() : "";
  if (equals != std::string::npos) value = written.front().substr(equals + 1);

  if (name == "--results" && !value.empty()) {
    arguments.results = value;
  } else if (name == "--gtest_output" && !value.empty()) {
    arguments.junit = value;
  } else {
    append(arguments.options, written);
  }
  if (name == "--device") append(arguments.devices, written);
  if (name == "--list" || name == "--gtest_list_tests")
    arguments.only_lists = value != "0" && value != "false";
  if (name == "--all-devices" || name == "--shard") arguments.keeps_results_apart = true;
}

}  // namespace

void append(Words& list, const Words& more) {
  list.insert(list.end(), more.begin(), more.end());
}

Arguments read_arguments(const Words& words) {
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "-h" || word == "--help") {
      arguments.help = true;
    } else if (word == "-v" || word == "--version") {
      arguments.version = true;
    } else if (word == "--bisect") {
      arguments.bisect = true;
    } else if (word.starts_with('-')) {
      const bool takes_next = word.find('=') == std::string::npos && !is_flag_of_every_suite(word) &&
                              i + 1 < words.size() && !words[i + 1].starts_with("--");
      take_option(arguments, takes_next ? Words{word, words[++i]} : Words{word});
    } else if (is_device_filter(word)) {
      arguments.options.push_back(word);
      arguments.devices.push_back(word);
    } else {
      arguments.names.push_back(word);
    }
  }
  return arguments;
}

std::string file_for_suite(const std::string& file, const std::string& suite) {
  if (file.empty() || file.ends_with('/')) return file;
  if (file == "xml") return "xml:" + suite + ".xml";
  const std::string extension = std::filesystem::path(file).extension();
  return fmt::format("{}_{}{}", file.substr(0, file.size() - extension.size()), suite, extension);
}

}  // namespace clproof::driver
