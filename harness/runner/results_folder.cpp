#include "runner/results_folder.hpp"

#include <algorithm>
#include <system_error>

#include "cli/program.hpp"
#include "os/environment.hpp"
#include "runner/earlier_runs.hpp"
#include "runner/journal.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

bool is_device_tag(std::string name) {
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return name == "pid_id";
}

// Those that --all-devices has made, also for devices that are gone.
std::vector<fs::path> device_folders(const fs::path& folder) {
  std::vector<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (is_device_tag(entry.path().filename().string()) && entry.is_directory())
      folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

}  // namespace

void ResultsFolder::claim() {
  if (options_.results.folder.empty() || !locks_.empty()) return;
  try {
    for (const fs::path& folder : lock_and_find_earlier_runs()) {
      if (const auto place = move_run_aside(folder))
        console_.print("The earlier run is now in " + place->string());
    }
  } catch (const std::system_error& error) {
    throw cli::UsageError(error.what());
  }
}

std::vector<fs::path> ResultsFolder::lock_and_find_earlier_runs() {
  std::vector<fs::path> earlier;
  const auto take = [&](const fs::path& folder, bool goes_on) {
    locks_.push_back(lock_results_folder(folder));
    if (!goes_on || !Journal::has_run(folder)) earlier.push_back(folder);
  };
  const auto take_devices = [&](const fs::path& folder, bool go_on) {
    for (const fs::path& device : device_folders(folder)) take(device, go_on);
  };
  const auto take_suite = [&](const fs::path& folder) {
    take(folder, options_.resume && !options_.all_devices);
    take_devices(folder, options_.resume && options_.all_devices);
  };

  const fs::path& own = options_.results.folder;
  take_suite(own);
  const std::string suites = os::variable(kSuitesVariable);
  if (suites.empty()) return earlier;

  earlier.push_back(own.parent_path());
  take_devices(own.parent_path(), false);
  // All at once, or else a --resume after Ctrl-C would find the older run's journals in the later suites.
  for (const std::string& suite : text::split(suites, ' ')) {
    const fs::path other = own.parent_path() / suite;
    if (!options_.resume && other != own && fs::is_directory(other)) take_suite(other);
  }
  return earlier;
}

void ResultsFolder::abandon() {
  claim();
  const ResultPaths& paths = options_.results;
  remove_result_files(paths);
  if (paths.folder.empty()) return;
  for (const fs::path& device : device_folders(paths.folder))
    remove_result_files(paths.for_device({.selector = device.filename().string()}));
  Journal::create_if_absent(paths.folder);
}

}  // namespace clproof
