#include "kernels/transpose/cycles.hpp"

#include "clproof/ocl/checked.hpp"

namespace clproof::fft::transposes {

std::optional<std::vector<Cycle>> find_cycles(std::size_t count, const SourceOf& source_of,
                                              std::size_t most) {
  std::vector<Cycle> cycles;
  std::vector<bool> seen(count);
  for (std::uint32_t start = 0; start < count; ++start) {
    if (seen[start]) continue;
    if (cycles.size() == most) return std::nullopt;
    std::uint32_t length = 0;
    for (std::uint32_t place = start; !seen[place]; place = source_of(place), ++length) seen[place] = true;
    cycles.push_back({start, length});
  }
  return cycles;
}

ChainCounts count_chains(const std::vector<Cycle>& cycles, std::size_t longest) {
  ChainCounts counts;
  for (const Cycle& cycle : cycles) {
    const std::size_t parts = ceil_div(cycle.length, longest);
    counts.all += parts;
    if (parts > 1) counts.open += parts;
  }
  return counts;
}

Chains cut_cycles(const std::vector<Cycle>& cycles, const SourceOf& source_of, std::size_t longest) {
  Chains chains;
  for (const Cycle& cycle : cycles) {
    if (cycle.length <= longest) continue;
    std::uint32_t place = cycle.start;
    for (std::size_t left = cycle.length; left > 0; left -= chains.lengths.back()) {
      chains.starts.push_back(place);
      chains.lengths.push_back(static_cast<std::uint32_t>(left / ceil_div(left, longest)));
      for (std::uint32_t step = 0; step < chains.lengths.back(); ++step) place = source_of(place);
      chains.sequels.push_back(place);
    }
  }
  for (const Cycle& cycle : cycles) {
    if (cycle.length > longest) continue;
    chains.starts.push_back(cycle.start);
    chains.lengths.push_back(cycle.length);
  }
  return chains;
}

}  // namespace clproof::fft::transposes
