#include "transform_checks/drawn_array.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "transform_checks/array_model.hpp"

namespace clproof {
namespace {

using fft::Format;
using namespace array_features;

enum Shape : std::size_t { kSmoothLines, kPrime, kLongLine, kTwoAxes, kAnyAxes };
enum FourierKind : std::size_t { kComplex, kFromReal, kToReal, kComplexProduct, kRealProduct };
enum Window : std::size_t { kWhole, kFirstPoints, kShifted, kAnyWindow };
enum Freedom : std::size_t { kNothing, kBatch, kOffsetsAndScale, kDirection, kEverything };
constexpr std::size_t kMixedKinds = 4;
constexpr std::size_t kPlanarViews = 2;

bool one_in(std::size_t count, Random& random) {
  return random.below(count) == 0;
}

// std::shuffle differs between standard libraries.
std::vector<std::size_t> draw_order(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random.below(i)]);
  return order;
}

std::vector<std::size_t> draw_shape(std::size_t most_points, Random& random) {
  std::vector<std::size_t> shape(random.between(1, one_in(3, random) ? fft::kMostDimensions : 4));
  auto room = static_cast<double>(most_points);
  auto left = static_cast<double>(shape.size());
  for (const std::size_t dimension : draw_order(shape.size(), random)) {
    const double share = std::min(1.0, static_cast<double>(random.between(0, 16)) / 8 / left--);
    shape[dimension] = static_cast<std::size_t>(std::pow(room, share));
    room /= static_cast<double>(shape[dimension]);
  }
  return shape;
}

std::size_t draw_smooth(std::size_t most, Random& random) {
  std::size_t length = 1;
  for (std::size_t factor = 2; length * factor <= most; factor = random.pick(std::array{2, 2, 2, 3, 5, 7}))
    length *= factor;
  return length;
}

// The lines of the first shapes lie between two batches, of which the second is often 1.
void draw_axes(fft::ArrayProblem& problem, std::size_t shape, std::size_t most_points, Random& random) {
  if (shape == kAnyAxes) {
    problem.shape = draw_shape(most_points, random);
    problem.axes = draw_order(problem.shape.size(), random);
    // Each axis is a kernel to compile.
    problem.axes.resize(random.between(1, std::min<std::size_t>(problem.shape.size(), 4)));
    if (!problem.adjustable.batch || std::ranges::count(problem.axes, 0U) == 0) return;
    if (problem.shape.size() == fft::kMostDimensions) return draw_axes(problem, shape, most_points, random);
    problem.shape.insert(problem.shape.begin(), random.between(1, 3));
    for (std::size_t& axis : problem.axes) ++axis;
    return;
  }
  const auto root = static_cast<std::size_t>(std::sqrt(most_points));
  std::vector<std::size_t> lengths{draw_smooth(shape == kLongLine ? most_points : root, random)};
  if (shape == kPrime) lengths = {random.pick(std::array<std::size_t, 6>{17, 37, 74, 101, 227, 1009})};
  if (shape == kSmoothLines && one_in(4, random))
    lengths = {random.pick(std::array<std::size_t, 3>{9, 35, 75})};
  problem.axes = {1};
  if (shape == kTwoAxes) {
    lengths.push_back(random.between(2, root / 2));
    problem.axes = one_in(3, random) ? Axes{2, 1} : Axes{1, 2};
  }
  problem.shape = {random.between(1, shape == kLongLine || shape == kTwoAxes ? 3 : 40)};
  problem.shape.insert(problem.shape.end(), lengths.begin(), lengths.end());
  if (one_in(3, random)) problem.shape.push_back(random.between(2, shape == kLongLine ? 2 : 5));
}

// A view of a larger array: its dimensions in any order, some reversed and some with gaps. A batch that may
// grow is the slowest.
void draw_view(fft::ArrayLayout& layout, const std::vector<std::size_t>& extents, bool grows,
               Random& random) {
  layout.strides.resize(extents.size());
  layout.offset = random.below(4);
  std::size_t step = one_in(4, random) ? 2 : 1;
  std::vector<std::size_t> order = draw_order(extents.size(), random);
  if (grows) std::iter_swap(std::ranges::find(order, 0U), order.end() - 1);
  for (const std::size_t dimension : order) {
    const bool is_reversed = one_in(3, random);
    layout.strides[dimension] = static_cast<std::ptrdiff_t>(step) * (is_reversed ? -1 : 1);
    if (is_reversed) layout.offset += (extents[dimension] - 1) * step;
    step = step * extents[dimension] + (one_in(4, random) ? 1 : 0);
  }
}

void draw_views(fft::ArrayProblem& problem, Random& random) {
  const auto input = fft::extents(problem, fft::Side::kInput);
  const auto output = fft::extents(problem, fft::Side::kOutput);
  draw_view(problem.input, input, problem.adjustable.batch, random);
  const bool is_real = fft::is_hermitian(problem.input.format) || fft::is_hermitian(problem.output.format);
  if (one_in(2, random) || is_real || input != output)
    draw_view(problem.output, output, problem.adjustable.batch, random);
}

