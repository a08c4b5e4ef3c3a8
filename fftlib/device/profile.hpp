#pragma once

#include <array>
#include <cstddef>
#include <string_view>

// What the cost model knows of a device. A cost is the number of bytes that the device could copy in the same
// time, so 1 copy of the data is the least that a pass can cost. solvers/model derives the formulas.
namespace clproof::fft {

// A butterfly's registers grow with its radix, and a prime's instructions with its square.
struct RadixLimits {
  std::size_t prime = 0;
  std::size_t modest = 0;   // of composite radices, for a line that three sweeps of this one can reach
  std::size_t largest = 0;  // for a longer line
};

// The time to move data in pieces of 8, 16, 32 ... 256 bytes, over that of contiguous data.
using AccessTimes = std::array<double, 6>;

struct GpuFigures {
  std::size_t subgroup_width = 0;
  std::size_t subgroups_to_fill = 0;      // that keep a compute unit busy
  std::size_t subgroups_per_grant = 0;    // registers are granted to so many at a time
  std::size_t registers = 0;              // of a compute unit, 4 bytes each
  std::size_t most_data_registers = 0;    // of a work-item
  std::size_t least_other_registers = 0;  // for its addresses and twiddles, if the compiler has to save
  std::size_t usual_other_registers = 0;  // the same, beyond those of rounds that overlap
  std::size_t unit_local_bytes = 0;       // at least, whatever one group may have
  std::size_t crowded_local_bytes = 0;    // beyond it a compute unit has too little cache left
  std::size_t bank_row_bytes = 0;         // all banks of local memory together
  std::size_t sector_bytes = 0;           // the least that global memory moves
  std::size_t least_row_bytes = 0;        // the work-items of a row that reach less at a time waste bandwidth
  std::array<RadixLimits, 2> radices{};   // by Precision

  double launch_bytes = 0;
  double instructions_per_copy = 0;    // for each point, in the time that it takes to copy it
  double exchange_instructions = 0;    // for a value's way through local memory
  double scatter_instructions = 0;     // more, where values meet in its banks
  double far_filter_instructions = 0;  // for a value of a long row's own filter, which no near cache holds
  std::size_t far_filter_length = 0;   // from which a row is long
  AccessTimes read_times{};
  AccessTimes write_times{};

  // Factors on the time, and shares of it.
  double ragged_round = 0;    // a last round behind a test of its own overlaps no other
  double ragged_tile = 0;     // for the test of each line, where the last tile is not full
  double crowding = 0;        // see crowded_local_bytes
  double barrier_base = 0;    // on arithmetic, in a group of one sub-group
  double barrier_growth = 0;  // for each doubling of the group
  double exposed_loads = 0;   // the share of its loads' time for which a lone group waits
  double lost_overlap = 0;    // the share of the shorter of memory and arithmetic that adds to the longer

  // A work-item does best with between `few` and `many` registers of data. Its time doubles at that many
  // registers below or above.
  double few_registers = 0;
  double doubling_below = 0;
  double many_registers = 0;
  double doubling_above = 0;

  double best_group_size = 0;
  double off_best_size = 0;  // for each factor of 2 away from it
};

struct CpuFigures {
  RadixLimits radices;
  std::size_t cache_line_bytes = 0;
  std::array<std::size_t, 2> cache_bytes{};   // of levels 1 and 2
  std::array<double, 2> miss_instructions{};  // for a value of a sweep that is beyond each

  double launch_bytes = 0;
  double bytes_per_instruction = 0;   // that a core copies in the time of one
  double sweep_instructions = 0;      // to fetch a value and put it back
  double twiddle_instructions = 0;    // for a value, in the choice of radices
  double spill_instructions = 0;      // times the radix squared: sixteen registers hold about six values
  double scatter_instructions = 0;    // for a value that is fetched through a table
  double transpose_instructions = 0;  // for a value on its way between rows and lanes
  double vector_instructions = 0;     // for one whose lanes are neighbours in memory
  double scalar_instructions = 0;     // for each lane of any other
};

// For the filter of Bluestein's algorithm, on either schedule.
struct FilterFigures {
  std::size_t near_cache_bytes = 0;
  double miss_instructions = 0;  // for a value of a filter that is larger
  std::size_t cached_bytes = 0;  // the largest filter that stays in any cache from line to line
};

struct TransposeFigures {
  std::size_t tile_bytes = 0;          // that a group moves at a time
  std::size_t small_matrix_bytes = 0;  // beyond it, one group for each matrix leaves the device idle
  std::size_t chunk_bytes = 0;         // of a row, that move as one
  std::size_t ring_bytes = 0;          // of a group that streams down columns

  // The bytes that are wasted at the ends of a segment of memory. Less is wasted where other groups want
  // the neighbouring segments at about the same time.
  double neighbouring_waste = 0;
  double scattered_waste = 0;

  // In copies of the data.
  double small_kernels = 0;  // that save a few rows
  double lone_groups = 0;    // where a compute unit has room for one slab only
  double good_slabs = 0;     // about the general algorithm's best, which is slower to plan
};

// Two passes in one kernel, where the second reads the results of the first from the cache.
struct FusionFigures {
  // OpenCL C for clproof_signal(counter), which adds 1 after all the group's stores can be seen, and
  // clproof_await(counter, full). OpenCL promises neither, so this is empty for most devices.
  std::string_view counter_functions;

  std::size_t cache_bytes = 0;      // that all groups share
  double memory_bound = 0;          // a kernel that costs fewer copies than this is bound by memory
  std::size_t light_units = 0;      // the cache must hold so many units of data, if both passes are bound so
  std::size_t heavy_units = 0;      // or otherwise
  double share_under_way = 0;       // of the cache: how far the first pass keeps ahead
  std::size_t most_bytes_held = 0;  // by a work-item
};

// All kernels of a small transform in one launch.
struct ChainFigures {
  // OpenCL C for clproof_set_flag(flag, item, serial), in which item 0 stores the number once all the group's
  // stores can be seen, and for clproof_await_flags(flags, first, end, stride, serial). Empty for most
  // devices; see kernels/chained_kernel.cpp.
  std::string_view flag_functions;

  std::size_t most_groups = 0;  // each reads the flags of a whole link
  std::size_t even_bytes = 0;   // of data, at which a chain is as quick as its kernels apart
  double slowdown = 0;          // in copies of the data
};

struct Profile {
  std::string_view name;
  GpuFigures gpu;
  CpuFigures cpu;
  FilterFigures filters;
  TransposeFigures transposes;

  // The rest goes beyond what OpenCL promises, so only tuned kernels have it.
  FusionFigures fusion;
  ChainFigures chains;
  bool hides_loop_bounds = false;   // see Kernel::loop()
  bool has_ptx = false;             // NVIDIA's inline assembly
  bool has_clang_builtins = false;  // __builtin_shufflevector, and typedefs that lower an alignment
  std::size_t local_bytes = 0;      // that a kernel may really declare; 0: what the device reports
  std::size_t fetch_bytes = 0;      // the most that Kernel::set_fetch_bytes() may ask for
  std::size_t private_bytes = 0;    // of a work-item's stack that the CPU schedule may fill
};

// For any device. Its GPU figures are proportions measured on an H100, and its CPU figures on an AMD EPYC.
Profile portable_profile();

Profile nvidia_profile();  // compute capability 7.0 and up
Profile h100_profile();
Profile large_stack_profile();  // CPU drivers whose work-items have stacks of 2 MiB or more

}  // namespace clproof::fft
