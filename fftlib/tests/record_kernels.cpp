// Shows without a device whether a change has altered the kernels of the benchmark's problems.
//
//   record_kernels check FILE    names each kernel that differs from FILE, and then fails
//   record_kernels write FILE    brings FILE up to date, once the new kernels have been timed
//
// A line of FILE is a problem, then a hash of its kernels and launches for each invented device.

#include <fmt/format.h>

#include <cstdint>
#include <fstream>
#include <sstream>

#include "clproof/fft/any_problem.hpp"
#include "planner/planner.hpp"
#include "tests/invented_devices.hpp"

namespace clproof::fft {
namespace {

// FNV-1a
std::string hash_of(const std::string& text) {
  std::uint32_t hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return fmt::format("{:08x}", hash);
}

std::string fingerprint(const std::string& problem, const Target& target) {
  const Recipe recipe = make_recipe(parse_any_problem(problem), target);
  std::string text = fmt::format("{} {} {}", recipe.source(), recipe.scratch_bytes(), recipe.table_bytes());
  for (const Step& step : recipe.steps()) text += fmt::format(" {}", step.groups);
  return hash_of(text);
}

bool record(const std::string& path, bool writes) {
  std::ifstream file(path);
  std::string current;
  bool is_same = true;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string problem;
    if (!(words >> problem)) continue;
    current += fmt::format("{:<52}", problem);
    for (const InventedDevice& device : invented_devices()) {
      std::string recorded;
      words >> recorded;
      const std::string now = fingerprint(problem, device.target);
      current += " " + now;
      if (now == recorded) continue;
      is_same = false;
      fmt::print("{} on {} has other kernels than the recorded ones\n", problem, device.name);
    }
    current += "\n";
  }
  if (current.empty()) fmt::print("{} lists no problem\n", path);
  return !current.empty() && (writes ? (std::ofstream(path) << current).flush().good() : is_same);
}

}  // namespace
}  // namespace clproof::fft

int main(int argc, char** argv) try {
  const std::string verb = argc == 3 ? argv[1] : "";
  if (verb != "check" && verb != "write")
    throw std::invalid_argument("usage: record_kernels check|write FILE");
  return clproof::fft::record(argv[2], verb == "write") ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
