// Moves chunks of rows along the cycles of a permutation. A work-item takes a few elements of a chunk down
// one chain. What an open chain needs from the next is saved beforehand, so no work-item waits for another.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "clproof/ocl/checked.hpp"
#include "codegen/twiddles.hpp"
#include "kernels/transpose/cycles.hpp"
#include "kernels/transpose/passes.hpp"

namespace clproof::fft::transposes {
namespace {

constexpr std::size_t kMostChunks = std::size_t{1} << 25;  // that planning walks through
constexpr std::size_t kLeastSegmentBytes = 64;
constexpr std::size_t kShortestCut = 32;
constexpr std::size_t kGroupSize = 128;
constexpr std::size_t kGpuBytesPerWorkItem = 32;
constexpr std::size_t kCpuBytesPerWorkItem = 64;
constexpr std::size_t kGpuStepsInFlight = 4;

struct ChainTables {
  ChainCounts counts;
  std::size_t longest;
  Table starts;
  Table moves;  // a length less 1: llvmpipe's idle lanes read 0, and would go on looping if that wrapped
  Table sequels;
};

ChainTables make_tables(const std::vector<Cycle>& cycles, const SourceOf& source_of, std::size_t longest) {
  const Chains chains = cut_cycles(cycles, source_of, longest);
  std::vector<std::uint32_t> moves = chains.lengths;
  for (std::uint32_t& count : moves) --count;
  const auto table = [](const std::vector<std::uint32_t>& values) {
    // Only the contents tell two permutations of one plan apart.
    std::string key = "chains ";
    key.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(std::uint32_t));
    return index_table(key, values.size(), [values] { return values; });
  };
  return {count_chains(cycles, longest), std::ranges::max(chains.lengths), table(chains.starts), table(moves),
          table(chains.sequels)};
}

// A kernel in which each work-item has some elements of the chunks of one of the first `chains` chains.
class ChainKernel {
 public:
  ChainKernel(const char* name, const Space& space, std::size_t width, std::size_t chains)
      : matrices_(space.matrices),
        width_(width),
        team_(space.target.schedule == Schedule::kCpu
                  ? 1
                  : std::min(space.target.profile.gpu.subgroup_width, width)),
        each_(std::min((team_ == 1 ? kCpuBytesPerWorkItem : kGpuBytesPerWorkItem) / space.element_bytes(),
                       ceil_div(width, team_))),
        per_chunk_(ceil_div(width, team_ * each_) * team_),
        work_items_(per_chunk_ * chains * matrices_.batch),
        kernel(space.target.profile, name, matrices_.scalar, ceil_div(work_items_, group_size(space.target)),
               group_size(space.target)),
        chain(kernel.global_id() / per_chunk_ % chains),
        matrix(kernel.global_id() / per_chunk_ / chains) {
    kernel.set_hints({space.target.profile.fetch_bytes / 2});
  }

  Condition is_needed() const { return kernel.global_id() < work_items_; }

  // Looks a chunk up and keeps to its strip from then on. Returns its row.
  Index enter(const Table& chunks) {
    const Index chunk =
        kernel.look_up(chunks, chain, ceil_div(matrices_.columns, width_) * matrices_.rows - 1);
    strip = chunk / matrices_.rows;
    return chunk % matrices_.rows;
  }

  Point point(const Index& row, const Index& x) const {
    return {matrix, row * matrices_.columns + strip * width_ + x};
  }
  Index saved_at(std::size_t open_chains, const Index& x) const {
    return (matrix * open_chains + chain) * width_ + x;
  }

  std::vector<Complex> read(const Condition& condition,
                            const std::function<Complex(const Index& x)>& read_at) {
    std::vector<Complex> values;
    for (std::size_t i = 0; i < each_; ++i) {
      const Index x = own(i);
      values.push_back(kernel.values_if(condition && exists(x), [&] { return std::vector{read_at(x)}; })[0]);
    }
    return values;
  }

  void write(const std::vector<Complex>& values,
             const std::function<void(const Index& x, const Complex&)>& write_at) {
    for (std::size_t i = 0; i < each_; ++i) {
      const Index x = own(i);
      kernel.when(exists(x), [&] { write_at(x, values[i]); });
    }
  }

 private:
  static std::size_t group_size(const Target& target) {
    return target.schedule == Schedule::kCpu ? 1 : std::min(kGroupSize, target.max_group_size);
  }

  // Work-items that move in step form a team. Teams drift apart, so each keeps to one stretch of the chunk.
  Index own(std::size_t i) const {
    const Index member = kernel.global_id() % per_chunk_;
    const Index stretch = member / team_ * (team_ * each_);
    return stretch + i * team_ + member % team_;
  }

  Condition exists(const Index& x) const {
    const bool is_ragged = matrices_.columns % width_ != 0;
    return x < width_ && (is_ragged ? strip * width_ + x < matrices_.columns : Condition{});
  }

  Matrices matrices_;
  std::size_t width_;
  std::size_t team_;
  std::size_t each_;
  std::size_t per_chunk_;
  std::size_t work_items_;

