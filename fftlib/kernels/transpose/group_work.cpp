#include "kernels/transpose/group_work.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft::transposes {
namespace {

constexpr std::size_t kBytesPerWorkItem = 32;
constexpr std::size_t kLeastGroupSize = 32;

void copy_alone(Kernel& kernel, const Copy& copy) {
  kernel.loop(copy.height, [&](const Index& y) {
    kernel.loop(copy.width, [&](const Index& x) {
      const Cell cell{x, y};
      kernel.when(copy.exists(cell), [&] { copy.write(cell, copy.read(cell)); });
    });
  });
}

}  // namespace

void copy_together(Kernel& kernel, const Copy& copy, std::size_t reads_in_flight) {
  const std::size_t group_size = kernel.group_size();
  if (group_size == 1) return copy_alone(kernel, copy);

  const std::size_t count = checked_mul(copy.width, copy.height);
  const std::size_t turns = ceil_div(count, group_size);
  const std::size_t rounds = ceil_div(turns, reads_in_flight);
  const std::size_t turns_per_round = ceil_div(turns, rounds);
  kernel.loop(rounds, [&](const Index& round) {
    struct Held {
      Cell cell;
      Condition exists;
      Complex value;
    };
    std::vector<Held> held;
    for (std::size_t turn = 0; turn < turns_per_round; ++turn) {
      const Index number = (round * turns_per_round + turn) * group_size + kernel.local_id();
      const Cell cell = copy.height == 1 ? Cell{number, 0} : Cell{number % copy.width, number / copy.width};
      const Condition exists = number < count && copy.exists(cell);
      held.push_back(
          {cell, exists, kernel.values_if(exists, [&] { return std::vector{copy.read(cell)}; })[0]});
    }
    for (const Held& one : held) kernel.when(one.exists, [&] { copy.write(one.cell, one.value); });
  });
}

std::size_t group_size_for(const Target& target, std::size_t bytes) {
  if (target.schedule == Schedule::kCpu) return 1;
  return std::min(std::max(std::bit_floor(bytes / kBytesPerWorkItem), kLeastGroupSize),
                  std::bit_floor(target.max_group_size));
}

}  // namespace clproof::fft::transposes
