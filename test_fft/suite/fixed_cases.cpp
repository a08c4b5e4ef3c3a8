#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "suite/groups.hpp"
#include "suite/trial.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kEveryLengthInStandard = 64;
constexpr std::size_t kEveryLengthInFull = 4096;
constexpr std::array kLengthKinds{"c2c,f32", "c2c,f64", "r2c,f32", "c2r,f64"};

struct Row {
  const char* text;
  Tiers tiers = kStandard;
};

// These use the device's own schedule.
constexpr auto kLengths = std::to_array<Row>({
    {"c2c,f32,2", kPortableQuick},
    {"c2c,f32,16", kPortableQuick},
    {"c2c,f32,143", kPortableQuick},
    {"c2c,f32,1000", kBothQuick},
    {"c2c,f32,4096", kBothQuick},
    {"c2c,f64,7", kPortableQuick},
    {"c2c,f64,256", kBothQuick},
    {"c2c,f64,1009", kPortableQuick},
    {"r2c,f32,1024", kBothQuick},
    {"c2r,f64,75", kPortableQuick},
    {"c2c,f32,262144", kBothQuick},
});

constexpr std::array<std::size_t, 30> kStandardLengths{
    127,   128,   243,   256,   257,   512,    625,     1000,    1009,    1024,
    1331,  2048,  2187,  2197,  2401,  3125,   4093,    4096,    8192,    15000,
    16384, 30030, 32768, 65536, 65537, 177147, 1000000, 1000003, 1048576, 4194304};

// Kernels whose work-items share local memory, on any device. They test the barriers on a CPU.
constexpr auto kGpuSchedule = std::to_array<Row>({
    {"c2c,f32,512,batch=19", kPortableQuick},
    {"c2c,f64,360,batch=7,backward", kPortableQuick},
    {"r2c,f32,48x20,batch=3", kPortableQuick},
    {"c2c,f32,127,batch=9"},
    {"c2c,f64,4096,batch=3"},
    {"c2r,f32,1000,batch=5"},
    // For the solvers nested, box and real_split.
    {"c2c,f32,1965,batch=300"},
    {"c2r,f32,21x37,batch=400"},
    {"r2c,f64,9x5x7,batch=300"},
    {"c2r,f32,1594323"},
    // For lines that go through 32 to 64 KiB of local memory in parts.
    {"c2c,f32,6000,batch=300"},
    {"c2c,f32,10240,batch=300,backward"},
});

constexpr auto kMultidimensional = std::to_array<Row>({
    {"c2c,f32,64x64,batch=5", kBothQuick},
    {"c2c,f32,512x512,batch=9"},
    {"c2c,f64,512x512,batch=5,backward"},
    {"c2c,f32,1920x1080"},
    {"c2c,f32,4096x4096"},
    {"c2c,f32,1009x127,batch=2"},
    {"c2c,f32,3x100000"},
    {"c2c,f32,64x64x64,batch=7"},
    {"c2c,f32,100x100x100,batch=2,backward"},
    {"c2c,f32,256x256x256"},
    {"c2c,f64,17x19x23,batch=3"},
    {"r2c,f32,192x108,batch=33"},
    {"c2r,f32,192x108,batch=33"},
    {"r2c,f32,2048x2048,batch=2"},
    {"c2r,f64,125x128x27,out_of_place"},
    {"c2c,f32,2048x1024,transposed"},
    // For the solver sheets.
    {"c2c,f32,1000x6000,out_of_place,backward"},
    {"r2c,f32,250x240x200"},
    {"c2r,f32,250x240x200"},
});

constexpr auto kNoScratch = std::to_array<Row>({
    {"c2c,f32,177147,batch=2", kPortableQuick},
    {"c2c,f64,78125,batch=3,planar,backward"},
    {"c2c,f32,1048576,batch=2,pre"},
    {"c2c,f32,2097152,backward,post"},
    {"c2c,f64,1081080"},
    {"c2c,f64,720720,scale=0.25"},
    {"c2c,f32,1594323,planar,pre_local,post_local"},
    {"c2c,f32,4826809"},
    {"c2c,f32,5x262144"},
    {"c2c,f32,262144x6"},
    {"c2c,f64,96x100x70"},
});

