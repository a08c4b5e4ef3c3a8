#pragma once

#include <optional>
#include <vector>

#include "clproof/fft/problem.hpp"
#include "status.hpp"

namespace clproof::clfft {

// The input or the output.
struct SideSettings {
  clfftLayout layout = CLFFT_COMPLEX_INTERLEAVED;
  std::vector<std::size_t> strides;
  std::size_t distance = 0;
  std::optional<fft::Callback> callback;
  ocl::Buffer user_data;
};

// What the setters were given. They may contradict each other until the plan is baked.
struct Settings {
  ocl::Context context;
  std::vector<std::size_t> lengths;
  std::size_t batch = 1;
  clfftPrecision precision = CLFFT_SINGLE;
  clfftResultLocation location = CLFFT_INPLACE;
  clfftResultTransposed transposed = CLFFT_NOTRANSPOSE;
  double forward_scale = 1;
  double backward_scale = 1;
  SideSettings input;
  SideSettings output;
};

// 1, 2 or 3.
std::size_t rank_of(clfftDim dim);

std::vector<std::size_t> read_lengths(clfftDim dim, const std::size_t* lengths);

Settings default_settings(cl_context context, std::vector<std::size_t> lengths);

bool is_allowed_pair(clfftLayout input, clfftLayout output);

// For real data, the layouts' own whatever is asked for.
fft::Direction direction_of(const Settings& settings, clfftDirection asked);

fft::Problem problem_of(const Settings& settings, fft::Direction direction);

}  // namespace clproof::clfft
