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
    if (copies_in) {
      const Input input = as_jobs(work_.input, work_.program.inputs);
      copy(input.jobs, work_.lines.input_interleave > 1,
           [&](const Point& job) { input.fill(kernel_, job, put()); });
      barrier();
    }
    const std::vector<Sweep>& sweeps = work_.program.sweeps;
    for (const Sweep& sweep : sweeps) {
      add_sweep(sweep, &sweep == &sweeps.front() && !copies_in, &sweep == &sweeps.back() && !copies_out);
    }
    if (copies_out) {
      const Output output = as_jobs(work_.output, work_.program.outputs);
      copy(output.jobs, work_.lines.output_interleave > 1,
           [&](const Point& job) { output.drain(kernel_, job, get()); });
    }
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

  // Whole tiles go without a test of each line, so that their loads can all be under way at once.
  void copy(std::size_t jobs, bool across_lines, const std::function<void(const Point&)>& job) {
    const std::size_t rounds = ceil_div(jobs, work_.tile.threads);
    const auto whole_tile = [&] {
      for (std::size_t round = 0; round < rounds; ++round) {
        const Turn mine = copy_turn(jobs, round, across_lines);
        kernel_.when(mine.exists, [&] { job(mine.job); });
      }
    };
    const auto last_tile = [&] {
      kernel_.loop(rounds, [&](const Index& round) {
        const Turn mine = copy_turn(jobs, round, across_lines);
        kernel_.when(mine.exists && mine.job.line < work_.lines.count, [&] { job(mine.job); });
      });
    };
    kernel_.when(is_worker_, [&] {
      kernel_.when(first_line_ + work_.tile.lines <= work_.lines.count, whole_tile, last_tile);
    });
  }

  void add_sweep(const Sweep& sweep, bool loads, bool stores) {
    bool across_lines = layout_.across_lines;
    if (loads || stores)
      across_lines = (loads ? work_.lines.input_interleave : work_.lines.output_interleave) > 1;
    const LineReader reader{
        loads ? work_.input.load : get(),
        [](Kernel& kernel, const Point& point, const Load& table) { return table(kernel, point); }};
    const Store writer = stores ? work_.output.store : put();
    std::vector<Turn> turns;
    for (std::size_t round = 0; round * work_.tile.threads < sweep.jobs; ++round) {
      turns.push_back(turn(sweep.jobs, round, across_lines));
    }
    // One test for all rounds: a compiler starts no load before the test that it stands behind.
    const Condition has_line = is_worker_ && own_line(across_lines) < work_.lines.count;
    if (stores) {
      return kernel_.when(has_line, [&] {
        for (const Turn& mine : turns) {
          kernel_.when(mine.exists, [&] {
            sweep.write(kernel_, mine.job, sweep.compute(kernel_, mine.job, reader), writer);
          });
        }
      });
    }
    const std::vector<Complex> results = kernel_.values_if(has_line, [&] {
      std::vector<Complex> all;
      for (const Turn& mine : turns) {
        const std::vector<Complex> values =
            kernel_.values_if(mine.exists, [&] { return sweep.compute(kernel_, mine.job, reader); });
        all.insert(all.end(), values.begin(), values.end());
      }
      return all;
    });
    if (!loads) barrier();
    kernel_.when(has_line, [&] {
      const auto each = static_cast<std::ptrdiff_t>(results.size() / turns.size());
      auto start = results.begin();
      for (const Turn& mine : turns) {
        kernel_.when(mine.exists, [&] { sweep.write(kernel_, mine.job, {start, start + each}, writer); });
        start += each;
      }
    });
    barrier();
  }

  // The first one also puts the group's loads before its stores, which may go to the same memory.
  void barrier() {
    kernel_.barrier(has_met_ ? Fence::kLocal : Fence::kLocalAndGlobal);
    has_met_ = true;
  }

  Array memory() const { return kernel_.tile_array(layout_.pitch * work_.tile.lines); }

  Index slot(const Point& point) const {
    const Index padding = layout_.padding_period == 0 ? 0 : point.index / layout_.padding_period;
    return (point.line - first_line_) * layout_.pitch + point.index + padding;
  }

  Load get() const {
    return [this](Kernel&, const Point& point) { return memory().read(slot(point)); };
  }

  Store put() const {
    return [this](Kernel&, const Point& point, const Complex& value) { memory().write(slot(point), value); };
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
