#include "clproof/ocl/selection.hpp"

#include <gmock/gmock.h>

#include "os/environment.hpp"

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
  os::set_variable("CL_DEVICE_TYPE", "gpu");
  os::set_variable("CL_PLATFORM_INDEX", "1");
  DeviceFilter filter = filter_of({"cpu"});
  filter.take_environment();
  EXPECT_EQ(chosen(filter), "Xeon");
  os::set_variable("CL_PLATFORM_INDEX", "first");
  EXPECT_THAT([] { DeviceFilter().take_environment(); },
              ThrowsMessage<SelectionError>(HasSubstr("CL_PLATFORM_INDEX is 'first'")));
  os::unset_variable("CL_DEVICE_TYPE");
  os::unset_variable("CL_PLATFORM_INDEX");
}

}  // namespace
}  // namespace clproof::ocl
