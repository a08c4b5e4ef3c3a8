#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

// The cycles of a permutation, cut into chains that can be followed side by side.
namespace clproof::fft::transposes {

// Where the contents of a place come from.
using SourceOf = std::function<std::uint32_t(std::uint32_t)>;

struct Cycle {
  std::uint32_t start;
  std::uint32_t length;
};

// Those of the places below `count`, fixed points included. Nothing if there are more than `most`.
std::optional<std::vector<Cycle>> find_cycles(std::size_t count, const SourceOf& source_of, std::size_t most);

// Each place of a chain is filled from the next. A closed chain is a whole cycle, whose last place is filled
// from its first. An open one is a part of a cycle, and its last place is filled from another chain's first.
struct Chains {
  std::vector<std::uint32_t> starts;  // the open chains come first
  std::vector<std::uint32_t> lengths;
  std::vector<std::uint32_t> sequels;  // of each open chain: the place after its last
};

struct ChainCounts {
  std::size_t open = 0;
  std::size_t all = 0;
};

// Cycles of more than `longest` places are cut.
ChainCounts count_chains(const std::vector<Cycle>& cycles, std::size_t longest);
Chains cut_cycles(const std::vector<Cycle>& cycles, const SourceOf& source_of, std::size_t longest);

}  // namespace clproof::fft::transposes
