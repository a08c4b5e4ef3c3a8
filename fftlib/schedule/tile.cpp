#include "schedule/tile.hpp"

#include <algorithm>
#include <limits>

#include "codegen/butterfly.hpp"
#include "math/factors.hpp"
#include "schedule/cpu_model.hpp"
#include "schedule/gpu_model.hpp"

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

// A prime's butterfly grows with its square, in instructions and in the time to compile them.
bool is_allowed_radix(const Target& target, Precision precision, std::size_t length, std::size_t radix) {
  const bool has_many_registers = target.has_ptx && precision == Precision::kSingle;
  if (largest_prime_factor(radix) == radix) return radix > 1 && radix <= (has_many_registers ? 47 : 31);
  if (target.schedule == Schedule::kCpu) return radix <= 10;
  if (precision == Precision::kSingle && !has_many_registers) return radix <= 16;
  // Many values for each work-item fill a compute unit with local memory, at the cost of its cache. So the
  // largest radices are for lines that three sweeps of modest ones cannot reach.
  const auto [modest, largest] = has_many_registers ? std::pair(20U, 32U) : std::pair(10U, 16U);
  return radix <= (length <= std::size_t{modest} * modest * modest ? modest : largest);
}

}  // namespace

std::size_t longest_line(const Target& target, Precision precision) {
  return std::max(target.local_bytes, target.private_bytes) / complex_bytes(precision);
}

std::optional<Factoring> choose_factoring(const Target& target, Precision precision, std::size_t length) {
  if (length == 1) return Factoring{{1}};
  if (length > longest_line(target, precision)) return std::nullopt;
  Radices allowed = divisors(length);
  std::erase_if(allowed,
                [&](std::size_t radix) { return !is_allowed_radix(target, precision, length, radix); });
  if (std::ranges::count(allowed, largest_prime_factor(length)) == 0) return std::nullopt;

  const bool is_gpu = target.schedule == Schedule::kGpu;
  Radices best;
  Radices radices;
  double least = std::numeric_limits<double>::infinity();
  const auto weigh = [&] {
    const double cost =
        is_gpu ? gpu_radices_cost(target, precision, length, radices) : cpu_radices_cost(radices);
    if (cost < least) std::tie(least, best) = std::pair(cost, radices);
  };
  // The fewest sweeps, or one more.
  std::size_t room = 1;
  for (; best.empty() && room <= prime_factors(length).size(); ++room)
    each_factoring(length, allowed, room, radices, weigh);
  each_factoring(length, allowed, room, radices, weigh);
  if (best.empty()) return std::nullopt;

  // The first sweep writes with its radix as the stride, and an odd one meets every bank of local memory.
  const auto odd = std::ranges::find_if(best, [](std::size_t radix) { return radix % 2 == 1; });
  if (is_gpu && best[0] % 16 != 0 && odd != best.end()) std::rotate(best.begin(), odd, odd + 1);
  return Factoring{best, is_gpu};
}

std::optional<Tile> choose_tile(const Target& target, const Lines& lines, const LineProgram& program) {
  return target.schedule == Schedule::kGpu ? choose_gpu_tile(target, lines, program)
                                           : choose_cpu_tile(target, lines, program);
}

}  // namespace clproof::fft
