#include "transform_checks/case_plan.hpp"

#include <gmock/gmock.h>

#include "clproof/fft/transpose.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum fft::ErrorKind;

class CasePlan : public ::testing::Test {
 protected:
  bool is_skipped(fft::ErrorKind refusal, const Demands& demands) {
    try {
      plan_for_case(context_, demands, [&]() -> fft::Plan { throw fft::Error(refusal, "refused"); });
    } catch (const SkipCase&) {
      return true;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), HasSubstr("must do"));
    }
    return false;
  }

  fft::Plan portable_plan() const {
    return fft::make_plan(device_.context.get(), device_.id, fft::TransposeProblem{1, 1},
                          {.kernels = fft::Kernels::kPortable, .cache = nullptr});
  }

  ocl::OpenDevice device_{ocl::select_device({}).id};
  Settings settings_;
  WorkerCache cache_;
  CaseContext context_{device_, settings_, cache_, "some.case"};
};

TEST_F(CasePlan, ARefusalIsASkipOnlyIfTheDemandsExplainIt) {
  device_.facts.double_config = 0;
  EXPECT_TRUE(is_skipped(kTooLarge, {}));
  EXPECT_TRUE(is_skipped(kNeedsScratch, {.may_need_scratch = true}));
  EXPECT_TRUE(is_skipped(kUnsupported, {.arithmetic = fft::Precision::kDouble}));
  EXPECT_TRUE(is_skipped(kUnsupported, {.callback_local_bytes = device_.facts.local_memory_bytes}));
  EXPECT_FALSE(is_skipped(kUnsupported, {.callback_local_bytes = 64, .may_need_scratch = true}));
  EXPECT_FALSE(is_skipped(kNeedsScratch, {.arithmetic = fft::Precision::kDouble}));
  EXPECT_FALSE(is_skipped(kInvalidProblem, {}));
}

TEST_F(CasePlan, UnstatedMemoryAndASilentFallbackAreFaults) {
  context_.name += "_tuned";
  plan_for_case(context_, {}, [&] {
    ocl::create_buffer(device_.context.get(), 24);
    return portable_plan();
  });
  EXPECT_THAT(context_.findings.faults, ElementsAre(HasSubstr("allocated 24 bytes, and the plan states 0"),
                                                    HasSubstr("portable ones ran")));
}

TEST_F(CasePlan, ScratchThatIsStatedAndNotAllocatedIsAFault) {
  const fft::TransposeProblem problem{211, 307, 1, fft::Precision::kSingle, fft::Format::kInterleaved};
  const fft::Plan plan =
      plan_for_case(context_, {}, problem, {.kernels = fft::Kernels::kPortable, .cache = nullptr});
  ASSERT_GT(plan.scratch_bytes(), 0U);
  const ocl::Buffer data = ocl::create_buffer(device_.context.get(), 211 * 307 * 8);
  const auto execute = [&](const Transform& transform) {
    ocl::wait(transform.enqueue(device_.queue.get(), {data.get()}, {}));
  };
  const Transform transform = with_allocations_checked(plan);
  execute(transform);
  execute(transform);
  // The plan has its scratch by now, so to a new observer it allocates less than it states.
  EXPECT_THAT([&] { execute(with_allocations_checked(plan)); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("allocated 0 bytes")));
}

}  // namespace
}  // namespace clproof
