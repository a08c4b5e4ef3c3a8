// How executions share the memory that a plan provides.

#include <deque>
#include <future>

#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/executable.hpp"
#include "tests/api_fixture.hpp"
#include "transform_checks/allocations.hpp"

namespace clproof::fft {
namespace {

class Scratch : public Api {
 protected:
  std::shared_ptr<Executable> make_executable() const {
    const Recipe recipe =
        make_recipe(Problem{.lengths = {kNeedsScratch}}, read_target(device_.id, {.cache = nullptr}));
    const ocl::Program program = ocl::build_program(device_.context.get(), device_.id, recipe.source());
    std::vector<ocl::Kernel> kernels(recipe.steps().size());
    for (std::size_t i = 0; i < kernels.size(); ++i)
      kernels[i] = ocl::create_kernel(program, recipe.kernel_name(i));
    return std::make_shared<Executable>(device_.context.get(), device_.id, recipe, kernels, KernelOrigin{},
                                        Options{.cache = nullptr});
  }

  std::vector<ocl::Buffer> impulses(std::size_t count) const {
    std::vector<ocl::Buffer> buffers(count);
    for (std::size_t i = 0; i < count; ++i) buffers[i] = impulse(kNeedsScratch, i);
    return buffers;
  }
};

class OutOfOrderScratch : public Scratch {
 protected:
  void SetUp() override {
    constexpr cl_command_queue_properties kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if ((ocl::device_info<cl_ulong>(device_.id, CL_DEVICE_QUEUE_PROPERTIES) & kOutOfOrder) == 0)
      GTEST_SKIP() << "the device has no out-of-order queues";
    queue_ = ocl::create_queue(device_.context.get(), device_.id, kOutOfOrder);
  }

  ocl::Queue queue_;
};

TEST_F(Scratch, AnExecutionThatIsHeldBackSharesNoneWithALaterOneAndOutlivesItsPlan) {
  const ocl::Queue other_queue = ocl::create_queue(device_.context.get(), device_.id);
  const ocl::Buffer held = impulse(kNeedsScratch, 3);
  const ocl::Buffer later = impulse(kNeedsScratch, 5);
  ocl::Event held_done;
  Gate gate(device_);
  {
    const Plan plan = plan_of({.lengths = {kNeedsScratch}});
    ASSERT_GT(plan.scratch_bytes(), 0);
    held_done = plan.enqueue(other_queue.get(), {.input = held.get()}, gate.list());
    ocl::wait(plan.enqueue(device_.queue.get(), {.input = later.get()}));
    expect_spectrum_of_impulse(later, 5);
  }
  gate.open();
  ocl::wait(held_done);
  expect_spectrum_of_impulse(held, 3);
}

TEST_F(Scratch, ExecutionsThatWaitForEachOtherShareOneBuffer) {
  const auto executable = make_executable();
  const Plan plan(executable);
  const std::array queues{device_.queue, ocl::create_queue(device_.context.get(), device_.id)};
  const std::vector<ocl::Buffer> data = impulses(2);
  Gate gate(device_);
  ocl::Event last = gate.event();
  for (std::size_t execution = 0; execution < 4; ++execution)
    last = plan.enqueue(queues.at(execution % 2).get(), {.input = data[0].get()}, std::array{last.get()});
  EXPECT_EQ(executable->scratch_buffers(), 1);
  const ocl::Event unordered = plan.enqueue(queues[0].get(), {.input = data[1].get()});
  EXPECT_EQ(executable->scratch_buffers(), 2);
  gate.open();
  ocl::wait(last);
  ocl::wait(unordered);
}

TEST_F(Scratch, ExecutionsWithoutEventsShareOneBufferOnlyWithinTheirQueue) {
  const auto executable = make_executable();
  const Plan plan(executable);
  const ocl::Queue other_queue = ocl::create_queue(device_.context.get(), device_.id);
  const std::vector<ocl::Buffer> data = impulses(4);
  Gate gate(device_);
  plan.submit(other_queue.get(), {.input = data[0].get()}, gate.list());
  plan.submit(other_queue.get(), {.input = data[1].get()});
  EXPECT_EQ(executable->scratch_buffers(), 1);
  plan.submit(device_.queue.get(), {.input = data[2].get()});
  EXPECT_EQ(executable->scratch_buffers(), 2);
  gate.open();
  ocl::finish(other_queue.get());
  plan.submit(device_.queue.get(), {.input = data[3].get()});
  EXPECT_EQ(executable->scratch_buffers(), 1);
  for (std::size_t i = 0; i < data.size(); ++i) expect_spectrum_of_impulse(data[i], i);
}

TEST_F(OutOfOrderScratch, ExecutionsBehindOneEventTakeTurnsWithOneBuffer) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const std::vector<ocl::Buffer> data = impulses(12);
  Gate gate(device_);
  const std::size_t before = bytes_allocated();
  for (const ocl::Buffer& buffer : data) plan.submit(queue_.get(), {.input = buffer.get()}, gate.list());
  EXPECT_EQ(bytes_allocated() - before, plan.scratch_bytes());
  gate.open();
  ocl::finish(queue_.get());
  for (std::size_t i = 0; i < data.size(); ++i) expect_spectrum_of_impulse(data[i], i);
}

TEST_F(OutOfOrderScratch, ExecutionsThatWaitForNothingTakeTurnsWithOneBuffer) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const std::vector<ocl::Buffer> data = impulses(12);
  Gate gate(device_);
  ocl::check(clEnqueueBarrierWithWaitList(queue_.get(), 1, gate.list().data(), nullptr), "the barrier");
  const std::size_t before = bytes_allocated();
  for (const ocl::Buffer& buffer : data) plan.submit(queue_.get(), {.input = buffer.get()});
  EXPECT_EQ(bytes_allocated() - before, plan.scratch_bytes());
  gate.open();
  ocl::finish(queue_.get());
  for (std::size_t i = 0; i < data.size(); ++i) expect_spectrum_of_impulse(data[i], i);
}

