#include <fmt/format.h>

#include <utility>

#include "clproof/ocl/checked.hpp"
#include "codegen/lanes.hpp"
#include "kernels/line_kernel.hpp"
#include "kernels/tile_layout.hpp"

// The CPU schedule. One work-item takes a line in each lane of its vectors, and loops over each sweep's jobs
// from one array to another, both of which stay in the cache. Where lanes are neighbours in memory, the first
// sweep loads and the last one stores. Other lines are copied in and out.
namespace clproof::fft {
namespace {

class CpuTile {
 public:
  CpuTile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number)
      : kernel_(kernel), work_(work), lanes_(work.tile.lines), period_(cpu_tile_period(work.lines, lanes_)) {
    kernel.set_native_lanes(target.vector_bytes / scalar_bytes(kernel.scalar()));
    const Index period_start = tile_number / ceil_div(period_, lanes_) * period_;
    const Index in_period = tile_number % ceil_div(period_, lanes_);
    is_whole_ = in_period < period_ / lanes_;
    first_line_ = period_start + in_period * lanes_;
    first_of_whole_ = period_start + kernel.bounded(in_period, period_ / lanes_ - 1) * lanes_;
    all_lines_ = first_of_whole_ + Index::lane(kernel, lanes_);
    const std::size_t vectors = cpu_vectors(work.program);
    const std::size_t bytes_each = lanes_ * scalar_bytes(kernel.scalar());
    const bool is_private = vectors * bytes_each <= target.profile.private_bytes;
    array_ = is_private ? kernel.declare_private(kernel.type(lanes_), vectors)
                        : kernel.declare_local(kernel.type(lanes_), vectors, bytes_each);
    address_space_ = is_private ? "private" : "local";
  }

  void emit() {
    const std::vector<Sweep>& sweeps = work_.program.sweeps;
    const Storage own = vectors(0);
    const bool loads = !work_.input.fill && may_connect(work_.lines.input_interleave) &&
                       kernel_.would_succeed([&] { add_sweep(sweeps.front(), work_.input.load, own.store); });
    const bool stores =
        !work_.output.drain && may_connect(work_.lines.output_interleave) &&
        kernel_.would_succeed([&] { add_sweep(sweeps.back(), own.load, work_.output.store); });
    if (!loads) {
      kernel_.when(!is_whole_, [&] { clear_input(); });
      copy(way_in());
    }
    for (std::size_t i = 0; i < sweeps.size(); ++i)
      advance(i, loads && i == 0, stores && i + 1 == sweeps.size());
    if (!stores) copy(way_out());
  }

 private:
  // Between memory and the lines as they are after some sweeps.
  struct Copy {
    std::size_t sweeps_done;
    std::size_t jobs;
    std::function<void(const Point&, const Storage&)> job;
    bool is_rows;
    std::function<void(const Index& start)> block;  // of rows
  };

  // Whether the sweep at an end should reach memory itself, in place of a copy.
  bool may_connect(std::size_t interleave) const {
    return !work_.program.keeps_first_slot && has_neighbouring_lanes(interleave, lanes_);
  }

  void add_sweep(const Sweep& sweep, const Load& get, const Store& put) {
    const LineReader reader{get, std::bind_front(&CpuTile::per_line, this)};
    if (work_.program.keeps_first_slot) put(kernel_, {}, get(kernel_, {}));
    kernel_.loop(sweep.jobs, [&](const Index& job) {
      sweep.write(kernel_, {all_lines_, job}, sweep.compute(kernel_, {all_lines_, job}, reader), put);
    });
  }

  // From one array to the other. Only a whole tile can take the load or the store in place of an array.
  void advance(std::size_t number, bool loads, bool stores) {
    const Sweep& sweep = work_.program.sweeps[number];
    const Load get = vectors(number).load;
    const Store put = vectors(number + 1).store;
    if (!loads && !stores) return add_sweep(sweep, get, put);
    const auto whole_tile = [&] {
      add_sweep(sweep, loads ? work_.input.load : get, stores ? work_.output.store : put);
    };
    kernel_.when(is_whole_, whole_tile, [&] {
      if (loads) {
        clear_input();
        copy_by_lane(way_in(), period_ % lanes_);
      }
      add_sweep(sweep, get, put);
      if (stores) copy_by_lane(way_out(), period_ % lanes_);
    });
  }

  Complex per_line(Kernel& kernel, const Point& point, const Load& table) const {
    std::vector<Complex> scalars;
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      const Index line = first_line_ + lane;
      scalars.push_back(
          table(kernel, {select(line < work_.lines.count, line, first_line_, kernel), point.index}));
    }
    return joined(kernel, scalars);
  }

  // Lanes without a line must not hold numbers that are slow to compute with.
  void clear_input() {
    kernel_.loop(work_.program.inputs, [&](const Index& i) { vectors(0).store(kernel_, {0, i}, {}); });
  }

