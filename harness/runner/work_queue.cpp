#include "runner/work_queue.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace clproof {

std::vector<Unit> units_of(const std::vector<const Case*>& cases, const Shard& shard) {
  std::vector<Unit> units;
  std::size_t position = 0;
  for (const Case* test : cases) {
    for (std::size_t part = 0; part < test->parts; ++part) {
      // Dealt in turn, since neighbours cost about the same.
      if (position++ % shard.count == shard.index - 1) units.push_back({test, part});
    }
  }
  return units;
}

WorkQueue::WorkQueue(const std::vector<Unit>& units) {
  std::map<std::string, std::size_t> batch_of_pack;
  for (const Unit& unit : units) {
    const Case& test = *unit.test;
    const std::size_t index = test.pack.empty() || unit.leaves_pack
                                  ? batches_.size()
                                  : batch_of_pack.try_emplace(test.pack, batches_.size()).first->second;
    Batch& batch = index == batches_.size() ? batches_.emplace_back() : batches_[index];
    batch.units.push_back(unit);
    if (batch.pack.empty() || batch.pack.back() != test.name) batch.pack.push_back(test.name);
    batch.exclusive = batch.exclusive || test.exclusive;
  }
  std::stable_partition(batches_.begin(), batches_.end(),
                        [](const Batch& batch) { return !batch.exclusive; });
}

Batch WorkQueue::take() {
  Batch batch = std::move(batches_.front());
  batches_.pop_front();
  return batch;
}

}  // namespace clproof
