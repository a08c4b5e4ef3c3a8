#include "settings.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace clproof::clfft {
namespace {

// In the order of clfftLayout.
constexpr std::array kFormats{fft::Format::kInterleaved, fft::Format::kPlanar,
                              fft::Format::kHermitianInterleaved, fft::Format::kHermitianPlanar,
                              fft::Format::kReal};

fft::Format format_of(clfftLayout layout) {
  return kFormats.at(layout - CLFFT_COMPLEX_INTERLEAVED);
}

// A single transform has no distance, so programs leave any value there.
fft::Layout layout_of(const SideSettings& side, const Settings& settings) {
  const std::size_t rank = settings.lengths.size();
  require(side.strides.size() >= rank, CLFFT_INVALID_PLAN);
  require(settings.batch == 1 || side.distance != 0, CLFFT_NOTIMPLEMENTED);
  std::vector<std::size_t> strides = side.strides;
  strides.resize(rank);
  return {format_of(side.layout), strides, settings.batch == 1 ? 0 : side.distance};
}

}  // namespace

std::size_t rank_of(clfftDim dim) {
  require(dim == CLFFT_1D || dim == CLFFT_2D || dim == CLFFT_3D, CLFFT_NOTIMPLEMENTED);
  return dim;
}

std::vector<std::size_t> read_lengths(clfftDim dim, const std::size_t* lengths) {
  const std::size_t* first = &at(lengths);
  std::vector<std::size_t> read(first, first + rank_of(dim));
  require(std::ranges::count(read, 0U) == 0, CLFFT_INVALID_ARG_VALUE);
  return read;
}

Settings default_settings(cl_context context, std::vector<std::size_t> lengths) {
  require(context != nullptr, CLFFT_INVALID_CONTEXT);
  Settings settings{ocl::Context::retain(context), std::move(lengths)};
  double points = 1;
  settings.input.distance = 1;
  for (const std::size_t length : settings.lengths) {
    settings.input.strides.push_back(settings.input.distance);
    // Lengths whose product wraps round are refused when the plan is baked.
    settings.input.distance *= length;
    points *= static_cast<double>(length);
  }
  settings.output = settings.input;
  settings.backward_scale = 1 / points;
  return settings;
}

bool is_allowed_pair(clfftLayout input, clfftLayout output) {
  if (input < CLFFT_COMPLEX_INTERLEAVED || output < CLFFT_COMPLEX_INTERLEAVED) return false;
  return (input == CLFFT_REAL) == fft::is_hermitian(format_of(output)) &&
         (output == CLFFT_REAL) == fft::is_hermitian(format_of(input));
}

fft::Direction direction_of(const Settings& settings, clfftDirection asked) {
  if (settings.input.layout == CLFFT_REAL) return fft::Direction::kForward;
  if (settings.output.layout == CLFFT_REAL) return fft::Direction::kBackward;
  require(asked == CLFFT_FORWARD || asked == CLFFT_BACKWARD, CLFFT_INVALID_ARG_VALUE);
  return asked == CLFFT_FORWARD ? fft::Direction::kForward : fft::Direction::kBackward;
}

fft::Problem problem_of(const Settings& settings, fft::Direction direction) {
  const bool transposed = settings.transposed == CLFFT_TRANSPOSED;
  require(!transposed || settings.lengths.size() == 2, CLFFT_TRANSPOSED_NOTIMPLEMENTED);
  fft::Problem problem{
      .lengths = settings.lengths,
      .batch = settings.batch,
      .precision = settings.precision == CLFFT_DOUBLE ? fft::Precision::kDouble : fft::Precision::kSingle,
      .direction = direction,
      .placement =
          settings.location == CLFFT_INPLACE ? fft::Placement::kInPlace : fft::Placement::kOutOfPlace,
      .input = layout_of(settings.input, settings),
      .output = layout_of(settings.output, settings),
      .scale = direction == fft::Direction::kForward ? settings.forward_scale : settings.backward_scale,
      .transposed = transposed,
      .pre = settings.input.callback,
      .post = settings.output.callback};
  if (transposed) {
    // Programs give the strides of the result as if it were not transposed, and mean it to be packed.
    const std::size_t row =
        fft::is_hermitian(problem.output.format) ? 1 + settings.lengths[0] / 2 : settings.lengths[0];
    if (problem.output.strides == std::vector<std::size_t>{1, row})
      problem.output.strides[1] = settings.lengths[1];
  }
  return problem;
}

}  // namespace clproof::clfft