  Copy way_in() const {
    const Input input = as_jobs(work_.input, work_.program.inputs);
    const auto job = [=, this](const Point& point, const Storage& line) {
      input.do_job(kernel_, point, line.store);
    };
    const auto block = [this](const Index& start) {
      std::vector<Complex> rows;
      for (std::size_t i = 0; i < lanes_; ++i) rows.push_back(work_.input.load(kernel_, along_row(i, start)));
      const std::vector<Complex> values = rows_to_lanes(kernel_, rows);
      for (std::size_t i = 0; i < values.size(); ++i) vectors(0).store(kernel_, {0, start + i}, values[i]);
    };
    return {0, input.jobs, job, work_.lines.input_interleave == 1 && !work_.input.fill, block};
  }

  Copy way_out() const {
    const std::size_t sweeps_done = work_.program.sweeps.size();
    const Output output = as_jobs(work_.output, work_.program.outputs);
    const auto job = [=, this](const Point& point, const Storage& line) {
      output.drain(kernel_, point, line.load);
    };
    const auto block = [=, this](const Index& start) {
      std::vector<Complex> values;
      for (std::size_t i = 0; i < block_points(); ++i)
        values.push_back(vectors(sweeps_done).load(kernel_, {0, start + i}));
      const std::vector<Complex> rows = lanes_to_rows(kernel_, values);
      for (std::size_t i = 0; i < lanes_; ++i) work_.output.store(kernel_, along_row(i, start), rows[i]);
    };
    return {sweeps_done, output.jobs, job, work_.lines.output_interleave == 1 && !work_.output.drain, block};
  }

  std::size_t block_points() const { return lanes_ / 2; }

  Point along_row(std::size_t lane, const Index& start) const {
    return {first_of_whole_ + lane, start + Index::lane(kernel_, block_points())};
  }

  // The best way that the stages allow: blocks of rows, all lines at once, or lane by lane.
  void copy(const Copy& way) {
    const auto whole_tile = [&] {
      std::size_t done = 0;
      const auto in_blocks = [&] {
        kernel_.loop(way.jobs / block_points(), [&](const Index& i) { way.block(i * block_points()); });
      };
      if (way.is_rows && lanes_ > 1 && kernel_.attempt(in_blocks))
        done = way.jobs - way.jobs % block_points();
      kernel_.loop(way.jobs - done, [&](const Index& i) {
        way.job({all_lines_, i + done}, vectors(way.sweeps_done));
      });
    };
    const std::size_t rest = period_ % lanes_;
    if (!kernel_.attempt([&] { kernel_.when(is_whole_, whole_tile, [&] { copy_by_lane(way, rest); }); }))
      copy_by_lane(way, select(is_whole_, lanes_, rest, kernel_));
  }

  void copy_by_lane(const Copy& way, const Index& lanes) {
    kernel_.loop(way.jobs, [&](const Index& i) {
      kernel_.loop(lanes, [&](const Index& lane) {
        way.job({first_line_ + lane, i}, one_lane(way.sweeps_done, lane));
      });
    });
  }

  // The lines after that many sweeps, by `place` of each of a point's two parts.
  Storage storage(std::size_t sweeps_done, std::size_t lanes,
                  const std::function<std::string(const Index&)>& place) const {
    const std::size_t start = sweeps_done % 2 * cpu_vectors(work_.program) / 2;
    const auto load = [=](Kernel& kernel, const Point& point) {
      const auto part = [&](std::size_t which) {
        return Real(kernel, kernel.evaluate(kernel.type(lanes), place(point.index * 2 + start + which)),
                    lanes);
      };
      return Complex{part(0), part(1)};
    };
    const auto store = [=](Kernel& kernel, const Point& point, const Complex& value) {
      kernel.statement(fmt::format("{} = {};", place(point.index * 2 + start), value.re.text(kernel)));
      kernel.statement(fmt::format("{} = {};", place(point.index * 2 + start + 1), value.im.text(kernel)));
    };
    return {load, store};
  }

  Storage vectors(std::size_t sweeps_done) const {
    return storage(sweeps_done, lanes_, [this](const Index& vector) { return vector.subscript(array_); });
  }

  // By bytes, since rusticl 22.3 miscompiles a subscript of a vector that is cast to scalars.
  Storage one_lane(std::size_t sweeps_done, const Index& lane) const {
    const Index offset = component_of(kernel_, lane, lanes_) * scalar_bytes(kernel_.scalar());
    return storage(sweeps_done, 1, [this, offset](const Index& vector) {
      return fmt::format("*({0} {1}*)(({0} char*)&{2} + {3})", address_space_, kernel_.type(),
                         vector.subscript(array_), offset.text());
    });
  }

  Kernel& kernel_;
  const LineKernel& work_;
  std::size_t lanes_;
  std::size_t period_;
  Index first_line_;
  Index first_of_whole_;  // the same, with the bound that a whole tile has
  Index all_lines_;
  Condition is_whole_;
  std::string array_;
  std::string address_space_;
};

}  // namespace

void emit_cpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number) {
  CpuTile(kernel, target, work, tile_number).emit();
}

}  // namespace clproof::fft
