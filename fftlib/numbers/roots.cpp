#include "numbers/roots.hpp"

#include <array>
#include <cstddef>

#include "clproof/ocl/checked.hpp"

// An angle of the first octant is a multiple of a fixed step, whose root is in a table, plus a rest d of at
// most 0.0031. The terms of sin d and cos d from d^3 on are then below 2^-27, so double is enough for them.
namespace clproof::fft {
namespace {

constexpr std::size_t kStepsPerQuarter = 256;

// exp(i angle) by Taylor's series. Up to pi / 4, 30 terms reach 2^-118.
HostComplex by_series(const DoubleDouble& angle) {
  HostComplex sum{1, 0};
  for (int term = 30; term > 0; --term) sum = HostComplex{1, 0} + sum * HostComplex{0, angle / term};
  return sum;
}

std::array<HostComplex, kStepsPerQuarter / 2 + 1> roots_of_steps() {
  std::array<HostComplex, kStepsPerQuarter / 2 + 1> roots;
  for (std::size_t step = 0; step < roots.size(); ++step)
    roots.at(step) = by_series(kHalfPi * (static_cast<double>(step) / kStepsPerQuarter));
  return roots;
}

// exp(i pi / 2 * share), for a share of at most 1/2.
HostComplex in_first_octant(const DoubleDouble& share) {
  static const auto kRoots = roots_of_steps();
  const double steps = std::round(share.high * kStepsPerQuarter);
  const DoubleDouble rest = (share - steps / kStepsPerQuarter) * kHalfPi;
  const DoubleDouble square = rest * rest;
  const double s = square.high;
  const HostComplex of_rest{1 - square * 0.5 + s * s / 24 * (1 - s / 30 * (1 - s / 56)),
                            rest - rest.high * s / 6 * (1 - s / 20 * (1 - s / 42))};
  return kRoots.at(static_cast<std::size_t>(steps)) * of_rest;
}

}  // namespace

HostComplex unit_root(std::uint64_t k, std::uint64_t n, Direction direction) {
  // The angle is reduced to the first octant in integers, where nothing is lost.
  const std::uint64_t quarters = checked_mul(k % n, 4);
  const std::uint64_t within = quarters % n;
  const bool mirrored = 2 * within > n;
  HostComplex root =
      in_first_octant(DoubleDouble::of_integer(mirrored ? n - within : within) / DoubleDouble::of_integer(n));
  if (2 * within == n) root.im = root.re;
  if (mirrored) root = {root.im, root.re};
  for (std::uint64_t turn = 0; turn < quarters / n; ++turn) root = {-root.im, root.re};
  return direction == Direction::kForward ? conj(root) : root;
}

}  // namespace clproof::fft