void draw_formats(fft::ArrayProblem& problem, const Choice& choice, Random& random) {
  const std::size_t kind = choice[kKind];
  const bool is_in_place = problem.placement == fft::Placement::kInPlace;
  const bool is_planar = choice[kLayout] == kPlanarViews;
  if (kind == kComplexProduct || kind == kRealProduct) {
    problem.product = one_in(2, random) ? fft::Product::kConvolution : fft::Product::kCorrelation;
    problem.normalization = fft::Normalization::kNone;
  }
  if (kind == kComplex || kind == kComplexProduct) {
    problem.input.format = is_planar ? Format::kPlanar : Format::kInterleaved;
    problem.output.format = is_in_place || one_in(2, random) ? problem.input.format : Format::kInterleaved;
    if (one_in(2, random)) std::swap(problem.input, problem.output);
    return;
  }
  problem.input.format = problem.output.format = Format::kReal;
  if (kind == kRealProduct) return;
  (kind == kFromReal ? problem.output : problem.input).format =
      is_planar && !is_in_place ? Format::kHermitianPlanar : Format::kHermitianInterleaved;
}

void draw_kinds(fft::ArrayProblem& problem, std::size_t type, Random& random) {
  problem.input.format = problem.output.format = Format::kReal;
  for (const std::size_t axis : problem.axes) {
    const std::size_t kind = type == kMixedKinds ? random.below(8) : type + 4 * random.below(2);
    problem.kinds.push_back(static_cast<fft::DctKind>(kind == 0 && problem.shape[axis] == 1 ? 4 : kind));
  }
  if (one_in(3, random)) problem.orthogonalize = one_in(2, random);
}

void draw_window(fft::ArrayLayout& layout, const Axes& points, const Axes& axes, std::size_t window,
                 Random& random) {
  if (window == kWhole) return;
  layout.shifted = window == kShifted;
  if (layout.shifted && !one_in(3, random)) return;
  layout.extents = points;
  if (window == kAnyWindow) layout.starts.resize(points.size());
  for (const std::size_t axis : axes) {
    layout.extents[axis] = one_in(3, random) ? (points[axis] + 1) / 2 : random.between(1, points[axis]);
    if (window == kAnyWindow) layout.starts[axis] = random.below(points[axis]);
  }
}

// A spectrum for each batch item, in an order of its own.
void draw_spectrum(fft::ArrayProblem& problem, Random& random) {
  problem.spectrum_strides.resize(problem.shape.size());
  std::size_t step = 1;
  for (const std::size_t dimension : draw_order(problem.shape.size(), random)) {
    if (dimension != 0 || !problem.adjustable.batch)
      problem.spectrum_strides[dimension] = std::exchange(step, step * problem.shape[dimension]);
  }
}

fft::Adjustable adjustable_of(const Choice& choice) {
  const auto has = [&](Freedom one) {
    return choice[kAdjustable] == one || choice[kAdjustable] == kEverything;
  };
  Choice turning = choice;
  turning[kAdjustable] = kDirection;
  return {has(kDirection) && is_possible(turning), has(kBatch), has(kOffsetsAndScale), has(kOffsetsAndScale)};
}

}  // namespace

bool array_features::is_possible(const Choice& choice) {
  const bool has_integers = choice[kInputEncoding] == static_cast<std::size_t>(fft::Encoding::kInt16);
  const bool needs_single = (choice[kInputEncoding] != 0 && !has_integers) || choice[kOutputEncoding] != 0;
  if (needs_single && choice[kPrecision] != 0) return false;
  return choice[kAdjustable] != kDirection || (choice[kCallbacks] == 0 && !has_integers);
}

fft::ArrayProblem draw_array(ArrayFamily family, const Choice& choice, std::size_t most_points,
                             Random& random) {
  fft::ArrayProblem problem{.precision = static_cast<fft::Precision>(choice[kPrecision]),
                            .normalization = static_cast<fft::Normalization>(random.below(4)),
                            .placement = static_cast<fft::Placement>(choice[kPlacement]),
                            .adjustable = adjustable_of(choice)};
  draw_axes(problem, choice[kShape], most_points, random);
  if (!one_in(4, random)) problem.direction = static_cast<fft::Direction>(random.below(2));
  family == ArrayFamily::kFourier ? draw_formats(problem, choice, random)
                                  : draw_kinds(problem, choice[kKind], random);
  problem.input.encoding = static_cast<fft::Encoding>(choice[kInputEncoding]);
  problem.output.encoding = static_cast<fft::Encoding>(choice[kOutputEncoding]);
  if (one_in(4, random)) problem.scale = -0.375;
  // The results stay within the range of a half.
  if (problem.input.encoding == fft::Encoding::kInt16) problem.scale /= 32768;

  const Axes input_points = fft::extents(problem, fft::Side::kInput);
  const Axes output_points = fft::extents(problem, fft::Side::kOutput);
  draw_window(problem.input, input_points, problem.axes, choice[kInputWindow], random);
  draw_window(problem.output, output_points, problem.axes, choice[kOutputWindow], random);
  if (choice[kLayout] != 0) draw_views(problem, random);
  if (choice[kLayout] != 0 && problem.product != fft::Product::kNone) draw_spectrum(problem, random);
  problem.callbacks = weighing_callbacks(problem, choice[kCallbacks] % 2 == 1, choice[kCallbacks] >= 2);
  return problem;
}

fft::ArrayProblem draw_array(ArrayFamily family, std::size_t most_points, Random& random) {
  Choice choice = kTable.draw(random);
  for (const Feature feature :
       {kInputEncoding, kOutputEncoding, kInputWindow, kOutputWindow, kCallbacks, kAdjustable}) {
    if (one_in(2, random)) choice[feature] = 0;
  }
  if (one_in(2, random)) choice[kShape] = kAnyAxes;
  if (choice[kInputEncoding] + choice[kOutputEncoding] == 0) choice[kPrecision] = random.below(2);
  return draw_array(family, choice, most_points, random);
}

}  // namespace clproof
