#include "suite/switches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace clproof::fft_checks {

std::vector<std::size_t> rungs_at_switches(std::span<const std::size_t> rungs,
                                           const std::function<std::string(std::size_t)>& route) {
  std::map<std::size_t, std::string> known;
  const auto route_at = [&](std::size_t index) -> const std::string& {
    if (!known.contains(index)) known[index] = route(rungs[index]);
    return known[index];
  };

  std::set<std::size_t> found;
  std::set<std::pair<std::string, std::string>> changes;
  for (std::size_t low = 0; low + 1 < rungs.size();) {
    std::size_t high = std::min(low + 1 + low / 4, rungs.size() - 1);
    if (route_at(low) != route_at(high)) {
      const std::size_t sample = high;
      while (high - low > 1) {
        const std::size_t middle = low + (high - low) / 2;
        (route_at(middle) == route_at(low) ? low : high) = middle;
      }
      if (changes.insert(std::minmax(route_at(low), route_at(high))).second) {
        found.insert({rungs[low], rungs[high]});
      } else {
        high = sample;
      }
    }
    low = high;
  }
  if (found.empty()) found = {rungs.front(), rungs.back()};
  return {found.begin(), found.end()};
}

}  // namespace clproof::fft_checks
