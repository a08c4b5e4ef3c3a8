// With little memory to spare, small matrices take the routes of large ones. That makes them quick enough for
// a simulator, which also looks for races and stray accesses.

#include <gmock/gmock.h>

#include <cstdint>
#include <numeric>
#include <random>
#include <set>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/selection.hpp"
#include "planner/search.hpp"
#include "runtime/build_plan.hpp"

namespace clproof::fft {
namespace {

struct Trial {
  std::size_t rows;
  std::size_t columns;
  std::size_t batch;
  std::size_t spare_bytes;
  Target target{.local_bytes = 1024};
  std::size_t segment = 1;
  std::uint64_t seed = 0;  // 0: the model decides
};

// Adding 1 to a value shows that a stage was called for it, and just once.
Complex plus_one(Kernel& /*kernel*/, const Point& /*point*/, const Complex& value) {
  return {value.re + 1, 0};
}

class TransposePasses : public ::testing::Test {
 protected:
  void check(const Trial& trial) {
    const std::size_t size = trial.rows * trial.columns * trial.segment;
    const Place place{Role::kInput, Format::kReal};
    const Storage storage = storage_at(place, packed_lines(size, trial.batch));
    const transposes::Matrices matrices{trial.rows, trial.columns, trial.batch, Scalar::kUint,
                                        Element::kReal};
    const Plan plan = build_plan(device_.context.get(), device_.id, {.cache = nullptr}, [&](const Target&) {
      Recipe recipe(std::to_string(trial.rows) + " x " + std::to_string(trial.columns));
      recipe.require_buffer(place, size * trial.batch * sizeof(std::uint32_t));
      CostModel model;
      Chance chance(trial.seed);
      Search search(trial.target, trial.seed == 0 ? static_cast<Evaluator&>(model) : chance);
      const bool has_stages = trial.segment == 1;
      const auto solved = search.solve(
          TransposeTask{matrices, Placement::kInPlace, trial.spare_bytes, has_stages, trial.segment});
      Ends ends{.workspace = storage};
      if (has_stages) ends = {{then(storage.load, plus_one)}, {before(plus_one, storage.store)}, storage};
      Builder builder(recipe, trial.target);
      solved->solution.build(builder, ends);
      recipe.set_decision(to_text(solved->decision));
      return recipe;
    });
    for (const StepInfo& step : plan.steps()) {
      const bool in_scratch = step.description.ends_with("scratch");
      kernels_.insert(step.kernel.substr(0, step.kernel.rfind("_step")) + (in_scratch ? " in scratch" : ""));
    }

    std::vector<std::uint32_t> data(size * trial.batch);
    std::iota(data.begin(), data.end(), 0);
    std::vector<std::uint32_t> expected(data.size());
    for (const std::uint32_t i : data) {
      const std::size_t entry = i % size / trial.segment;
      const std::size_t moved = entry % trial.columns * trial.rows + entry / trial.columns;
      expected[i / size * size + moved * trial.segment + i % trial.segment] = i + (trial.segment > 1 ? 0 : 2);
    }
    const ocl::Buffer buffer = ocl::create_buffer(device_.context.get(), data.size() * sizeof data[0]);
    ocl::write_buffer(device_.queue.get(), buffer.get(), std::as_bytes(std::span(data)));
    plan.enqueue(device_.queue.get(), {buffer.get()});
    ocl::read_buffer(device_.queue.get(), buffer.get(), std::as_writable_bytes(std::span(data)));
    description_ = plan.describe();
    EXPECT_TRUE(data == expected) << description_;
  }

  ocl::OpenDevice device_{ocl::select_device({}).id};
  std::set<std::string> kernels_;
  std::string description_;  // of the last plan
};

TEST_F(TransposePasses, EachKindOfKernelIsRightOnBothSchedules) {
  for (const Schedule schedule : {Schedule::kGpu, Schedule::kCpu}) {
    kernels_.clear();
    for (Trial trial :
         std::vector<Trial>{{37, 37, 2, 0},
                            {48, 48, 1, 0},
                            {5, 7, 30, 0},
                            {1, 50, 2, 0},
                            {17, 41, 2, 1 << 20},
                            {48, 80, 2, 2000},
                            {17, 1700, 1, 20000},
                            {3, 1280, 2, 4000},
                            {1280, 3, 2, 4000},
                            {1283, 3, 2, 4000},
                            {5, 1283, 2, 4000},
                            {401, 19, 2, 10000},
                            {19, 401, 2, 10000},
                            {402, 21, 1, 8000},
                            {21, 402, 1, 8000},
                            {19, 23, 2, 0},
                            {260, 6, 1, 0},
                            {6, 260, 1, 1100},
                            {251, 253, 1, 1300},
                            {.rows = 5, .columns = 7, .batch = 2, .spare_bytes = 1000, .segment = 17},
                            {.rows = 9, .columns = 14, .batch = 2, .spare_bytes = 1000, .segment = 3}}) {
      trial.target.schedule = schedule;
      check(trial);
    }
    EXPECT_THAT(kernels_, ::testing::IsSupersetOf(
                              {"transpose_squares", "transpose_tiles", "transpose_copy", "shuffle_rows",
                               "shuffle_columns", "shuffle_rows in scratch", "shuffle_columns in scratch",
                               "skew_save", "slabs_save", "skew_columns", "chunks_save", "chunks_move"}));
  }
}

TEST_F(TransposePasses, SlabsWithLinesLeftOverAreRightBothWays) {
  for (const Trial& trial : {Trial{1281, 5, 2, 4000}, Trial{5, 1281, 2, 4000}}) {
    check(trial);
    EXPECT_THAT(description_, ::testing::HasSubstr("what the slabs leave over"));
  }
}

// Too large for the simulator.
class WideTiles : public TransposePasses {};

TEST_F(WideTiles, AreRightWhereRowsStartWithinCacheLines) {
  if (device_.facts.max_work_group_size < 1024 || device_.facts.local_memory_bytes < (160U << 10)) {
    GTEST_SKIP() << "the device does not report room for them";
  }
  check({1101, 1101, 1, 0, {.max_group_size = 1024, .local_bytes = 160U << 10}});
  EXPECT_THAT(description_, ::testing::HasSubstr("tiles of 128 x 128"));
}

TEST_F(TransposePasses, SeededShapesAreRightOnAnyTarget) {
  std::mt19937 random(1);
  const auto up_to = [&](std::size_t most) { return 1 + random() % most; };
  for (int i = 0; i < 60; ++i) {
    const std::size_t factor = i % 2 == 0 ? 1 : up_to(20);
    Trial trial{factor * up_to(60 / factor), 0, up_to(2), up_to(12000)};
    trial.columns = factor * up_to(6000 / trial.rows / factor);
    if (up_to(2) == 1) std::swap(trial.rows, trial.columns);
    trial.target = {.schedule = up_to(4) == 1 ? Schedule::kCpu : Schedule::kGpu,
                    .compute_units = up_to(8),
                    .max_group_size = up_to(64),
                    .local_bytes = 1023 + up_to(1500)};
    trial.seed = i % 3 == 0 ? 0 : i;
    check(trial);
  }
}

}  // namespace
}  // namespace clproof::fft
