// Buffers that overlap, and buffers whose flags forbid what the kernels do.

#include "tests/api_fixture.hpp"
#include "tests/refusal.hpp"
#include "transform_checks/allocations.hpp"

namespace clproof::fft {
namespace {

TEST_F(Api, BuffersThatShareMemoryAreRefused) {
  const std::size_t half = device_.facts.base_alignment_bytes;
  const std::size_t length = 2 * half / sizeof(Values::value_type);
  const Plan plan = plan_of({.lengths = {length}, .placement = Placement::kOutOfPlace});
  const auto expect_refusal = [&](const ocl::Buffer& input, const ocl::Buffer& output) {
    const Buffers buffers{.input = input.get(), .output = output.get()};
    EXPECT_THAT([&] { ocl::wait(plan.enqueue(device_.queue.get(), buffers)); },
                IsRefused(ErrorKind::kInvalidBuffer, "'output' overlaps 'input'"));
  };
  const ocl::Buffer parent = impulse(2 * length, 1);
  const auto part = [&](std::size_t start) { return ocl::create_sub_buffer(parent.get(), start, 2 * half); };
  expect_refusal(part(0), part(half));
  expect_refusal(part(half), parent);
  Values host(2 * length);
  const auto on_host = [&](std::size_t start) {
    return ocl::Buffer::create("clCreateBuffer", clCreateBuffer, device_.context.get(),
                               cl_mem_flags{CL_MEM_USE_HOST_PTR}, 2 * half, &host.at(start));
  };
  expect_refusal(on_host(0), on_host(length / 2));

  const std::array neighbours{part(0), part(2 * half)};
  ocl::wait(plan.enqueue(device_.queue.get(), {.input = neighbours[0].get(), .output = neighbours[1].get()}));
  expect_spectrum_of_impulse(neighbours[1], 1);
}

TEST_F(Api, ScratchThatOverlapsTheDataIsRefused) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const ocl::Buffer parent = impulse(2 * kNeedsScratch, 1);
  const ocl::Buffer scratch =
      ocl::create_sub_buffer(parent.get(), device_.facts.base_alignment_bytes, plan.scratch_bytes());
  const Buffers buffers{.input = parent.get(), .scratch = scratch.get()};
  EXPECT_THAT([&] { ocl::wait(plan.enqueue(device_.queue.get(), buffers)); },
              IsRefused(ErrorKind::kInvalidBuffer, "'scratch' overlaps 'input'"));
}

TEST_F(Api, OverlappingRunsShareOneCopyOfWhatTheyRead) {
  const Plan plan = make_plan(device_.context.get(), device_.id, parse_problem("2,out_of_place,scale=0.5"),
                              {.cache = nullptr, .allow_overlap = true});
  const ocl::Buffer data = impulse(4096, 0);
  const std::size_t before = bytes_allocated();
  Gate gate(device_);
  for (int run = 0; run < 20; ++run)
    plan.submit(device_.queue.get(), {.input = data.get(), .output = data.get()}, gate.list());
  EXPECT_EQ(bytes_allocated() - before, 2 * sizeof(Values::value_type));
  gate.open();
  // Two runs halve the data.
  EXPECT_EQ(contents(data)[0].real(), 1.0F / 1024);
}

// Most drivers let a kernel ignore the flags, so the allocations show whether the plan did.
class BufferFlags : public Api {
 protected:
  std::size_t bytes_taken_by(const Plan& plan, const Buffers& buffers) const {
    const std::size_t before = bytes_allocated();
    ocl::wait(plan.enqueue(device_.queue.get(), buffers));
    return bytes_allocated() - before - plan.scratch_bytes();
  }
};

TEST_F(BufferFlags, KernelsNeverReadAWriteOnlyOutput) {
  const ocl::Buffer input = impulse(kNeedsScratch, 3, CL_MEM_READ_ONLY);
  const ocl::Buffer output = impulse(kNeedsScratch, 0, CL_MEM_WRITE_ONLY);
  const Buffers buffers{.input = input.get(), .output = output.get()};
  EXPECT_EQ(bytes_taken_by(plan_of(parse_problem("8,out_of_place")), buffers), 0);

  const Problem two_passes{.lengths = {kNeedsScratch}, .placement = Placement::kOutOfPlace};
  EXPECT_EQ(bytes_taken_by(plan_of(two_passes), buffers), ocl::buffer_bytes(output.get()));
  expect_spectrum_of_impulse(output, 3);
  EXPECT_THAT([&] { bytes_taken_by(plan_without_scratch(two_passes), buffers); },
              IsRefused(ErrorKind::kInvalidBuffer, "'output' is write-only"));
}

TEST_F(BufferFlags, KernelsNeverWriteAReadOnlyBufferAndItsGapsSurvive) {
  const Plan plan = plan_of(parse_problem("2,in_strides=2,in_offset=1"));
  const ocl::Buffer data = ocl::create_constant_buffer(
      device_.context.get(), std::as_bytes(std::span<const Values::value_type>(Values{7, 1, 8, 2, 9})));
  EXPECT_GT(bytes_taken_by(plan, {.input = data.get()}), 0);
  EXPECT_EQ(contents(data), (Values{7, 3, 8, -1, 9}));
}

}  // namespace
}  // namespace clproof::fft
