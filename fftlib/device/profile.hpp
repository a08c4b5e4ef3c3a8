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

// The time to move data in pieces of 8, 16, 32, 64 and 128 bytes, beyond that of contiguous data.
using AccessTimes = std::array<double, 5>;

struct GpuFigures {
  std::size_t subgroup_width = 0;
  std::size_t subgroups_per_grant = 0;    // registers are granted to so many at a time
  std::size_t registers = 0;              // of a compute unit, 4 bytes each
  std::size_t item_registers = 0;         // the most of a work-item; the compiler spills the rest
  std::size_t most_data_registers = 0;    // of those
  std::size_t least_other_registers = 0;  // for its addresses and twiddles, if the compiler has to save
  std::size_t resident_groups = 0;        // the most on a compute unit
  std::size_t resident_items = 0;
  std::size_t unit_local_bytes = 0;      // at least, whatever one group may have
  std::size_t bank_row_bytes = 0;        // all banks of local memory together
  std::size_t sector_bytes = 0;          // the least that global memory moves
  std::size_t least_row_bytes = 0;       // the work-items of a row that reach less at a time waste bandwidth
  std::array<RadixLimits, 2> radices{};  // by Precision

  double launch_bytes = 0;

  // Times, counted in points that could be copied meanwhile.
  std::array<double, 2> instruction_time{};  // by Precision
  double exchange_time = 0;  // of a value's way from one sweep to the next, with its twiddle's load
  double copy_time = 0;      // of its way between global and local memory
  AccessTimes read_times{};
  AccessTimes write_times{};
  double misaligned_time = 0;  // more, if the pieces do not start where sectors do

  double lone_item_slowdown = 0;  // how much longer all that takes for a work-item that nothing overlaps
  double latency_bytes = 0;       // of a group's first load
  double start_bytes = 0;         // from one group's start to the next

  // A work-item's arithmetic, beyond which the cache for instructions fails, and the cost of fetching each
  // then.
  double cached_instructions = 0;
  double fetch_bytes = 0;

  // For the twiddles of a line of more than `far_twiddle_bytes` between its passes, in tiles of one line.
  // Each row of a tile looks them up anew.
  double far_twiddle_time = 0;
  std::size_t far_twiddle_bytes = 0;

  double chirp_instructions = 0;       // for the loads of Bluestein's tables, for each padded point
  double far_filter_instructions = 0;  // for a value of a long row's own filter, which no near cache holds
  std::size_t far_filter_length = 0;   // from which a row is long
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
  std::string_view drop_function;  // OpenCL C for clproof_drop(at), after which 128 bytes may hold anything

  std::size_t cache_bytes = 0;  // that all groups share; 0: no fusion

  // How far the first pass keeps ahead, as a share of the cache. It is less by a share of a unit's bytes, but
  // at least a share of what it would be.
  double share_under_way = 0;
  double share_of_unit = 0;
  double least_share_left = 0;

  // The time of the first pass's write and the second's read, over that through memory.
  double in_place_share = 0;
  double dropped_share = 0;  // in scratch that the cache need not write back
  double written_share = 0;  // in other scratch
};

// All kernels of a small transform in one launch.
struct ChainFigures {
  std::size_t most_groups = 0;  // each reads the flags of a whole link; 0: no chains
  std::size_t even_bytes = 0;   // of data, at which a chain is as quick as its kernels apart
  double slowdown = 0;          // in copies of the data
};

struct Profile {
  std::string_view name;
  std::string_view calibration;  // what calibrate() gave on such a device; make_target() puts it in place
  GpuFigures gpu;
  CpuFigures cpu;
  FilterFigures filters;
  TransposeFigures transposes;

  // The rest goes beyond what OpenCL promises, so only tuned kernels have it.
  std::string_view flag_functions;  // see kernels/flags.hpp; fusion on a GPU and chains need them
  FusionFigures fusion;
  ChainFigures chains;
  bool hides_loop_bounds = false;    // see Kernel::loop()
  bool has_ptx = false;              // NVIDIA's inline assembly
  bool has_clang_builtins = false;   // __builtin_shufflevector, and typedefs that lower an alignment
  std::size_t local_bytes = 0;       // that a kernel may really declare; 0: what the device reports
  std::size_t fetch_bytes = 0;       // the most that CacheHints may ask for
  std::size_t read_ahead_bytes = 0;  // the most of CacheHints::ahead_bytes
  std::size_t private_bytes = 0;     // of a work-item's stack that the CPU schedule may fill
};

// For any device. Its GPU figures are proportions measured on an H100, and its CPU figures on an AMD EPYC.
Profile portable_profile();

Profile nvidia_profile();  // compute capability 7.0 and up
Profile h100_profile();
Profile large_stack_profile();  // CPU drivers whose work-items have stacks of 2 MiB or more

}  // namespace clproof::fft
