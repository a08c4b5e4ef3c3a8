#include "client/profile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "text/table.hpp"
#include "text/units.hpp"
#include "transform_checks/fft_traits.hpp"
#include "transform_checks/timing.hpp"

namespace clproof::fft_checks {
namespace {

ocl::Event marker(cl_command_queue queue) {
  cl_event event = nullptr;
  ocl::check(clEnqueueMarker(queue, &event), "clEnqueueMarker");
  return ocl::Event::adopt(event);
}

// The usual convention: 5 N log2 N for a complex transform, and half of that for a real one.
double operations(const fft::Problem& problem) {
  const auto points = static_cast<double>(points_of(problem));
  return (is_real(problem) ? 2.5 : 5) * points * std::log2(points) * static_cast<double>(problem.batch);
}

std::size_t data_bytes(const fft::Problem& problem) {
  return std::max(input_side(problem).scalars(), output_side(problem).scalars()) *
         fft::scalar_bytes(problem.precision);
}

std::string heading(const fft::Problem& problem) {
  const fft::Problem full = fft::resolved(problem);
  return fmt::format("Length {}, batch {}, input strides {} distance {}, output strides {} distance {}\n",
                     fmt::join(full.lengths, "x"), full.batch, fmt::join(full.input.strides, ","),
                     full.input.distance, fmt::join(full.output.strides, ","), full.output.distance);
}

}  // namespace

std::string profile(const ocl::OpenDevice& device, const fft::Problem& problem, const Transform& transform,
                    const fft::Buffers& buffers, std::size_t samples) {
  cl_command_queue queue = device.queue.get();
  const DeviceTimes timing = time_on_device(device, {samples}, [&] {
    if (transform.own) return transform.own->enqueue_steps(queue, buffers);
    std::vector<ocl::Event> markers{marker(queue)};
    transform.enqueue(queue, buffers, {});
    markers.push_back(marker(queue));
    return markers;
  });
  const auto enqueue_copy = copy_kernel(device, data_bytes(problem));
  const MeanTime copy =
      time_on_device(device, {samples}, [&] { return std::vector{enqueue_copy()}; }).overall;

  using enum text::Table::Align;
  text::Table table({{"Kernel", kLeft, 28},
                     {"Global size", kRight, 12},
                     {"Group", kRight, 6},
                     {"Time (ns)", kRight, 12},
                     {"Gflops", kRight, 10},
                     {"x copy", kRight, 7},
                     {" Samples kept"}},
                    1);
  const auto add_row = [&](const std::string& name, const fft::StepInfo* step, const MeanTime& time,
                           double work) {
    table.add_row({name, step != nullptr ? std::to_string(step->groups * step->group_size) : "",
                   step != nullptr ? std::to_string(step->group_size) : "",
                   std::to_string(std::llround(time.mean_ns)),
                   work > 0 ? fmt::format("{:.1f}", work / time.mean_ns) : "",
                   fmt::format("{:.3f}", time.mean_ns / copy.mean_ns),
                   fmt::format(" {}, {:.0f} to {:.0f} ns", time.kept, time.least_ns, time.most_ns)});
  };
  if (transform.own) {
    const auto& steps = transform.own->steps();
    for (std::size_t i = 0; i < std::min(steps.size(), timing.steps.size()); ++i) {
      add_row(steps[i].kernel, &steps[i], timing.steps[i], operations(problem));
    }
  }
  add_row("overall", nullptr, timing.overall, operations(problem));
  add_row("copy of " + text::format_bytes(data_bytes(problem)), nullptr, copy, 0);
  return heading(problem) + table.text();
}

}  // namespace clproof::fft_checks
