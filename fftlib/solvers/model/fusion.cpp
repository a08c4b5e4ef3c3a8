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

// How far the first pass keeps ahead, in percent of bytes_under_way(). Only a stopwatch tells them apart.
struct Lead {
  std::size_t percent;
  double cost;

  std::string label() const { return std::to_string(percent); }
};

std::vector<TileDemand> good_demands(const Target& target, const LineKernel& work, double most) {
  std::vector<TileDemand> demands = list_demands(target, work.lines, work.program);
  for (TileDemand& demand : demands) demand.tile.cost = gpu_kernel_cost(target, std::span(&demand, 1));
  std::erase_if(demands, [&](const TileDemand& demand) { return demand.tile.cost > most * work.tile.cost; });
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

// Real lines that are transformed in pairs may belong to two units.
bool are_kernels_of_whole_units(const Neighbours& parts) {
  return parts.first.kernel && parts.second.kernel && parts.first.kernel->lines.count % parts.units == 0 &&
         parts.second.kernel->lines.count % parts.units == 0;
}

// Less data stays in the cache anyway. Then only a test or a stopwatch asks for fusion.
bool is_large(const Target& target, const Neighbours& parts) {
  return parts.second.kernel->lines.bytes() >= 2 * target.profile.fusion.cache_bytes;
}

std::vector<TilePair> list_pairs(const Target& target, const Neighbours& parts) {
  if (target.profile.fusion.cache_bytes == 0 || !are_kernels_of_whole_units(parts)) return {};
  const double most = is_large(target, parts) ? kWorthPairing : 1;
  std::vector<TileDemand> fronts = good_demands(target, *parts.first.kernel, most);
  std::erase_if(fronts, [&](const TileDemand& front) {
    return target.no_scratch &&
           flag_bytes(front.lines, front.tile) > no_scratch_allowance(front.lines.bytes()) / 4;
  });
  std::vector<TilePair> pairs;
  for (const TileDemand& back : good_demands(target, *parts.second.kernel, most)) {
    const double share = cached_share(target.profile.fusion, back, parts.units, parts.between);
    for (const TileDemand& front : fronts) {
      std::array passes{front, back};
      for (TileDemand& pass : passes) pass.access_time -= (1 - share) * pass.points / 2;
      if (const double cost = gpu_kernel_cost(target, passes); std::isfinite(cost))
        pairs.push_back({front.tile, back.tile, cost});
    }
  }
  return pairs;
}

double saving_with(const Target& target, const Neighbours& parts, const TilePair& pair) {
  return is_large(target, parts) ? parts.first.kernel->tile.cost + parts.second.kernel->tile.cost - pair.cost
                                 : 0;
}

double best_saving(const Target& target, const Neighbours& parts, const std::vector<TilePair>& pairs) {
  return pairs.empty()
             ? 0
             : std::max(0.0, saving_with(target, parts, std::ranges::min(pairs, {}, &TilePair::cost)));
}

// By the time that a tile's turn comes, the groups that it needs should have finished. But a large unit
// leaves less of the cache for that.
std::size_t bytes_under_way(const FusionFigures& figures, const Neighbours& parts) {
  const double most = static_cast<double>(figures.cache_bytes) * figures.share_under_way;
  const double unit =
      static_cast<double>(parts.second.kernel->lines.bytes()) / static_cast<double>(parts.units);
  return static_cast<std::size_t>(
      std::max(figures.least_share_left * most, most - figures.share_of_unit * unit));
}

std::optional<Fusion> pick_gpu_fusion(Choice& choice, const Neighbours& parts, double forgone) {
  const Target& target = choice.target();
  const std::vector<TilePair> pairs = list_pairs(target, parts);
  if (pairs.empty() || !choice.pick_flag("fused", best_saving(target, parts, pairs) > forgone))
    return std::nullopt;
  const std::optional<TilePair> pair = choice.pick("tiles", pairs);
  const std::optional<Lead> lead = choice.pick("lead", std::vector<Lead>{{100, 1}, {75, 1.05}, {135, 1.05}});
  if (!pair || !lead) return std::nullopt;
  return Fusion{pair->first, pair->second, parts.units,
                ceil_div(bytes_under_way(target.profile.fusion, parts) * lead->percent / 100,
                         pair->first.lines * parts.first.kernel->line_bytes()),
                saving_with(target, parts, *pair)};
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

double fusion_saving(const Target& target, const Neighbours& parts) {
  return best_saving(target, parts, list_pairs(target, parts));
}

std::optional<Fusion> pick_fusion(Choice& choice, const Neighbours& parts, double forgone) {
  if (choice.target().schedule == Schedule::kGpu) return pick_gpu_fusion(choice, parts, forgone);
  if (!are_kernels_of_whole_units(parts)) return std::nullopt;
  return pick_cpu_fusion(choice, *parts.first.kernel, *parts.second.kernel, parts.units);
}

}  // namespace clproof::fft