TEST_F(OutOfOrderScratch, ChainsOfExecutionsTakeTurnsWithOneBuffer) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const std::vector<ocl::Buffer> data = impulses(6);
  Gate gate(device_);
  std::vector<ocl::Event> ends(data.size(), gate.event());
  const std::size_t before = bytes_allocated();
  for (std::size_t execution = 0; execution < 3 * data.size(); ++execution) {
    const std::size_t chain = execution % data.size();
    ends[chain] = plan.enqueue(queue_.get(), {.input = data[chain].get()}, std::array{ends[chain].get()});
  }
  EXPECT_EQ(bytes_allocated() - before, plan.scratch_bytes());
  gate.open();
  ocl::finish(queue_.get());
}

// An out-of-order queue may keep to the order all the same, as NVIDIA's does.
bool lets_commands_overtake(const ocl::OpenDevice& device, cl_command_queue queue) {
  const ocl::Kernel kernel = ocl::create_kernel(
      ocl::build_program(device.context.get(), device.id, "kernel void idle() {}"), "idle");
  Gate gate(device);
  ocl::launch(queue, kernel, {{1}}, gate.list());
  const ocl::Event later = ocl::launch(queue, kernel, {{1}});
  ocl::check(clFlush(queue), "clFlush");
  const auto ended = std::async(std::launch::async, [&] { ocl::wait(later); });
  const bool has_overtaken = ended.wait_for(std::chrono::seconds(10)) == std::future_status::ready;
  gate.open();
  return has_overtaken;
}

TEST_F(OutOfOrderScratch, ExecutionsBehindTheirOwnEventsEndInAnyOrderAndLeaveFewBuffers) {
  if (!lets_commands_overtake(device_, queue_.get())) GTEST_SKIP() << "the queue keeps to the order";
  const auto executable = make_executable();
  const Plan plan(executable);
  const std::vector<ocl::Buffer> data = impulses(12);
  std::deque<Gate> gates;
  std::vector<ocl::Event> ends(data.size());
  for (std::size_t i = 0; i < data.size(); ++i)
    ends[i] = plan.enqueue(queue_.get(), {.input = data[i].get()}, gates.emplace_back(device_).list());
  for (std::size_t i = data.size(); i-- > 0;) {
    gates[i].open();
    ocl::wait(ends[i]);
    expect_spectrum_of_impulse(data[i], i);
  }
  EXPECT_LE(executable->scratch_buffers(), 4);
}

}  // namespace
}  // namespace clproof::fft
