// The host plays the part of a faulty kernel, by writing to the rig's buffers.

#include "transform_checks/rig.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr Wording kByOffset{.imaginary_buffer = "imaginary {}", .locating = Locating::kByOffset};

class RigTest : public ::testing::Test {
 protected:
  // With the values 1, 2, 3 and so on.
  fft::Buffers load(const char* text, const Wording& wording = {}, bool has_pre = false) {
    DataLayout layout =
        std::visit([](const auto& kind) { return layout_of(kind); }, fft::parse_any_problem(text));
    layout.has_pre = has_pre;
    rig_.emplace(device_, layout, wording);
    input_.resize(layout.input.scalars());
    std::iota(input_.begin(), input_.end(), 1.0F);
    rig_->load(std::as_bytes(std::span(input_)));
    return rig_->buffers();
  }

  void add_one(cl_mem buffer, std::size_t index) const {
    cl_uint word = 0;
    ocl::read_buffer(device_.queue.get(), buffer, std::as_writable_bytes(std::span(&word, 1)), 4 * index);
    ++word;
    ocl::write_buffer(device_.queue.get(), buffer, std::as_bytes(std::span(&word, 1)), 4 * index);
  }

  std::vector<std::string> faults() {
    Findings findings;
    output_ = rig_->collect<float>(findings);
    return findings.faults;
  }

  ocl::OpenDevice device_{ocl::select_device({}).id};
  std::optional<Rig> rig_;
  std::vector<float> input_;
  std::vector<float> output_;
};

TEST_F(RigTest, UntouchedDataComesBackAndAnUnwrittenOutputIsPoison) {
  for (const char* text :
       {"c2c,4x3", "c2c,4x3,planar,in_strides=7x2,in_offset=1", "dct2,5,batch=2,in_distance=9"}) {
    load(text);
    EXPECT_THAT(faults(), IsEmpty()) << text;
    EXPECT_EQ(output_, input_) << text;
  }
  load("dct2,5,out_of_place");
  EXPECT_THAT(faults(), IsEmpty());
  EXPECT_TRUE(is_poison(std::as_bytes(std::span(output_))));
}

TEST_F(RigTest, FindsAWriteToAGap) {
  add_one(load("c2c,4,planar,in_strides=2").input_imag, 3);
  EXPECT_THAT(faults(),
              ElementsAre("a gap in the data's imaginary parts was overwritten: 1 byte changed, the "
                          "first at byte 12"));
  add_one(load("dct2,4,out_of_place,out_offset=1", kByOffset).output, 0);
  EXPECT_THAT(faults(), ElementsAre(StartsWith("a gap between the elements was overwritten")));
}

TEST_F(RigTest, FindsAWriteToTheInputOfAnOutOfPlaceTransform) {
  const char* text = "dct2,4,out_of_place,in_strides=2";
  add_one(load(text).input, 2);
  EXPECT_THAT(faults(), ElementsAre("the input was overwritten: 1 byte changed, the first at byte 4"));
  add_one(load(text).input, 1);
  EXPECT_THAT(faults(), ElementsAre(StartsWith("a gap in the input was overwritten")));
  add_one(load(text, kByOffset).input, 1);
  EXPECT_THAT(faults(), ElementsAre(StartsWith("the input was overwritten")));
}

TEST_F(RigTest, CountsTheCallsOfACallback) {
  const auto faults_after = [&](std::initializer_list<std::size_t> calls, const Wording& wording) {
    cl_mem counts = load("c2c,2,in_strides=2", wording, true).pre_data;
    for (const std::size_t address : calls) add_one(counts, address);
    return faults();
  };
  EXPECT_THAT(faults_after({0, 2}, {}), IsEmpty());
  EXPECT_THAT(faults_after({0}, {}),
              ElementsAre("the pre-callback was called 0 times for batch 0, element (1)"));
  EXPECT_THAT(faults_after({0, 1, 2}, {}), ElementsAre(StartsWith("a gap in the pre-callback's data")));
  EXPECT_THAT(faults_after({0, 1, 2, 2}, kByOffset),
              ElementsAre(HasSubstr("2 offsets, as in 2 calls for offset 2")));
  EXPECT_THAT(faults_after({0, 1, 2}, kByOffset), ElementsAre(HasSubstr("1 calls for offset 1")));
}

}  // namespace
}  // namespace clproof
