#include "clproof/ocl/checked.hpp"
#include "kernels/line_kernel.hpp"
#include "kernels/tile_layout.hpp"

// The GPU schedule. A group keeps its lines in local memory. In each sweep the work-items read all their
// values into registers, meet at a barrier and write them back.
namespace clproof::fft {
namespace {

class GpuTile {
 public:
  GpuTile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number)
      : kernel_(kernel),
        work_(work),
        layout_(target.profile.gpu, work.lines, work.program, work.tile),
        size_(work.tile.group_size()),
        first_line_(tile_number * work.tile.lines),
        is_worker_(kernel.local_id() < size_),
        worker_(kernel.bounded(kernel.local_id(), size_ - 1)) {}

  void emit() {
    const bool copies_in = layout_.copies_in || work_.input.fill;
    const bool copies_out = layout_.copies_out || work_.output.drain;
    if (copies_in) copy_in(as_jobs(work_.input, work_.program.inputs));
    const std::size_t sweeps = work_.program.sweeps.size();
    for (std::size_t i = 0; i < sweeps; ++i)
      add_sweep(i, i == 0 && !copies_in, i + 1 == sweeps && !copies_out);
    if (copies_out) copy_out(as_jobs(work_.output, work_.program.outputs));
  }

 private:
  // A job, and whether this work-item has it if its line exists.
  struct Turn {
    Condition exists;
    Point job;
  };

  Index own_line(bool across_lines) const {
    return first_line_ + (across_lines ? worker_ % work_.tile.lines : worker_ / work_.tile.threads);
  }

  Turn turn(std::size_t jobs, const Index& round, bool across_lines) const {
    const Tile& tile = work_.tile;
    const Index job = (across_lines ? worker_ / tile.lines : worker_ % tile.threads) + round * tile.threads;
    return {job < jobs, {own_line(across_lines), kernel_.bounded(job, jobs - 1)}};
  }

  // Short rows are taken as one long one.
  Turn copy_turn(std::size_t jobs, const Index& round, bool across_lines) const {
    const Tile& tile = work_.tile;
    if (across_lines || tile.threads >= 16) return turn(jobs, round, across_lines);
    const Index number = worker_ + round * size_;
    const Index within = kernel_.bounded(number, tile.lines * jobs - 1);
    return {number < tile.lines * jobs, {first_line_ + within / jobs, within % jobs}};
  }

  using Compute = std::function<std::vector<Complex>(const Point& job)>;
  using Write = std::function<void(const Point& job, const std::vector<Complex>&)>;

  // The values of all the turns, one turn after the other.
  std::vector<Complex> compute_all(const std::vector<Turn>& turns, const Compute& compute) {
    std::vector<Complex> all;
    for (const Turn& mine : turns) {
      const std::vector<Complex> values = kernel_.values_if(mine.exists, [&] { return compute(mine.job); });
      all.insert(all.end(), values.begin(), values.end());
    }
    return all;
  }

  void write_all(const std::vector<Turn>& turns, const std::vector<Complex>& all, const Write& write) {
    const auto each = static_cast<std::ptrdiff_t>(all.size() / turns.size());
    auto start = all.begin();
    for (const Turn& mine : turns) {
      kernel_.when(mine.exists, [&] { write(mine.job, {start, start + each}); });
      start += each;
    }
  }

  // Whole tiles go without a test of each line, so that their loads can all be under way at once.
  void copy(std::size_t jobs, bool across_lines,
            const std::function<void(const std::vector<Turn>&)>& do_turns) {
    const std::size_t rounds = ceil_div(jobs, work_.tile.threads);
    const auto whole_tile = [&] {
      std::vector<Turn> turns;
      for (std::size_t round = 0; round < rounds; ++round)
        turns.push_back(copy_turn(jobs, round, across_lines));
      do_turns(turns);
    };
    const auto last_tile = [&] {
      kernel_.loop(rounds, [&](const Index& round) {
        const Turn mine = copy_turn(jobs, round, across_lines);
        kernel_.when(mine.exists && mine.job.line < work_.lines.count, [&] { do_turns({{{}, mine.job}}); });
      });
    };
    kernel_.when(is_worker_, [&] {
      kernel_.when(first_line_ + work_.tile.lines <= work_.lines.count, whole_tile, last_tile);
    });
  }

