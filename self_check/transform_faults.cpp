#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

#include "catalog.hpp"

namespace clproof::self_check {
namespace {

// These follow the text that the kernel generator writes. One that stops matching does not fire, and says so.
constexpr const char* kGlobalLoad = R"(= (\(?(g_\d+)[^;=]*\]);)";
constexpr const char* kGlobalStore = R"((\n *\(?g_\d+[^;=]*\] = )([^;]*);)";
constexpr const char* kBarrierAfterLocalStore =
    R"((\n *\(?(l_\d+|tile_memory)[^;=]*\] = [^;]*;[\s}]*)barrier\([^;]*\);)";
constexpr const char* kLongFloatConstant = R"((0x[0-9a-f]\.[0-9a-f]{3})[0-9a-f]+p)";

using Make = std::function<Faults(const std::string&, Random&)>;

Make always(const Faults& faults) {
  return [=](const std::string&, Random&) { return faults; };
}

Faults one_barrier(const std::string& /*target*/, Random& random) {
  return {{"replace_source", kBarrierAfterLocalStore, "$1", std::to_string(random.bits32())}};
}

Faults one_twiddle(const std::string& /*target*/, Random& random) {
  // A part of each table's second entry, off in its fourteenth bit.
  return {{"change_table", std::to_string(2 + random.below(2)), "0.00006"}};
}

Faults first_batch_only(const std::string& target, Random& /*random*/) {
  std::smatch length;
  std::regex_search(target, length, std::regex(R"(_f\d\d_(\d+))"));
  return {{"replace_source", kGlobalLoad, fmt::format("= $2[(&$1 - $2) % {}];", length.str(1))}};
}

Faults past_the_end(const std::string& /*target*/, Random& random) {
  return {{"stray_write", "*", std::to_string(4 * random.below(1024))}};
}

// One for each feature of arrays.
std::vector<FaultKind> array_faults() {
  struct Row {
    const char* name;
    const char* suite;
    const char* target;
    const char* pattern;
    const char* replacement;
  };
  constexpr const char* kHalves = "array.half_shifted";
  constexpr const char* kFrames = "array.audio_frames";
  constexpr const char* kConvolution = "array.linear_convolution";
  constexpr const char* kCosines = "array.callbacks_padded";
  constexpr std::array<Row, 14> kRows{{
      {"a reversed axis that goes forward", "test_dct", "array.mixed_reversed", R"(- (\w+) \* 11u)",
       "- (9u - $1) * 11u"},
      {"an inexact normalisation", "test_fft", "array.middle_axis", R"(0x1\.111112p-6f)", "0x1.1112p-6f"},
      {"halves rounded toward zero", "test_fft", kHalves, "_rte", "_rtz"},
      {"a lost shift", "test_fft", kHalves, R"((uint v_\d+ = [^;?]*) < 1[02]u \? [^;]*;)", "$1;"},
      {"a truncated bfloat16", "test_fft", kFrames, R"(\+ 0x7fffu)", ""},
      {"samples without their sign", "test_fft", kFrames, R"(global short\b)", "global ushort"},
      {"an ignored offset", "test_fft", kFrames, R"(\(long\)number_1)", "0"},
      {"an ignored scale", "test_fft", kFrames, R"((= [^;]*)number_5)", "$1 1.0f"},
      {"an ignored batch count", "test_fft", kConvolution, "= number_4;", "= 5;"},
      {"padding that is not zero", "test_fft", kConvolution, R"((float v_\d+) = 0;)", "$1 = 1;"},
      {"a conjugate spectrum", "test_fft", kConvolution, R"((\? [^:;]*: )(v_\d+\.y))", "$1-$2"},
      {"one direction for both", "test_fft", kConvolution, R"((\? [^:;]*: )\(?-(v_\d+\.y)\)?)", "$1$2"},
      {"a callback's wrong coordinate", "test_dct", kCosines, R"((= weigh_input\([^,]*), [^,]*,)", "$1, 0,"},
      {"a callback's lost scalar", "test_dct", kCosines, R"(, number_7\);)", ", 1);"},
  }};
  std::vector<FaultKind> kinds;
  kinds.reserve(kRows.size());
  for (const Row& row : kRows) {
    kinds.push_back({fmt::format("in an array, {}", row.name),
                     row.suite,
                     {row.target},
                     false,
                     always({{"replace_source", row.pattern, row.replacement}}),
                     {"--kernels", "portable"}});
  }
  return kinds;
}

}  // namespace

std::vector<FaultKind> transform_faults() {
  const Words on_gpu{"--schedule", "gpu"};
  const Words long_floats{"length.c2c_f32_1000", "length.c2c_f32_4096", "gpu_schedule.c2c_f32_*"};
  const Words ffts{"length.*", "pairwise.*", "multidimensional.*"};
  const Words transposes{"square.*", "ratio.*", "coprime.*"};
  const Words dcts{"block*", "dct*", "dst*"};
  std::vector<FaultKind> kinds{
      {"a dropped barrier", "test_fft", long_floats, true, one_barrier, on_gpu},
      {"a dropped barrier", "test_transpose", {"square.*x??[0-9]_*"}, true, one_barrier, on_gpu},
      {"one wrong twiddle", "test_fft", long_floats, true, one_twiddle},
      {"float twiddles in a double plan",
       "test_fft",
       {"length.c2c_f64_256", "gpu_schedule.c2c_f64_*"},
       true,
       always({{"narrow_tables", "all"}})},
      // With real and imaginary parts exchanged on both sides, a transform runs the other way.
      {"a swapped direction", "test_fft", long_floats, true,
       always({{"replace_source", kGlobalLoad, "= $1.yx;"}, {"replace_source", kGlobalStore, "$1($2).yx;"}}),
       on_gpu},
      {"every batch reading batch 0",
       "test_fft",
       {"gpu_schedule.c2c_*", "length.c2c_f32_1000"},
       true,
       first_batch_only,
       on_gpu},
      {"half-precision constants",
       "test_dct",
       {"block*"},
       true,
       always({{"replace_source", kLongFloatConstant, "$1p"}})},
  };
  for (const auto& [suite, targets] :
       {std::pair{"test_fft", ffts}, {"test_transpose", transposes}, {"test_dct", dcts}}) {
    kinds.push_back({"a write past the end", suite, targets, true, past_the_end});
    kinds.push_back({"a kernel that never runs", suite, targets, true, always({{"skip_kernel", "*"}})});
  }
  std::ranges::move(array_faults(), std::back_inserter(kinds));
  return kinds;
}

}  // namespace clproof::self_check
