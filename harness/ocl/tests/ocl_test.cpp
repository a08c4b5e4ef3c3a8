#include <gmock/gmock.h>

#include <cstdlib>
#include <limits>

#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/device.hpp"
#include "clproof/ocl/handle.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof::ocl {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<DeviceEntry> machine() {
  return {{0, 0, "pthread", "PoCL", CL_DEVICE_TYPE_CPU, true},
          {1, 0, "Xeon", "Intel", CL_DEVICE_TYPE_CPU, false},
          {1, 1, "Arc", "Intel", CL_DEVICE_TYPE_GPU, true},
          {2, 0, "H100", "NVIDIA CUDA", CL_DEVICE_TYPE_GPU, true}};
}

DeviceFilter filter_of(const std::vector<std::string>& words) {
  DeviceFilter filter;
  for (const auto& word : words) EXPECT_TRUE(filter.take_word(word)) << word;
  return filter;
}

std::string chosen(const DeviceFilter& filter) {
  return best_device(matching_devices(machine(), filter)).name;
}

TEST(Selection, PrefersAGpuOnAnyPlatform) {
  EXPECT_EQ(chosen({}), "Arc");
  EXPECT_EQ(chosen(filter_of({"CL_DEVICE_TYPE_GPU"})), "Arc");
  EXPECT_EQ(chosen(filter_of({"cpu"})), "pthread");
}

TEST(Selection, IdCountsTheDevicesThatPassTheOtherFilters) {
  EXPECT_EQ(chosen(filter_of({"gpu", "id1"})), "H100");
  EXPECT_EQ(chosen(filter_of({"pid1", "id0"})), "Xeon");
  EXPECT_EQ(chosen(filter_of({"pid1", "id0", "gpu"})), "Arc");
  EXPECT_EQ(chosen(filter_of({"pid1", "default"})), "Arc");
}

TEST(Selection, FindsTextInDeviceAndPlatformNames) {
  EXPECT_EQ(chosen({.text = "nvidia"}), "H100");
  EXPECT_EQ(chosen({.text = "XEO"}), "Xeon");
}

TEST(Selection, LeavesCaseNamesAlone) {
  DeviceFilter filter;
  for (const char* word : {"identity", "id", "pid-1", "id1x", "all.x", "id99999999999999999999"}) {
    EXPECT_FALSE(filter.take_word(word)) << word;
  }
}

TEST(Selection, RefusesContradictionsAndListsWhatExists) {
  EXPECT_THROW(filter_of({"cpu", "gpu"}), SelectionError);
  EXPECT_THAT(
      [] { chosen(filter_of({"accelerator"})); },
      ThrowsMessage<SelectionError>(AllOf(HasSubstr("'accelerator'"), HasSubstr("pid2 id0 * GPU  H100"))));
}

TEST(Selection, ArgumentsBeatVariables) {
  setenv("CL_DEVICE_TYPE", "gpu", 1);
  setenv("CL_PLATFORM_INDEX", "1", 1);
  DeviceFilter filter = filter_of({"cpu"});
  filter.take_environment();
  EXPECT_EQ(chosen(filter), "Xeon");
  setenv("CL_PLATFORM_INDEX", "first", 1);
  EXPECT_THAT([] { DeviceFilter().take_environment(); },
              ThrowsMessage<SelectionError>(HasSubstr("CL_PLATFORM_INDEX is 'first'")));
  unsetenv("CL_DEVICE_TYPE");
  unsetenv("CL_PLATFORM_INDEX");
}

TEST(Error, NamesTheCallTheCodeAndTheLog) {
  EXPECT_STREQ(Error("clBuildProgram", -11, "line 1: bad").what(),
               "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11)\nbuild log:\nline 1: bad");
  EXPECT_THAT([] { check(-9999, "clFinish"); }, ThrowsMessage<Error>(HasSubstr("(-9999)")));
}

TEST(Facts, ParsesVersionsAndMatchesWholeExtensionNames) {
  EXPECT_EQ(parse_version("OpenCL C 1.2 PoCL 3.1"), (Version{1, 2}));
  EXPECT_EQ(parse_version("OpenCL"), Version{});
  EXPECT_FALSE(DeviceFacts{.extensions = {"cl_khr_fp16_storage"}}.has_extension("cl_khr_fp16"));
}

struct Object {
  int references = 1;
};

cl_int CL_API_CALL count_up(Object* object) {
  ++object->references;
  return CL_SUCCESS;
}

cl_int CL_API_CALL count_down(Object* object) {
  --object->references;
  return CL_SUCCESS;
}

References<Object*> references_of(Object* /*object*/) {
  return {"count_up", count_up, count_down};
}

TEST(Handle, ReleasesEachReferenceOnce) {
  using Counted = Handle<Object*>;
  Object object;
  {
    Counted first = Counted::adopt(&object);
    Counted second = first;
    const Counted third = std::move(second);
    EXPECT_EQ(object.references, 2);
    first = third;
    EXPECT_EQ(object.references, 2);
  }
  EXPECT_EQ(object.references, 0);
}

TEST(CheckedSizes, ThrowInsteadOfWrapping) {
  constexpr std::size_t kMost = std::numeric_limits<std::size_t>::max();
  EXPECT_EQ(round_up(17, 8), 24);
  EXPECT_THROW(checked_add(kMost, 1), std::overflow_error);
  EXPECT_THROW(checked_mul(kMost / 2 + 1, 2), std::overflow_error);
  EXPECT_THROW(round_up(kMost, 8), std::overflow_error);
}

}  // namespace
}  // namespace clproof::ocl
