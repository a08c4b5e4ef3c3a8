#include "runner/shards.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string_view>
#include <tuple>

namespace clproof {
namespace {

constexpr double kMostExpectedSeconds = 1e7;

// Whole numbers add up alike on every host.
std::uint64_t microseconds_of_a_part(const Case& test) {
  const double seconds = test.expected_seconds ? test.expected_seconds() : 1;
  if (!(seconds >= 0)) throw std::logic_error("the expected time of " + test.name + " is not a time");
  return 1 + std::llround(std::min(seconds, kMostExpectedSeconds) * 1e6) / test.parts;
}

// A bundle is the units that go to one shard together.
struct Bundles {
  std::vector<std::size_t> of_unit;
  std::vector<std::uint64_t> times;
};

// A pack stays whole, so that its program is built once and is the one of an unsharded run. The later parts
// of its sweeps are too long for that.
Bundles bundle(const std::vector<Unit>& units) {
  Bundles bundles;
  std::map<std::string_view, std::size_t> of_pack;
  std::uint64_t time = 0;
  for (const Unit& unit : units) {
    if (unit.part == 0) time = microseconds_of_a_part(*unit.test);
    std::size_t index = bundles.times.size();
    if (!unit.test->pack.empty() && unit.part == 0)
      index = of_pack.try_emplace(unit.test->pack, index).first->second;
    if (index == bundles.times.size()) bundles.times.push_back(0);
    bundles.times[index] += time;
    bundles.of_unit.push_back(index);
  }
  return bundles;
}

// Graham's rule: the longest bundle that is left goes to the shard with the least so far. No shard then
// exceeds another by more than one bundle. Of equal shards the one that was served last comes first, so equal
// bundles are dealt back and forth, and two kinds of case that alternate do not land on different shards.
std::vector<std::size_t> shard_of_each(const std::vector<std::uint64_t>& times, std::size_t shards) {
  std::vector<std::size_t> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return times[index]; });

  struct Load {
    std::uint64_t time;
    std::size_t bundles_left;  // when it was served last
    std::size_t shard;
  };
  const auto is_less = [](const Load& a, const Load& b) {
    return std::tie(a.time, a.bundles_left, a.shard) < std::tie(b.time, b.bundles_left, b.shard);
  };
  std::size_t left = times.size();
  std::set<Load, decltype(is_less)> loads(is_less);
  for (std::size_t shard = 1; shard <= std::min(shards, left); ++shard) loads.insert({0, left, shard});

  std::vector<std::size_t> shard_of(times.size());
  for (const std::size_t index : order) {
    const Load least = loads.extract(loads.begin()).value();
    shard_of[index] = least.shard;
    loads.insert({least.time + times[index], --left, least.shard});
  }
  return shard_of;
}

}  // namespace

std::vector<Unit> units_of(const std::vector<const Case*>& cases, const Shard& shard) {
  std::vector<Unit> all;
  for (const Case* test : cases) {
    for (std::size_t part = 0; part < test->parts; ++part) all.push_back({test, part});
  }
  if (shard.count == 1) return all;

  const Bundles bundles = bundle(all);
  const std::vector<std::size_t> shard_of = shard_of_each(bundles.times, shard.count);
  std::vector<Unit> own;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (shard_of[bundles.of_unit[i]] == shard.index) own.push_back(all[i]);
  }
  return own;
}

}  // namespace clproof
