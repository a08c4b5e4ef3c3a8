#include "check/sweep.hpp"

#include <fmt/format.h>

#include <bit>
#include <future>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof::builtins {
namespace {

// A task has a random stream of its own, so the points do not depend on the number of threads or parts.
constexpr std::uint64_t kTaskPoints = kGranulePoints * 64 * 96;

// PoCL compiles a kernel once more for a launch of 65,535 work-items or more.
constexpr std::size_t kQuickLaunchPoints = kGranulePoints * 64 * 20;

struct Task {
  const Stage* stage;
  std::uint64_t first;
  std::uint64_t end;
};

std::uint64_t task_points(const Stage& stage) {
  // Enumerated points cost so little that calls to the driver would show.
  if (stage.is_ordered) return 3 * kTaskPoints;
  const std::uint64_t tasks = stage.points / kTaskPoints + 1;
  // The parts of an enumeration are resumed and merged. If their tasks ever change, inputs fall between them.
  if (stage.is_exhaustive || tasks <= 4) return kTaskPoints;
  // Threads wait for each other after each round of a search, and mostly come in a power of two.
  return round_up(stage.points / std::bit_ceil(tasks) + 1, kGranulePoints * 64);
}

std::vector<Task> tasks_of(const std::vector<Stage>& stages, Part part) {
  std::vector<Task> tasks;
  std::size_t number = 0;
  for (const Stage& stage : stages) {
    const std::uint64_t size = task_points(stage);
    for (std::uint64_t first = 0; first < stage.points; first += size) {
      if (number++ % part.count == part.index)
        tasks.push_back({&stage, first, std::min(first + size, stage.points)});
    }
  }
  return tasks;
}

// One thread's work: it takes tasks until none is left.
class Pipeline {
 public:
  Pipeline(const Sweep& sweep, Block& first, Block& second)
      : sweep_(sweep),
        scorer_(sweep.operation, sweep.conditions, sweep.context.known, sweep.confirmations),
        idle_(&first),
        busy_(&second),
        group_(sweep.program.group_size(sweep.operation.overloads)),
        capacity_(first.capacity(sweep.operation, group_)) {
    if (sweep.phase == Tier::kQuick) capacity_ = std::min(capacity_, kQuickLaunchPoints);
  }

  Tally run(const std::vector<Task>& tasks, std::atomic<std::size_t>& next) {
    try {
      for (std::size_t taken = next++; taken < tasks.size(); taken = next++) run_task(tasks[taken]);
      score_busy_block();
    } catch (...) {
      next = tasks.size();
      throw;
    }
    return std::move(scorer_.tally);
  }

 private:
  void run_task(const Task& task) {
    const Stage& stage = *task.stage;
    scorer_.tally.leads.raise_threshold(stage.lead_threshold);
    Random random =
        sweep_.context.random(fmt::format("{}/{}/{}", sweep_.operation.stream, stage.name, task.first));
    for (std::uint64_t first = task.first; first < task.end; first += capacity_) {
      const std::size_t count = std::min<std::uint64_t>(capacity_, task.end - first);
      stage.fill(random, first, count, idle_->begin(sweep_.operation, group_, count));
      idle_->submit(sweep_.program, [&] { sweep_.advance(0); });
      score_busy_block();
      std::swap(idle_, busy_);
      busy_stage_ = &stage;
    }
  }

  void score_busy_block() {
    if (busy_stage_ == nullptr) return;
    const BriefWait& wait = sweep_.if_hung ? sweep_.context.wait_briefly : wait_unwatched;
    wait(
        "a launch of " + sweep_.operation.overloads.front().label + " or another width",
        [&] { busy_->wait(); }, sweep_.if_hung);
    if (const auto fault = busy_->stray_write()) scorer_.tally.faults.insert(*fault);
    scorer_.score(busy_->operands(), busy_->results(), busy_->points(), busy_stage_->is_ordered);
    sweep_.advance(busy_->points());
  }

  const Sweep& sweep_;
  Scorer scorer_;
  Block* idle_;
  Block* busy_;
  const Stage* busy_stage_ = nullptr;
  std::size_t group_;
  std::size_t capacity_;
};

}  // namespace

void Sweep::warm_up() const {
  Block& block = blocks.at(0);
  const Table& operands = block.begin(operation, program.group_size(operation.overloads), 1);
  operands.write(0, Lanes{}.data());
  block.submit(program);
  block.wait();
}

Tally Sweep::run(const std::vector<Stage>& stages, Part part) const {
  const std::vector<Task> tasks = tasks_of(stages, part);
  std::uint64_t points = 0;
  for (const Task& task : tasks) points += task.end - task.first;
  const std::size_t long_tasks = std::min<std::uint64_t>(tasks.size(), 2 * points / kTaskPoints);
  const std::size_t threads = std::min(context.threads + context.spare_threads(), most_threads);

  std::deque<Pipeline> pipelines;
  for (std::size_t k = 0; k < std::clamp<std::size_t>(long_tasks, 1, threads); ++k) {
    pipelines.emplace_back(*this, blocks.at(2 * k), blocks.at(2 * k + 1));
  }
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<Tally>> others;
  for (std::size_t k = 1; k < pipelines.size(); ++k) {
    others.push_back(std::async(std::launch::async, [&, k] { return pipelines[k].run(tasks, next); }));
  }
  Tally tally = pipelines[0].run(tasks, next);
  for (auto& other : others) tally.merge(other.get());
  return tally;
}

}  // namespace clproof::builtins
