#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <random>
#include <string_view>

namespace clproof {

// MT19937 data that is the same on every platform: the standard fixes the engine and std::seed_seq, but not
// its distributions, so none is used.
class Random {
 public:
  // Streams with different names are unrelated.
  Random(std::uint64_t seed, std::string_view name);

  std::uint32_t bits32() { return engine_(); }
  std::uint64_t bits64() {
    const std::uint64_t high = bits32();
    return high << 32 | bits32();
  }

  // Uniform in [0, bound); bound > 0.
  std::uint64_t below(std::uint64_t bound);

  // Uniform in [least, most].
  std::uint64_t between(std::uint64_t least, std::uint64_t most) { return least + below(most - least + 1); }

  // Uniform in [-1, 1), for float or double.
  template <class Real>
  Real signed_unit() {
    if constexpr (std::numeric_limits<Real>::digits <= 24) {
      return static_cast<Real>(static_cast<std::int32_t>(bits32()) >> 7) * 0x1p-24F;
    } else {
      return static_cast<Real>(static_cast<std::int64_t>(bits64()) >> 10) * 0x1p-53;
    }
  }

  template <class Choices>
  auto pick(const Choices& choices) {
    return *std::next(std::begin(choices), static_cast<std::ptrdiff_t>(below(std::size(choices))));
  }

 private:
  // std::mt19937, but in words of 32 bits. In the 64 that it has on Linux it takes over three times as long.
  std::mersenne_twister_engine<std::uint32_t, 32, 624, 397, 31, 0x9908B0DF, 11, 0xFFFFFFFF, 7, 0x9D2C5680, 15,
                               0xEFC60000, 18, 1812433253>
      engine_;
};

}  // namespace clproof
