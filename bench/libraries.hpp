#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/ocl/context.hpp"

namespace clproof::bench {

enum class Place { kOpencl, kCuda, kHost };

// A library that fft_bench can time.
struct TimedLibrary {
  const char* name;
  Place data;
  const char* marker;  // an SVG path. Each has a shape of its own, so that a chart reads without colour too.
  const char* colour;
};

constexpr auto kTimedLibraries = std::to_array<TimedLibrary>({
    {"clproof", Place::kOpencl, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "#0050b0"},
    {"cufft", Place::kCuda, "m-4-4h8v8h-8z", "#009e73"},
    {"vkfft", Place::kOpencl, "m0-5l5 5l-5 5l-5-5z", "#d55e00"},
    {"clfft", Place::kOpencl, "m-4-4l8 8m0-8l-8 8", "#777"},
    {"fftw", Place::kHost, "m0-5l5 9h-10z", "#aa4499"},
    {"mkl", Place::kHost, "m0 5l5-9h-10z", "#997700"},
});

// Throws a cli::UsageError for another name.
const TimedLibrary& timed_library(std::string_view name);

// Those that `wanted` names with commas between them. Without it, all that are there and suit the device.
std::vector<std::string> choose_libraries(const std::string& wanted, const ocl::OpenDevice& device);

}  // namespace clproof::bench