 public:
  Kernel kernel;
  Index chain;
  Index matrix;
  Index strip;
};

Step save_step(const Space& space, std::size_t width, const ChainTables& tables, const ScratchRegion& region,
               const Load& load) {
  ChainKernel work("chunks_save", space, width, tables.counts.open);
  const Array saved = space.array_in(work.kernel, region);
  work.kernel.when(work.is_needed(), [&] {
    const Index row = work.enter(tables.sequels);
    work.write(work.read({}, [&](const Index& x) { return load(work.kernel, work.point(row, x)); }),
               [&](const Index& x, const Complex& value) {
                 saved.write(work.saved_at(tables.counts.open, x), value);
               });
  });
  return work.kernel.finish(fmt::format("saves a chunk for each of {} open chains", tables.counts.open));
}

// Fills all places of the chain but the last, whose row it returns.
Index follow_chain(ChainKernel& work, const Space& space, const ChunkPermutation& permutation,
                   const ChainTables& tables, const Index& start, const Storage& ends) {
  Kernel& kernel = work.kernel;
  const std::size_t steps = space.target.schedule == Schedule::kCpu ? 1 : kGpuStepsInFlight;
  const Index moves = kernel.look_up(tables.moves, work.chain, tables.longest - 1);
  const std::string cursor = kernel.declare_private("uint", 1) + "[0]";
  const auto move_to = [&](const Index& row) {
    kernel.statement(fmt::format("{} = {};", cursor, row.text()));
  };
  const auto current = [&] {
    return Index(kernel, kernel.evaluate("uint", cursor), space.matrices.rows - 1);
  };

  move_to(start);
  kernel.loop((moves + steps - 1) / steps, [&](const Index& round) {
    const auto is_due = [&](std::size_t step) { return round * steps + step < moves; };
    std::vector<Index> rows{current()};
    std::vector<std::vector<Complex>> held;
    for (std::size_t step = 0; step < steps; ++step) {
      rows.push_back(permutation.source(work.strip, rows.back()));
      held.push_back(work.read(
          is_due(step), [&](const Index& x) { return ends.load(kernel, work.point(rows.back(), x)); }));
    }
    for (std::size_t step = 0; step < steps; ++step) {
      kernel.when(is_due(step), [&] {
        work.write(held[step], [&](const Index& x, const Complex& value) {
          ends.store(kernel, work.point(rows[step], x), value);
        });
        move_to(rows[step + 1]);
      });
    }
  });
  return current();
}

Step move_step(const Space& space, const ChunkPermutation& permutation, const ChainTables& tables,
               const ScratchRegion& region, const Storage& ends) {
  ChainKernel work("chunks_move", space, permutation.width, tables.counts.all);
  Kernel& kernel = work.kernel;
  kernel.when(work.is_needed(), [&] {
    const Index start = work.enter(tables.starts);
    const Condition is_open = work.chain < tables.counts.open;
    const std::vector<Complex> first =
        work.read(!is_open, [&](const Index& x) { return ends.load(kernel, work.point(start, x)); });
    const Index last = follow_chain(work, space, permutation, tables, start, ends);
    const auto store_last = [&](const Index& x, const Complex& value) {
      ends.store(kernel, work.point(last, x), value);
    };
    const auto read_saved = [&](const Index& x) {
      return space.array_in(kernel, region).read(work.saved_at(tables.counts.open, x));
    };
    kernel.when(
        is_open, [&] { work.write(work.read({}, read_saved), store_last); },
        [&] { work.write(first, store_last); });
  });
  return kernel.finish(fmt::format("moves chunks of {} along {} chains of up to {}", permutation.width,
                                   tables.counts.all, tables.longest));
}

}  // namespace

std::optional<TransposePass> permute_chunks(const Space& space, const ChunkPermutation& permutation) {
  const std::size_t rows = space.matrices.rows;
  const std::size_t count = ceil_div(space.matrices.columns, permutation.width) * rows;
  if (count > kMostChunks) return std::nullopt;
  const SourceOf source_of = [rows = static_cast<std::uint32_t>(rows),
                              source = permutation.host_source](std::uint32_t chunk) {
    return static_cast<std::uint32_t>(chunk - chunk % rows + source(chunk / rows, chunk % rows));
  };
  const auto table_bytes = [](const ChainCounts& counts) {
    return (2 * counts.all + counts.open) * sizeof(std::uint32_t);
  };
  const auto cycles = find_cycles(count, source_of, space.table_limit / table_bytes({.all = 1}));
  if (!cycles) return std::nullopt;

  // Short chains keep more work-items busy, and need more memory. Uncut cycles always fit.
  const std::size_t chunk_bytes = permutation.width * space.element_bytes();
  const auto scratch_bytes = [&](const ChainCounts& counts) {
    return counts.open * space.matrices.batch * chunk_bytes;
  };
  std::size_t longest = kShortestCut;
  ChainCounts counts = count_chains(*cycles, longest);
  while (scratch_bytes(counts) > space.scratch_limit || table_bytes(counts) > space.table_limit) {
    longest += longest / 8;
    counts = count_chains(*cycles, longest);
  }
  const auto add = [=, saved_bytes = scratch_bytes(counts)](Recipe& recipe, const Storage& ends) {
    const ChainTables tables = make_tables(*cycles, source_of, longest);
    const ScratchRegion region(recipe, saved_bytes);
    if (counts.open > 0) recipe.add(save_step(space, permutation.width, tables, region, ends.load));
    recipe.add(move_step(space, permutation, tables, region, ends));
  };
  return TransposePass{space.cost_of_scattered(chunk_bytes), add};
}

std::optional<TransposePass> reverse_segments(const Space& space, std::size_t slow, std::size_t middle,
                                              std::size_t fast, std::size_t segment) {
  if (segment * space.element_bytes() < kLeastSegmentBytes) return std::nullopt;
  const auto source = [=](const auto& /*strip*/, const auto& place) {
    const auto slow_part = place % slow * middle;
    const auto upper_parts = (slow_part + place / slow % middle) * fast;
    return upper_parts + place / slow / middle;
  };
  return permute_chunks(space.reshaped(slow * middle * fast, segment), {segment, source, source});
}

}  // namespace clproof::fft::transposes
