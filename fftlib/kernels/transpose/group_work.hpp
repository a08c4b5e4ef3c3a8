#pragma once

#include <cstddef>
#include <functional>

#include "codegen/kernel.hpp"
#include "device/target.hpp"

// How a work-group shares the copying of a rectangle of values.
namespace clproof::fft::transposes {

constexpr std::size_t kReadsInFlight = 8;  // of a work-item

// x counts along memory, so neighbouring work-items get neighbouring x.
struct Cell {
  Index x;
  Index y;
};

struct Copy {
  std::size_t width = 1;
  std::size_t height = 1;
  std::function<Condition(const Cell&)> exists;
  std::function<Complex(const Cell&)> read;
  std::function<void(const Cell&, const Complex&)> write;
};

// A work-item reads several values before it writes any, so that it waits for memory once for all of them.
void copy_together(Kernel& kernel, const Copy& copy, std::size_t reads_in_flight = kReadsInFlight);

// For a group that copies `bytes` between two barriers. The CPU schedule has one work-item, which loops.
std::size_t group_size_for(const Target& target, std::size_t bytes);

}  // namespace clproof::fft::transposes
