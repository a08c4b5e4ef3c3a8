#include "solvers/model/fusion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/fused_cpu_kernel.hpp"
#include "solvers/model/gpu_model.hpp"

// Fusion saves the second pass its read from memory and the first its write, if a unit is small enough to
// stay in the cache while the first pass moves on to the next few. But both passes get the larger group, the
// more registers and the more local memory of the two, so their tiles are chosen again, together.
namespace clproof::fft {
namespace {

// Of each pass, only tiles that cost at most so many times its best are paired.
constexpr double kWorthPairing = 1.3;

struct TilePair {
  Tile first;
  Tile second;
  double cost;

  std::string label() const { return first.label() + "_" + second.label(); }
};

std::vector<TileDemand> good_demands(const Target& target, const LineKernel& work, double most) {
  std::vector<TileDemand> demands = list_demands(target, work.lines, work.program);
  for (TileDemand& demand : demands) demand.tile.cost = gpu_kernel_cost(target, std::span(&demand, 1));
  std::erase_if(demands, [&](const TileDemand& demand) {
    return demand.tile.cost > most * work.tile.cost || !fits_fused(target, demand.local_bytes);
  });
  return demands;
}

// Of the time that the first pass's write and the second's read would take through memory.
double cached_share(const FusionFigures& figures, const TileDemand& second, std::size_t units,
                    Between between) {
  constexpr double kWithoutCache = 1.1;
  const bool drops = between == Between::kSpentScratch && may_drop_input(second.lines, second.tile);
  const double through_scratch = drops ? figures.dropped_share : figures.written_share;
  const double filled =
      static_cast<double>(second.lines.bytes()) / static_cast<double>(units * figures.cache_bytes);
  return std::min(
      (between == Between::kInPlace ? figures.in_place_share : through_scratch) + filled * filled * filled,
      kWithoutCache);
}

std::vector<TilePair> list_pairs(const Target& target, const LineKernel& first, const LineKernel& second,
                                 std::size_t units, Between between, double most) {
  const std::vector<TileDemand> fronts = good_demands(target, first, most);
  std::vector<TilePair> pairs;
  for (const TileDemand& back : good_demands(target, second, most)) {
    const double share = cached_share(target.profile.fusion, back, units, between);
    for (const TileDemand& front : fronts) {
      std::array passes{front, back};
      for (TileDemand& pass : passes) pass.access_time -= (1 - share) * pass.points / 2;
      if (const double cost = gpu_kernel_cost(target, passes); std::isfinite(cost))
        pairs.push_back({front.tile, back.tile, cost});
    }
  }
  return pairs;
}

std::optional<Fusion> pick_gpu_fusion(Choice& choice, const LineKernel& first, const LineKernel& second,
                                      std::size_t units, Between between) {
  const FusionFigures& figures = choice.target().profile.fusion;
  if (figures.counter_functions.empty()) return std::nullopt;
  // Less data stays in the cache anyway. Then only a test or a stopwatch asks for fusion.
  const bool is_large = second.lines.bytes() >= 2 * figures.cache_bytes;
  const std::vector<TilePair> pairs =
      list_pairs(choice.target(), first, second, units, between, is_large ? kWorthPairing : 1);
  if (pairs.empty()) return std::nullopt;
  const double apart = first.tile.cost + second.tile.cost;
  if (!choice.pick_flag("fused", is_large && std::ranges::min(pairs, {}, &TilePair::cost).cost < apart))
    return std::nullopt;
  const std::optional<TilePair> pair = choice.pick("tiles", pairs);
  if (!pair) return std::nullopt;
  // By the time that a tile's turn comes, the groups that it needs should have finished.
  const auto under_way =
      static_cast<std::size_t>(static_cast<double>(figures.cache_bytes) * figures.share_under_way);
  return Fusion{pair->first, pair->second, units, ceil_div(under_way, pair->first.lines * first.line_bytes()),
                is_large ? apart - pair->cost : 0};
}

// On a CPU, fusion also keeps a unit on one core. But the cores then take whole units, and must stay busy.
std::optional<Fusion> pick_cpu_fusion(Choice& choice, const LineKernel& first, const LineKernel& second,
                                      std::size_t units) {
  const std::size_t cores = choice.target().compute_units;
  const bool keeps_cores_busy = units >= 2 * cores && round_up(units, cores) <= units + units / 4;
  if (!fits_fused_on_cpu(choice.target(), units, first, second) ||
      !choice.pick_flag("fused", keeps_cores_busy))
    return std::nullopt;
  return Fusion{first.tile, second.tile, units};
}

}  // namespace

std::optional<Fusion> pick_fusion(Choice& choice, const Solution& first, const Solution& second,
                                  std::size_t units, Between between) {
  if (!first.kernel || !second.kernel) return std::nullopt;
  // Real lines that are transformed in pairs may belong to two units.
  if (first.kernel->lines.count % units != 0 || second.kernel->lines.count % units != 0) return std::nullopt;
  if (choice.target().schedule == Schedule::kCpu)
    return pick_cpu_fusion(choice, *first.kernel, *second.kernel, units);
  return pick_gpu_fusion(choice, *first.kernel, *second.kernel, units, between);
}

}  // namespace clproof::fft
