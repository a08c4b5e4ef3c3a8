#include <gmock/gmock.h>

#include <limits>

#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/device.hpp"
#include "clproof/ocl/handle.hpp"

namespace clproof::ocl {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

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
