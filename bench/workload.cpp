#include "workload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "cases/random.hpp"
#include "cli/program.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/strings.hpp"
#include "transform_checks/given_problem.hpp"

namespace clproof::bench {
namespace {

// Each of the sizes, after `start`, is one problem.
struct SetRow {
  const char* set;
  const char* start;
  const char* sizes;
};

constexpr auto kSetRows = std::to_array<SetRow>({
    {"standard", "c2c,f32,", "16 64 256 1024 4096 8192 16384 65536 1048576 16777216"},
    {"standard", "c2c,f32,", "1000 2187 3125 2401 15000 1000000"},
    {"standard", "c2c,f32,", "17 127 1009 4093 65537 1000003"},
    {"standard", "c2c,f32,", "512x512 4096x4096 1920x1080 64x64x64 256x256x256 100x100x100"},
    {"standard", "c2c,f64,", "256 1024 4096 65536 1048576 1000 1009 512x512"},
    {"standard", "r2c,f32,", "1024 1048576 192x108 2048x2048 256x256x256"},
    {"cpu", "c2c,f32,", "128 720 2048 131072 256x256 48x48x48"},
    {"small", "c2c,f32,", "512,batch=100 1024,batch=1 64x64,batch=1"},
    {"small", "c2c,f64,", "512x512,batch=1"},
    {"single", "c2c,f32,batch=1,", "4096 8192 16384 32768 65536 131072 262144 1048576 100000 10007 100003"},
    {"single", "c2c,f32,batch=1,", "256x256 512x512 1024x1024 640x480"},
    {"single", "r2c,f32,batch=1,", "16384 65536 1048576 256x256 1000x1000"},
    {"amounts", "c2c,f32,1024,batch=", "1 16 256 1024 4096 16384 65536"},
    {"amounts", "c2c,f32,65536,batch=", "1 4 16 64 256 1024"},
    {"amounts", "c2c,f32,10007,batch=", "1 6 26 104 419 1676 6705"},
    {"amounts", "r2c,f32,512x512,batch=", "1 2 8 32 128 510"},
    {"convolution", "convolve_complex,f32,shape=", "1024 4096 16384 512x512 128x128x128"},
    {"half", "c2c,f32,in_type=f16,out_type=f16,shape=", "1024 2048 4096 8192 16384 32768 65536"},
    {"strided", "c2c,f32,batch=16384,", "1024,in_strides=16384,in_distance=1 1000,in_strides=2"},
    {"strided", "c2c,f32,batch=64,", "500x500,in_strides=1x512,backward"},
    {"strided", "r2c,f32,batch=128,", "500x500,in_strides=1x512,out_strides=1x256,out_of_place"},
    {"huge", "c2c,f32,", "14348907 100000000"},
    {"transposes", "transpose,f32,", "11585x11585 8192x8192 8192x16384 6561x19683 5000x25000 3600x36000"},
    {"transposes", "transpose,f32,", "10007x13001 2003x67003 31x4329607"},
    {"transposes", "transpose_complex,f32,", "8191x8191 8192x8192 4096x8192 2187x6561 3125x15625 2500x25000"},
    {"transposes", "transpose_complex,f32,", "8191x8209 2003x33503 9586981x7"},
    {"transposes", "transpose_complex,f64,", "5793x5793 4096x4096 4096x8192 3333x9999 2500x12500 1800x18000"},
    {"transposes", "transpose_complex,f64,", "5003x6007 1009x33247 31x1082401"},
    {"dct", "block_dct,f32,", "8192x8192,batch=1 8192x8192,batch=1,backward"},
    {"dct", "dct2,f32,", "1024 1000 512x512 64x64x64"},
    {"dct", "dct3,f32,", "1024 1000 512x512 64x64x64"},
    {"dct", "dct4,f32,", "1024 1000 512x512 64x64x64"},
});

// About log-uniform from 2^least up to 2^most.
std::size_t draw_length(std::size_t least, std::size_t most, Random& random) {
  const std::size_t base = std::size_t{1} << random.between(least, most - 1);
  return base + random.below(base);
}

// The words for a placement, and for a batch that is about log-uniform.
std::string draw_amount(const std::string& problem, std::size_t most_bytes, Random& random) {
  const std::size_t most = std::max<std::size_t>(1, most_bytes / make_workload(problem, 1).input_bytes);
  const std::size_t batch = std::min(most, draw_length(0, std::bit_width(most), random));
  return fmt::format(",batch={}{}", batch, random.below(2) == 0 ? "" : ",out_of_place");
}

}  // namespace

Workload make_workload(const std::string& text, std::size_t fill_bytes) {
  const GivenProblem given = parse_given_problem(text);
  if (given.pre != CallbackUse::kNone || given.post != CallbackUse::kNone)
    throw cli::UsageError("callbacks are not timed here; fft_client -p times those of an FFT");
  const auto fill = text.find("batch=") == std::string::npos ? std::optional(fill_bytes) : std::nullopt;
  Workload workload =
      std::visit([&](const auto& problem) { return workload_of(problem, fill); }, given.problem);
  workload.name = text;
  return workload;
}

std::size_t sample_batch(std::size_t batch, std::size_t item_points) {
  constexpr std::size_t kSamplePoints = std::size_t{1} << 16;
  return std::min(batch, ceil_div(kSamplePoints, item_points) | 1);
}

std::vector<std::string> set_names() {
  std::vector<std::string> names;
  for (const SetRow& row : kSetRows) {
    if (names.empty() || names.back() != row.set) names.emplace_back(row.set);
  }
  return names;
}

std::vector<std::string> problem_set(const std::string& name) {
  std::vector<std::string> texts;
  for (const SetRow& row : kSetRows) {
    if (name != row.set) continue;
    for (const std::string& size : text::split(row.sizes, ' ')) texts.push_back(row.start + size);
  }
  return texts;
}

std::vector<std::string> random_problems(std::size_t count, std::uint64_t seed, std::size_t most_bytes) {
  constexpr std::array kKinds{"c2c", "c2c", "r2c", "c2r"};
  constexpr std::array kPrecisions{"f32", "f64"};
  constexpr std::array<std::size_t, 3> kMostBitsByRank{20, 11, 8};
  Random random(seed, "fft_bench");
  Random of_amounts(seed, "fft_bench amounts");
  std::vector<std::string> texts;
  while (texts.size() < count) {
    const char* kind = random.pick(kKinds);
    const char* precision = random.pick(kPrecisions);
    std::vector<std::size_t> lengths(random.between(1, 3));
    for (std::size_t& length : lengths)
      length = draw_length(3, kMostBitsByRank.at(lengths.size() - 1), random);
    texts.push_back(fmt::format("{},{},{}", kind, precision, fmt::join(lengths, "x")));
    if (most_bytes != 0) texts.back() += draw_amount(texts.back(), most_bytes, of_amounts);
  }
  return texts;
}

}  // namespace clproof::bench
