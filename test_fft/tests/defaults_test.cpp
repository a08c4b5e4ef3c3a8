#include <gtest/gtest.h>

#include "checks/given_fft.hpp"
#include "checks/subject.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof::fft_checks {
namespace {

// Checks `text` against a library that resolves its defaults to the explicit layout of `resolved_as`.
bool fails(const char* text, const char* resolved_as) {
  const ocl::OpenDevice device(ocl::select_device({}).id);
  Subject<float> subject(device, given_fft(text), [&](const fft::Buffers&) {
    return transform_of(fft::make_plan(device.context.get(), device.id, given_fft(resolved_as),
                                       {.kernels = fft::Kernels::kPortable, .cache = nullptr}));
  });
  Random random(1, "defaults");
  Findings findings;
  subject.check(Signal::kRandom, random, findings, 1);
  return findings.failed();
}

TEST(FftDefaults, ALibraryThatDoesNotPadRealRowsFails) {
  EXPECT_FALSE(fails("r2c,4,batch=1024", "r2c,4,batch=1024,in_distance=6,out_distance=3"));
  EXPECT_TRUE(fails("r2c,4,batch=1024", "r2c,4,batch=1024,in_distance=4,out_distance=3"));
}

TEST(FftDefaults, ALibraryWhoseOutputDoesNotFollowTheInputFails) {
  EXPECT_TRUE(fails("4,batch=1024,in_strides=2", "4,batch=1024,in_strides=2,out_strides=1"));
}

}  // namespace
}  // namespace clproof::fft_checks
