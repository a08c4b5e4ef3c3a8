#include "device/profile.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kMiB = kKiB * kKiB;

constexpr std::string_view kPtxDrop = R"(void clproof_drop(global void* at) {
  asm volatile("discard.global.L2 [%0], 128;" : : "l"(at) : "memory");
})";

// A wait gives up after some seconds. The caller sees the trap as an error when it waits for the execution.
// The branches and the loop are PTX too. In OpenCL C, they crash the compiler of driver 580 for about one
// plan in a thousand.
constexpr std::string_view kPtxFlags = R"(void clproof_set_flag(global ulong* flag, uint item, ulong serial) {
  asm volatile("{ .reg .pred is_first; setp.eq.u32 is_first, %1, 0;"
               " @is_first st.release.gpu.global.u64 [%0], %2; }" : : "l"(flag), "r"(item), "l"(serial) : "memory");
}

void clproof_await_flags(global ulong* flags, uint first, uint end, uint stride, ulong serial) {
  asm volatile("{ .reg .pred holds; .reg .u32 index, tries; .reg .u64 place, seen;\n"
               "mov.u32 index, %1; mov.u32 tries, 0;\n"
               "LOOK: setp.ge.u32 holds, index, %2; @holds bra ALL_SET;\n"
               "mad.wide.u32 place, index, 8, %0; ld.acquire.gpu.global.u64 seen, [place];\n"
               "setp.eq.u64 holds, seen, %4; @holds add.u32 index, index, %3;\n"
               "add.u32 tries, tries, 1; setp.lt.u32 holds, tries, 0x1000000; @holds bra LOOK;\n"
               "trap;\n"
               "ALL_SET: }" : : "l"(flags), "r"(first), "r"(end), "r"(stride), "l"(serial) : "memory");
})";

}  // namespace

Profile portable_profile() {
  return {.name = "portable",
          .gpu = {.subgroup_width = 32,
                  .subgroups_per_grant = 4,
                  .registers = 65536,
                  .item_registers = 255,
                  .most_data_registers = 128,
                  .least_other_registers = 28,
                  .resident_groups = 32,
                  .resident_items = 2048,
                  .unit_local_bytes = 96 * kKiB,
                  .bank_row_bytes = 128,
                  .sector_bytes = 32,
                  .least_row_bytes = 64,
                  .radices = {{{31, 16, 16}, {31, 10, 16}}},
                  .launch_bytes = 8e6,
                  .instruction_time = {0.0024, 0.0012},
                  .exchange_time = 0.086,
                  .copy_time = 0.1,
                  // Narrow reads mostly find what a neighbouring group has brought into the cache.
                  .read_times = {2.2, 1, 0.44, 0.07, 0.02},
                  .write_times = {8, 3.2, 0.36, 0.19, 0.01},
                  .misaligned_time = 0.05,
                  .lone_item_slowdown = 250,
                  .latency_bytes = 14000,
                  .start_bytes = 6000,
                  .cached_instructions = 5000,
                  .fetch_bytes = 4,
                  .far_twiddle_time = 1.3,
                  .far_twiddle_bytes = 16 * kMiB,
                  .chirp_instructions = 30,
                  .far_filter_instructions = 100,
                  .far_filter_length = 4096},
          .cpu = {.radices = {31, 10, 10},
                  .cache_line_bytes = 64,
                  .cache_bytes = {32 * kKiB, 256 * kKiB},
                  .miss_instructions = {3, 8},
                  .launch_bytes = 2e5,
                  .bytes_per_instruction = 2,
                  .sweep_instructions = 5,
                  .twiddle_instructions = 4,
                  .spill_instructions = 0.02,
                  .scatter_instructions = 3,
                  .transpose_instructions = 14,
                  .vector_instructions = 8,
                  .scalar_instructions = 5},
          .filters = {.near_cache_bytes = 32 * kKiB, .miss_instructions = 40, .cached_bytes = 4 * kMiB},
          .transposes = {.tile_bytes = 16 * kKiB,
                         .small_matrix_bytes = 48 * kKiB,
                         .chunk_bytes = 512,
                         .ring_bytes = 32 * kKiB,
                         .neighbouring_waste = 32,
                         .scattered_waste = 128,
                         .small_kernels = 0.03,
                         .lone_groups = 0.1,
                         .good_slabs = 2.6}};
}

Profile nvidia_profile() {
  Profile profile = portable_profile();
  profile.name = "NVIDIA";
  profile.has_ptx = true;
  profile.gpu.radices[0] = {47, 20, 32};
  return profile;
}

Profile h100_profile() {
  Profile profile = nvidia_profile();
  profile.name = "H100";
  // By `fft_bench --calibrate` on an H100 80GB HBM3, with driver 580.
  profile.calibration =
      "launch_bytes=6.35e+06,float_time=0.00168,double_time=0.00157,exchange_time=0.086,copy_time=0.11,"
      "read_16=1,read_32=0.365,read_64=0.0658,read_128=0.02,write_16=3.2,write_32=0.313,write_64=0.148,"
      "write_128=0.01,misaligned_time=0.0549,lone_item_slowdown=321,latency_bytes=8.23e+03,"
      "in_place_share=0.265,dropped_share=0.455,written_share=0.825";
  // The driver reports 48 KiB, but accepts static arrays up to what the hardware gives one group.
  profile.local_bytes = 224 * kKiB;
  profile.fetch_bytes = 256;
  profile.read_ahead_bytes = 4 * kMiB;
  profile.flag_functions = kPtxFlags;
  profile.fusion = {.drop_function = kPtxDrop,
                    // Each half of the 50 MiB L2 keeps its own copy of what it reads from the other.
                    .cache_bytes = 24 * kMiB,
                    .share_under_way = 0.45,
                    .share_of_unit = 0.38,
                    .least_share_left = 0.4};
  profile.chains = {.most_groups = 1024, .even_bytes = 5 * kMiB, .slowdown = 1};
  return profile;
}

Profile large_stack_profile() {
  Profile profile = portable_profile();
  profile.name = "CPU with a large stack";
  profile.has_clang_builtins = true;
  profile.private_bytes = 512 * kKiB;
  return profile;
}

}  // namespace clproof::fft