  void copy_in(const Input& input) {
    copy(input.jobs, work_.lines.input_interleave > 1, [&](const std::vector<Turn>& turns) {
      write_all(turns, compute_all(turns, [&](const Point& job) { return input.gather(kernel_, job); }),
                [&](const Point& job, const std::vector<Complex>& values) {
                  input.fill(kernel_, job, values, put(0));
                });
    });
    barrier();
  }

  void copy_out(const Output& output) {
    const Load results = get(work_.program.sweeps.size());
    copy(output.jobs, work_.lines.output_interleave > 1, [&](const std::vector<Turn>& turns) {
      for (const Turn& mine : turns)
        kernel_.when(mine.exists, [&] { output.drain(kernel_, mine.job, results); });
    });
  }

  void add_sweep(std::size_t number, bool loads, bool stores) {
    const Sweep& sweep = work_.program.sweeps[number];
    bool across_lines = layout_.across_lines;
    if (loads || stores)
      across_lines = (loads ? work_.lines.input_interleave : work_.lines.output_interleave) > 1;
    const LineReader reader{
        loads ? work_.input.load : get(number),
        [](Kernel& kernel, const Point& point, const Load& table) { return table(kernel, point); }};
    const Store writer = stores ? work_.output.store : put(number + 1);
    const Compute compute = [&](const Point& job) { return sweep.compute(kernel_, job, reader); };
    const Write write = [&](const Point& job, const std::vector<Complex>& values) {
      sweep.write(kernel_, job, values, writer);
    };
    std::vector<Turn> turns;
    for (std::size_t round = 0; round * work_.tile.threads < sweep.jobs; ++round) {
      turns.push_back(turn(sweep.jobs, round, across_lines));
    }
    // One test for all rounds: a compiler starts no load before the test that it stands behind.
    const Condition has_line = is_worker_ && own_line(across_lines) < work_.lines.count;
    if (stores) {
      return kernel_.when(has_line, [&] {
        for (const Turn& mine : turns) kernel_.when(mine.exists, [&] { write(mine.job, compute(mine.job)); });
      });
    }
    const std::vector<Complex> results =
        kernel_.values_if(has_line, [&] { return compute_all(turns, compute); });
    if (!loads) barrier();
    kernel_.when(has_line, [&] { write_all(turns, results, write); });
    barrier();
  }

  // The first one also puts the group's loads before its stores, which may go to the same memory.
  void barrier() {
    kernel_.barrier(has_met_ ? Fence::kLocal : Fence::kLocalAndGlobal);
    has_met_ = true;
  }

  Array memory() const { return kernel_.tile_array(layout_.pitch * work_.tile.lines); }

  // Of the lines as they are after that many sweeps.
  Index slot(std::size_t sweeps_done, const Point& point) const {
    return (point.line - first_line_) * layout_.pitch + layout_.paddings[sweeps_done].slot(point.index);
  }

  Load get(std::size_t sweeps_done) const {
    return [=, this](Kernel&, const Point& point) { return memory().read(slot(sweeps_done, point)); };
  }

  Store put(std::size_t sweeps_done) const {
    return [=, this](Kernel&, const Point& point, const Complex& value) {
      memory().write(slot(sweeps_done, point), value);
    };
  }

  Kernel& kernel_;
  const LineKernel& work_;
  TileLayout layout_;
  std::size_t size_;
  Index first_line_;
  Condition is_worker_;
  Index worker_;
  bool has_met_ = false;
};

}  // namespace

void emit_gpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number) {
  GpuTile(kernel, target, work, tile_number).emit();
}

}  // namespace clproof::fft
