#pragma once

#include <gmock/gmock.h>

#include <array>
#include <complex>
#include <numbers>
#include <utility>
#include <vector>

#include "clproof/fft/problem.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof::fft {

using Values = std::vector<std::complex<float>>;

// Holds commands back until it is opened, at the latest when a test gives up.
class Gate {
 public:
  explicit Gate(const ocl::OpenDevice& device)
      : event_(ocl::Event::create("clCreateUserEvent", clCreateUserEvent, device.context.get())) {}
  ~Gate() { open(); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  const ocl::Event& event() const { return event_; }
  std::array<cl_event, 1> list() const { return {event_.get()}; }

  void open() {
    if (!std::exchange(is_open_, true)) clSetUserEventStatus(event_.get(), CL_COMPLETE);
  }

 private:
  ocl::Event event_;
  bool is_open_ = false;
};

class Api : public ::testing::Test {
 protected:
  Plan plan_of(const Problem& problem) const {
    return make_plan(device_.context.get(), device_.id, problem, {.cache = nullptr});
  }

  Plan plan_without_scratch(const Problem& problem) const {
    return make_plan(device_.context.get(), device_.id, problem, {.no_scratch = true, .cache = nullptr});
  }

  ocl::Buffer impulse(std::size_t length, std::size_t position,
                      cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    Values values(length);
    values.at(position) = 1;
    ocl::Buffer buffer = ocl::create_buffer(device_.context.get(), length * sizeof(values[0]), flags);
    ocl::write_buffer(device_.queue.get(), buffer.get(), std::as_bytes(std::span(values)));
    return buffer;
  }

  Values contents(const ocl::Buffer& buffer) const {
    Values values(ocl::buffer_bytes(buffer.get()) / sizeof(values[0]));
    ocl::read_buffer(device_.queue.get(), buffer.get(), std::as_writable_bytes(std::span(values)));
    return values;
  }

  void expect_spectrum_of_impulse(const ocl::Buffer& buffer, std::size_t position) const {
    expect_spectrum_of_impulse(contents(buffer), position);
  }

  static void expect_spectrum_of_impulse(const Values& values, std::size_t position) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      const double turns = static_cast<double>(k * position) / static_cast<double>(values.size());
      ASSERT_LT(std::abs(std::complex<double>(values[k]) - std::polar(1.0, -2 * std::numbers::pi * turns)),
                1e-5)
          << k;
    }
  }

  ocl::OpenDevice device_{ocl::select_device({}).id};
};

constexpr std::size_t kNeedsScratch = 65536;

}  // namespace clproof::fft
