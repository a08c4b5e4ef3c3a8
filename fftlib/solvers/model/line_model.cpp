#include "solvers/model/line_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "numbers/factors.hpp"
#include "solvers/model/cpu_model.hpp"
#include "solvers/model/gpu_model.hpp"

namespace clproof::fft {
namespace {

using Radices = std::vector<std::size_t>;

// Calls `visit` with each way to continue `radices` with at most `room` more that do not ascend.
void each_factoring(std::size_t rest, const Radices& allowed, std::size_t room, Radices& radices,
                    const std::function<void()>& visit) {
  if (rest == 1) return visit();
  for (const std::size_t radix : allowed) {
    if (room == 0 || rest % radix != 0 || (!radices.empty() && radix > radices.back())) continue;
    radices.push_back(radix);
    each_factoring(rest / radix, allowed, room - 1, radices, visit);
    radices.pop_back();
  }
}

const RadixLimits& radix_limits(const Target& target, Precision precision) {
  return target.schedule == Schedule::kCpu
             ? target.profile.cpu.radices
             : target.profile.gpu.radices.at(static_cast<std::size_t>(precision));
}

// Many values for each work-item fill a compute unit with local memory, at the cost of its cache. So the
// largest radices are for lines that three sweeps of modest ones cannot reach.
Radices allowed_radices(const RadixLimits& limits, std::size_t length) {
  const std::size_t largest =
      length <= limits.modest * limits.modest * limits.modest ? limits.modest : limits.largest;
  Radices allowed = divisors(length);
  std::erase_if(allowed, [&](std::size_t radix) {
    return radix == 1 || (largest_prime_factor(radix) != radix && radix > largest);
  });
  return allowed;
}

RatedFactoring rated(const Target& target, Precision precision, std::size_t length, Radices radices) {
  if (target.schedule == Schedule::kCpu)
    return {{radices, false}, cpu_radices_cost(target.profile.cpu, radices)};
  const double cost = gpu_radices_cost(target, precision, length, radices);
  // The first sweep writes with its radix as the stride, and an odd one meets every bank of local memory.
  const auto odd = std::ranges::find_if(radices, [](std::size_t radix) { return radix % 2 == 1; });
  if (radices[0] % 16 != 0 && odd != radices.end()) std::rotate(radices.begin(), odd, odd + 1);
  return {{radices, true}, cost};
}

}  // namespace

std::string RatedFactoring::label() const {
  return fmt::format("{}", fmt::join(factoring.radices, "x"));
}

std::size_t longest_line(const Target& target, Precision precision) {
  return std::max(target.local_bytes, target.profile.private_bytes) / complex_bytes(precision);
}

std::size_t longest_line_in_parts(const Target& target, Precision precision) {
  return longest_line(target, precision) * (target.schedule == Schedule::kGpu ? 2 : 1);
}

bool has_small_factors(const Target& target, Precision precision, std::size_t length) {
  return largest_prime_factor(length) <= radix_limits(target, precision).prime;
}

std::vector<RatedFactoring> list_factorings(const Target& target, Precision precision, std::size_t length) {
  if (length == 1) return {{Factoring{{1}}}};
  if (length > longest_line_in_parts(target, precision) || !has_small_factors(target, precision, length))
    return {};
  const Radices allowed = allowed_radices(radix_limits(target, precision), length);
  std::vector<RatedFactoring> all;
  Radices radices;
  for (std::size_t sweeps = 1; sweeps <= prime_factors(length).size(); ++sweeps) {
    if (!all.empty() && sweeps > all.front().factoring.radices.size() + 1) break;
    each_factoring(length, allowed, sweeps, radices, [&] {
      if (radices.size() < sweeps) return;
      if (RatedFactoring one = rated(target, precision, length, radices); std::isfinite(one.cost))
        all.push_back(std::move(one));
    });
  }
  return all;
}

std::vector<Tile> list_tiles(const Target& target, const Lines& lines, const LineProgram& program) {
  return target.schedule == Schedule::kGpu ? list_gpu_tiles(target, lines, program)
                                           : list_cpu_tiles(target, lines, program);
}

double tile_cost(const Target& target, const LineKernel& work) {
  if (target.schedule == Schedule::kGpu) {
    const TileDemand demand = demand_of(target, work.lines, work.program, work.tile);
    return gpu_kernel_cost(target, std::span(&demand, 1));
  }
  const std::vector<Tile> tiles = list_cpu_tiles(target, work.lines, work.program);
  return std::ranges::find(tiles, work.tile.lines, &Tile::lines)->cost;
}

double launch_cost(const Target& target) {
  return target.schedule == Schedule::kGpu ? target.profile.gpu.launch_bytes
                                           : target.profile.cpu.launch_bytes;
}

double copy_cost(const Lines& lines) {
  return static_cast<double>(lines.bytes());
}

}  // namespace clproof::fft
