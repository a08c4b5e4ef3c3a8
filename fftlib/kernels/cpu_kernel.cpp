#include <fmt/core.h>

#include <utility>

#include "clproof/ocl/checked.hpp"
#include "codegen/lanes.hpp"
#include "kernels/line_kernel.hpp"
#include "kernels/tile_layout.hpp"

// The CPU schedule. One work-item takes a line in each lane of its vectors, copies them into arrays that stay
// in the cache, and loops over each sweep's jobs from one array to the other.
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
    copy_in();
    for (const Sweep& sweep : work_.program.sweeps) add_sweep(sweep);
    copy_out();
  }

 private:
  using Job = std::function<void(const Point&, const Storage&)>;

  void add_sweep(const Sweep& sweep) {
    const LineReader reader{vectors().load, std::bind_front(&CpuTile::per_line, this)};
    side_ = 1 - side_;
    const Store put = vectors().store;
    if (work_.program.keeps_first_slot) put(kernel_, {}, reader.get(kernel_, {}));
    kernel_.loop(sweep.jobs, [&](const Index& job) {
      sweep.write(kernel_, {all_lines_, job}, sweep.compute(kernel_, {all_lines_, job}, reader), put);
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

  void copy_in() {
    // Lanes without a line must not hold numbers that are slow to compute with.
    kernel_.when(!is_whole_, [&] {
      kernel_.loop(work_.program.inputs, [&](const Index& i) { vectors().store(kernel_, {0, i}, {}); });
    });
    const Input input = as_jobs(work_.input, work_.program.inputs);
    const auto block = [&](const Index& start) {
      std::vector<Complex> rows;
      for (std::size_t i = 0; i < lanes_; ++i) rows.push_back(work_.input.load(kernel_, along_row(i, start)));
      const std::vector<Complex> values = rows_to_lanes(kernel_, rows);
      for (std::size_t i = 0; i < values.size(); ++i) vectors().store(kernel_, {0, start + i}, values[i]);
    };
    copy(input.jobs, work_.lines.input_interleave == 1 && !work_.input.fill, block,
         [&](const Point& job, const Storage& line) { input.fill(kernel_, job, line.store); });
  }

  void copy_out() {
    const Output output = as_jobs(work_.output, work_.program.outputs);
    const auto block = [&](const Index& start) {
      std::vector<Complex> values;
      for (std::size_t i = 0; i < block_points(); ++i)
        values.push_back(vectors().load(kernel_, {0, start + i}));
      const std::vector<Complex> rows = lanes_to_rows(kernel_, values);
      for (std::size_t i = 0; i < lanes_; ++i) work_.output.store(kernel_, along_row(i, start), rows[i]);
    };
    copy(output.jobs, work_.lines.output_interleave == 1 && !work_.output.drain, block,
         [&](const Point& job, const Storage& line) { output.drain(kernel_, job, line.load); });
  }

  std::size_t block_points() const { return lanes_ / 2; }

  Point along_row(std::size_t lane, const Index& start) const {
    return {first_of_whole_ + lane, start + Index::lane(kernel_, block_points())};
  }

  // The best way that the stages allow: blocks of rows, all lines at once, or lane by lane.
  void copy(std::size_t jobs, bool is_rows, const std::function<void(const Index&)>& block, const Job& job) {
    const auto whole_tile = [&] {
      std::size_t done = 0;
      const auto in_blocks = [&] {
        kernel_.loop(jobs / block_points(), [&](const Index& i) { block(i * block_points()); });
      };
      if (is_rows && lanes_ > 1 && kernel_.attempt(in_blocks)) done = jobs - jobs % block_points();
      kernel_.loop(jobs - done, [&](const Index& i) { job({all_lines_, i + done}, vectors()); });
    };
    const auto by_lane = [&](const Index& lanes) {
      kernel_.loop(jobs, [&](const Index& i) {
        kernel_.loop(lanes, [&](const Index& lane) { job({first_line_ + lane, i}, one_lane(lane)); });
      });
    };
    const std::size_t rest = period_ % lanes_;
    if (!kernel_.attempt([&] { kernel_.when(is_whole_, whole_tile, [&] { by_lane(rest); }); })) {
      by_lane(select(is_whole_, lanes_, rest, kernel_));
    }
  }

  // The current copy of the lines, by `place` of each of a point's two parts.
  Storage storage(std::size_t lanes, const std::function<std::string(const Index&)>& place) const {
    const std::size_t start = side_ * cpu_vectors(work_.program) / 2;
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

  Storage vectors() const {
    return storage(lanes_, [this](const Index& vector) { return vector.subscript(array_); });
  }

  // By bytes, since rusticl 22.3 miscompiles a subscript of a vector that is cast to scalars.
  Storage one_lane(const Index& lane) const {
    return storage(1, [this, offset = lane * scalar_bytes(kernel_.scalar())](const Index& vector) {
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
  std::size_t side_ = 0;
};

}  // namespace

void emit_cpu_tile(Kernel& kernel, const Target& target, const LineKernel& work, const Index& tile_number) {
  CpuTile(kernel, target, work, tile_number).emit();
}

}  // namespace clproof::fft
