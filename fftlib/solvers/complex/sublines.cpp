#include "solvers/complex/sublines.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "numbers/factors.hpp"

namespace clproof::fft {

Index Sublines::whole(const Index& subline) const {
  const Index neighbour = subline % interleave;
  return neighbour + subline / (interleave * parts) * interleave;
}

Index Sublines::part(const Index& subline) const {
  return subline / interleave % parts;
}

PointMap Sublines::interleaved() const {
  return [*this](const Point& point) {
    return Point{whole(point.line), part(point.line) + point.index * parts};
  };
}

PointMap Sublines::consecutive(std::size_t length) const {
  return [*this, length](const Point& point) {
    return Point{whole(point.line), part(point.line) * length + point.index};
  };
}

CrossTwiddles cross_twiddles(const Target& target, std::size_t lines, std::size_t length,
                             Direction direction) {
  return {lines * length, lines, length, direction, std::size_t{target.no_scratch ? 64U : 1024U} << 10};
}

std::vector<std::size_t> pass_lengths(std::size_t length, std::size_t longest) {
  std::vector<std::size_t> all = divisors(length);
  std::erase_if(all, [&](std::size_t n) { return n == 1 || n == length || n > longest; });
  // Passes of about equal length are best. The fewest that can do, or a little more, are tried.
  const double fewest = std::max(2.0, std::ceil(std::log(length) / std::log(longest)));
  std::set<std::size_t> chosen;
  for (const double passes : {fewest, fewest + 1, fewest + 2}) {
    const double even_share = std::pow(length, 1 / passes);
    if (passes > fewest && even_share < kShortestSplit) break;
    const auto middle = std::ranges::lower_bound(all, static_cast<std::size_t>(even_share));
    chosen.insert(middle - std::min<std::ptrdiff_t>(middle - all.begin(), 3),
                  middle + std::min<std::ptrdiff_t>(all.end() - middle, 3));
  }
  // One that is sure to suit a kernel, if any does.
  if (!all.empty() && largest_prime_factor(length) > 13) chosen.insert(all.front());
  return {chosen.begin(), chosen.end()};
}

}  // namespace clproof::fft
