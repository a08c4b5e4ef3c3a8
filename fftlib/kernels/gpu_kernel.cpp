#include <memory>

#include "clproof/ocl/checked.hpp"
#include "kernels/line_kernel.hpp"
#include "kernels/read_ahead.hpp"
#include "kernels/tile_layout.hpp"

// The GPU schedule. A group keeps its lines in local memory. In each sweep the work-items read all their
// values into registers, meet at a barrier and write them back. So the lines are in registers anyway, and
// a tile that is too large for local memory can go through it in two parts.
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
    if (work_.tile.is_in_parts) return add_sweeps_in_parts();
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

  // A sweep as this work-item does it.
  struct Rounds {
    const Sweep& sweep;
    std::vector<Turn> turns;

    // One test for all rounds: a compiler starts no load before the test that it stands behind.
    Condition has_line;
  };

  Rounds rounds_of(std::size_t number, bool loads, bool stores) const {
    bool across_lines = layout_.across_lines;
    if (loads || stores)
      across_lines = (loads ? work_.lines.input_interleave : work_.lines.output_interleave) > 1;
    Rounds rounds{work_.program.sweeps[number]};
    for (std::size_t round = 0; round * work_.tile.threads < rounds.sweep.jobs; ++round)
      rounds.turns.push_back(turn(rounds.sweep.jobs, round, across_lines));
    rounds.has_line = is_worker_ && own_line(across_lines) < work_.lines.count;
    return rounds;
  }

  std::vector<Complex> compute_job(const Sweep& sweep, const Point& job, const Load& get) {
    return sweep.compute(kernel_, job, {get, [](Kernel& kernel, const Point& point, const Load& table) {
                                          return table(kernel, point);
                                        }});
  }

  std::vector<Complex> results_of(const Rounds& rounds, const Load& get) {
    return kernel_.values_if(rounds.has_line, [&] {
      return compute_all(rounds.turns, [&](const Point& job) { return compute_job(rounds.sweep, job, get); });
    });
  }

  void put_results(const Rounds& rounds, const std::vector<Complex>& results, const Store& put) {
    kernel_.when(rounds.has_line, [&] {
      write_all(rounds.turns, results, [&](const Point& job, const std::vector<Complex>& values) {
        rounds.sweep.write(kernel_, job, values, put);
      });
    });
  }

  void store_results(const Rounds& rounds, const Load& get) {
    kernel_.when(rounds.has_line, [&] {
      for (const Turn& mine : rounds.turns) {
        kernel_.when(mine.exists, [&] {
          rounds.sweep.write(kernel_, mine.job, compute_job(rounds.sweep, mine.job, get), work_.output.store);
        });
      }
    });
  }

  void add_sweep(std::size_t number, bool loads, bool stores) {
    const Rounds rounds = rounds_of(number, loads, stores);
    const Load source = loads ? work_.input.load : get(number);
    if (stores) return store_results(rounds, source);
    const std::vector<Complex> results = results_of(rounds, source);
    if (!loads) barrier();
    put_results(rounds, results, put(number + 1));
    barrier();
  }

  void add_sweeps_in_parts() {
    const std::size_t last = work_.program.sweeps.size() - 1;
    Load source = work_.input.load;
    for (std::size_t number = 0; number < last; ++number) {
      const Rounds rounds = rounds_of(number, number == 0, false);
      const std::vector<Complex> results = results_of(rounds, source);
      const Rounds next = rounds_of(number + 1, false, number + 1 == last);
      std::vector<Complex> values = pass_on(rounds, results, &Complex::re, next, number + 1);
      const std::vector<Complex> imaginary = pass_on(rounds, results, &Complex::im, next, number + 1);
      for (std::size_t i = 0; i < values.size(); ++i) values[i].im = imaginary[i].re;
      source = [values, taken = std::make_shared<std::size_t>()](Kernel&, const Point&) {
        return values.at((*taken)++);
      };
    }
    store_results(rounds_of(last, false, true), source);
  }

  // One part of all that the next sweep will get, as real values in that order.
  std::vector<Complex> pass_on(const Rounds& rounds, const std::vector<Complex>& results, Real Complex::*part,
                               const Rounds& next, std::size_t sweeps_done) {
    if (has_met_) barrier();
    const ValueMap taking_part = [part](Kernel&, const Point&, const Complex& value) {
      return Complex{value.*part, 0};
    };
    put_results(rounds, results, before(taking_part, put(sweeps_done)));
    barrier();
    return kernel_.values_if(next.has_line, [&] {
      return compute_all(next.turns, [&](const Point& job) {
        std::vector<Complex> values;
        for (const Point& point : next.sweep.gets(job)) values.push_back(get(sweeps_done)(kernel_, point));
        return values;
      });
    });
  }

  // The first one also puts the group's loads before its stores, which may go to the same memory.
  void barrier() {
    kernel_.barrier(has_met_ ? Fence::kLocal : Fence::kLocalAndGlobal);
    has_met_ = true;
  }

  Array memory() const {
    return kernel_.tile_array(layout_.pitch * work_.tile.lines,
                              work_.tile.is_in_parts ? Element::kReal : Element::kComplex);
  }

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
  read_later_tile(kernel, target, work, tile_number);
  GpuTile(kernel, target, work, tile_number).emit();
}

}  // namespace clproof::fft
