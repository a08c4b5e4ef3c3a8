#include "arguments.hpp"

#include <fmt/format.h>

#include <span>

namespace clproof::fft::c {
namespace {

template <class Struct>
const Struct& sized(const Struct* given, std::string_view name) {
  require_pointer(given, name);
  if (given->size != sizeof(Struct)) {
    throw BadArgument(fmt::format("{}->size is {}, and this release of the library knows only {}", name,
                                  given->size, sizeof(Struct)));
  }
  return *given;
}

// The C constants count as the C++ enumerators do.
template <class Enum>
Enum constant(int value, int last, std::string_view name) {
  if (value < 0 || value > last) throw BadArgument(fmt::format("{} is no value for '{}'", value, name));
  return static_cast<Enum>(value);
}

// Those whose 0 asks for the default.
template <class Enum>
std::optional<Enum> optional_constant(int value, int last, std::string_view name) {
  if (constant<int>(value, last, name) == 0) return std::nullopt;
  return static_cast<Enum>(value - 1);
}

// The count is checked first, so that a wild one reads nothing.
template <class T>
std::span<const T> list(const T* first, std::size_t count, std::string_view name,
                        std::size_t most = kMostDimensions) {
  if (count > most) {
    throw Error(ErrorKind::kInvalidProblem,
                fmt::format("an array has at most {} {}, not {}", most, name, count));
  }
  if (count != 0) require_pointer(first, name);
  return {first, count};
}

void read_side(ArrayLayout& layout, int encoding, const clproof_fft_window* windows, std::size_t rank) {
  layout.encoding = constant<Encoding>(encoding, CLPROOF_FFT_INT16, "encoding");
  for (const auto& [extent, start] : list(windows, windows == nullptr ? 0 : rank, "windows")) {
    layout.extents.push_back(extent);
    layout.starts.push_back(start);
  }
}

void read_extras(ArrayProblem& problem, const clproof_fft_array& array) {
  problem.product = constant<Product>(array.product, CLPROOF_FFT_CORRELATION, "product");
  const auto strides =
      list(array.spectrum_strides, array.spectrum_strides == nullptr ? 0 : array.rank, "strides");
  problem.spectrum_strides = {strides.begin(), strides.end()};
  const auto text = [](const char* given) { return given == nullptr ? "" : given; };
  problem.callbacks = {text(array.callback_source), text(array.pre), text(array.post), array.scalar_count};
  const auto flags = constant<int>(array.adjustable, 2 * CLPROOF_FFT_ANY_SCALE - 1, "adjustable");
  const auto has = [flags](int flag) { return (flags & flag) != 0; };
  problem.adjustable = {has(CLPROOF_FFT_ANY_DIRECTION), has(CLPROOF_FFT_ANY_BATCH),
                        has(CLPROOF_FFT_ANY_OFFSETS), has(CLPROOF_FFT_ANY_SCALE)};
}

}  // namespace

void require_pointer(const void* pointer, std::string_view name) {
  if (pointer == nullptr) throw BadArgument(fmt::format("'{}' is null", name));
}

ArrayProblem problem_of(const clproof_fft_array* given) {
  const clproof_fft_array& array = sized(given, "problem");
  constant<int>(array.reserved, 0, "reserved");
  const std::span<const std::size_t> axes = list(array.axes, array.axis_count, "axes");
  ArrayProblem problem{
      .axes = {axes.begin(), axes.end()},
      .precision = constant<Precision>(array.precision, CLPROOF_FFT_DOUBLE, "precision"),
      .direction = optional_constant<Direction>(array.direction, CLPROOF_FFT_BACKWARD, "direction"),
      .normalization =
          constant<Normalization>(array.normalization, CLPROOF_FFT_NORM_FORWARD, "normalization"),
      .placement = constant<Placement>(array.placement, CLPROOF_FFT_OUT_OF_PLACE, "placement"),
      .input = {constant<Format>(array.in_format, CLPROOF_FFT_REAL, "in_format"), {}, array.in_offset},
      .output = {constant<Format>(array.out_format, CLPROOF_FFT_REAL, "out_format"), {}, array.out_offset},
      .scale = array.scale == nullptr ? 1 : *array.scale,
      .orthogonalize = optional_constant<bool>(array.ends, CLPROOF_FFT_ORTHOGONAL_ENDS, "ends")};
  for (const clproof_fft_dimension& dimension : list(array.dimensions, array.rank, "dimensions")) {
    problem.shape.push_back(dimension.length);
    problem.input.strides.push_back(dimension.in_stride);
    problem.output.strides.push_back(dimension.out_stride);
  }
  if (array.kinds != nullptr) {
    for (const int kind : list(array.kinds, axes.empty() ? array.rank : axes.size(), "kinds"))
      problem.kinds.push_back(constant<DctKind>(kind, CLPROOF_FFT_DST4, "kinds"));
  }
  read_side(problem.input, array.in_encoding, array.in_windows, array.rank);
  read_side(problem.output, array.out_encoding, array.out_windows, array.rank);
  read_extras(problem, array);
  return problem;
}

Arguments arguments_of(const clproof_fft_arguments* given) {
  const clproof_fft_arguments& all = sized(given, "arguments");
  constant<int>(all.reserved, 0, "reserved");
  const std::span<const double> scalars = list(all.scalars, all.scalar_count, "scalars", kMostScalars);
  return {optional_constant<Direction>(all.direction, CLPROOF_FFT_BACKWARD, "direction"),
          all.batch == 0 ? std::nullopt : std::optional(all.batch),
          all.in_offset,
          all.out_offset,
          all.scale == nullptr ? 1 : *all.scale,
          {scalars.begin(), scalars.end()}};
}

Buffers buffers_of(const clproof_fft_buffers* given) {
  const clproof_fft_buffers& all = sized(given, "buffers");
  return {all.input,    all.input_imag, all.output,  all.output_imag,
          all.pre_data, all.post_data,  all.scratch, all.spectrum};
}

Options options_of(unsigned flags) {
  if (flags >= 2 * CLPROOF_FFT_PATIENT)
    throw BadArgument(fmt::format("the flags {:#x} hold an unknown one", flags));
  const auto has = [flags](unsigned flag) { return (flags & flag) != 0; };
  Options options{.cache = has(CLPROOF_FFT_NO_CACHE) ? nullptr : ProgramCache::shared(),
                  .allow_overlap = has(CLPROOF_FFT_ALLOW_OVERLAP)};
  if (has(CLPROOF_FFT_PORTABLE)) options.kernels = Kernels::kPortable;
  if (has(CLPROOF_FFT_NO_SCRATCH)) options.no_scratch = true;
  if (has(CLPROOF_FFT_MEASURE)) options.effort = Effort::kMeasure;
  if (has(CLPROOF_FFT_PATIENT)) options.effort = Effort::kPatient;
  return options;
}

}  // namespace clproof::fft::c
