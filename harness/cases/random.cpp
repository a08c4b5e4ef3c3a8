#include "cases/random.hpp"

#include <vector>

namespace clproof {

Random::Random(std::uint64_t seed, std::string_view name) {
  std::vector<std::uint32_t> words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
  for (const char letter : name) words.push_back(static_cast<unsigned char>(letter));
  std::seed_seq sequence(words.begin(), words.end());
  engine_.seed(sequence);
}

std::uint64_t Random::below(std::uint64_t bound) {
  // The lowest 2^64 mod bound values would favour small results.
  const std::uint64_t rejected = (0 - bound) % bound;
  std::uint64_t value = bits64();
  while (value < rejected) value = bits64();
  return value % bound;
}

}  // namespace clproof
