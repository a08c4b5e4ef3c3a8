#include "runner/work_queue.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace clproof {

WorkQueue::WorkQueue(const std::vector<Unit>& units) {
  std::map<std::string, std::size_t> batch_of_pack;
  for (const Unit& unit : units) {
    const Case& test = *unit.test;
    const std::size_t index = test.pack.empty() || unit.leaves_pack
                                  ? batches_.size()
                                  : batch_of_pack.try_emplace(test.pack, batches_.size()).first->second;
    Batch& batch = index == batches_.size() ? batches_.emplace_back() : batches_[index];
    if (batch.pack.empty() || batch.pack.back() != test.name) batch.pack.push_back(test.name);
    if (unit.is_done) continue;
    batch.units.push_back(unit);
    batch.exclusive = batch.exclusive || test.exclusive;
  }
  std::erase_if(batches_, [](const Batch& batch) { return batch.units.empty(); });
  std::stable_partition(batches_.begin(), batches_.end(),
                        [](const Batch& batch) { return !batch.exclusive; });
}

Batch WorkQueue::take() {
  Batch batch = std::move(batches_.front());
  batches_.pop_front();
  return batch;
}

}  // namespace clproof