// 48 MiB or more, from where tuned plans may fuse two passes into one kernel.
constexpr auto kLargeBatches = std::to_array<Row>({
    {"c2c,f32,65536,batch=101"},
    {"c2c,f64,65536,batch=51,backward,out_of_place"},
    {"c2c,f32,177147,batch=37,planar,pre,post"},
    {"c2c,f32,65537,batch=97"},
    {"c2c,f32,512x512,batch=25"},
    {"c2c,f32,100x100x100,batch=7,backward"},
    {"r2c,f32,256x256,batch=201"},
    {"c2r,f32,256x256,batch=201,out_of_place"},
    {"r2c,f32,1048576,batch=13"},
    {"r2c,f32,177147,batch=101"},
    {"c2r,f32,65537,batch=201"},
});

struct Shape {
  const char* name;
  Row row;
};

// Kinds of problem that other libraries have got wrong.
constexpr auto kShapes = std::to_array<Shape>({
    {"padded_bluestein_to_real", {"c2r,f32,510,batch=512", kPortableQuick}},
    {"padded_bluestein_to_real_2d", {"c2r,f64,510x512"}},
    {"padded_bluestein_from_real", {"r2c,f32,1006,batch=511"}},
    {"columns_of_4096", {"c2c,f64,4096,batch=1024,in_strides=1028,in_distance=1", kPortableQuick}},
    {"interleaved_batch_4x4", {"c2c,f32,4x4,batch=4,backward,in_strides=4x16,in_distance=1", kPortableQuick}},
    {"length_1", {"c2c,f32,1,batch=300,scale=3", kPortableQuick}},
    {"outer_lengths_1", {"c2c,f32,1x24x1,batch=3,out_of_place", kPortableQuick}},
    {"middle_length_1", {"c2r,f64,8x1x6,batch=2"}},
    {"real_length_1", {"r2c,f32,1x12,batch=3", kPortableQuick}},
    {"to_real_length_1", {"c2r,f32,1,batch=5,out_of_place"}},
    {"real_4096", {"r2c,f32,4096,batch=3,gpu_schedule", kPortableQuick}},
    {"many_tiny", {"c2c,f32,2,batch=1000003"}},
});

// An odd batch of 4096 points or more leaves the last work-group or vector partly filled.
std::string with_batch(const std::string& text, std::size_t length) {
  const std::size_t batch = length > 1000000 ? 1 : std::max<std::size_t>(3, (4096 / length + 1) | 1);
  return fmt::format("{},batch={}{}", text, batch, text.starts_with("c2c,f64") ? ",backward" : "");
}

void add_lengths(Registry& registry) {
  std::set<std::string> added;
  const auto add = [&](const std::string& text, Tiers tiers) {
    if (!added.insert(text).second) return;
    const std::size_t length = std::stoul(text.substr(text.rfind(',') + 1));
    add_trial(registry, "length." + variant_name(text), with_batch(text, length), tiers);
  };
  const auto add_kinds = [&](std::size_t length, Tiers tiers) {
    for (const char* kind : kLengthKinds) add(fmt::format("{},{}", kind, length), tiers);
  };
  for (const Row& row : kLengths) add(row.text, row.tiers);
  for (const std::size_t length : kStandardLengths) add_kinds(length, kStandard);
  for (std::size_t length = 1; length <= kEveryLengthInFull; ++length) {
    add_kinds(length, length <= kEveryLengthInStandard ? kStandard : kFull);
  }
}

void add_rows(Registry& registry, const std::string& group, std::span<const Row> rows,
              const std::string& words) {
  for (const Row& row : rows)
    add_trial(registry, group + "." + variant_name(row.text), row.text + words, row.tiers);
}

}  // namespace

void add_fixed_cases(Registry& registry) {
  add_lengths(registry);
  add_rows(registry, "gpu_schedule", kGpuSchedule, ",gpu_schedule");
  add_rows(registry, "multidimensional", kMultidimensional, "");
  add_rows(registry, "large_batch", kLargeBatches, "");
  add_rows(registry, "no_scratch", kNoScratch, ",no_scratch");
  for (const Shape& shape : kShapes)
    add_trial(registry, fmt::format("shape.{}", shape.name), shape.row.text, shape.row.tiers);
}

}  // namespace clproof::fft_checks
