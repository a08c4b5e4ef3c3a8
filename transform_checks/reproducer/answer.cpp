#include "reproducer/answer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "cases/random.hpp"
#include "clproof/ocl/checked.hpp"
#include "transform_checks/array_model.hpp"

namespace clproof {
namespace {

constexpr std::size_t kMostValues = 4096;
constexpr std::size_t kFewestValuesForL2 = 256;

using Values = std::vector<long double>;

// Any values make a Hermitian input, but for those that have to mirror each other. These are left zero.
double input_value(const Side& side, std::size_t element, std::size_t part) {
  const Axes at = side.position_of(element);
  const bool is_mirrored = fft::is_hermitian(side.format) && (at[0] == 0 || at[0] == side.counts[0] - 1);
  if (is_mirrored && (part == 1 || at[1] != 0 || at[2] != 0)) return 0;
  auto bits = static_cast<std::uint32_t>(2 * element + part + 1) * 0x9E3779B1U;
  bits = (bits ^ bits >> 16) * 0x9E3779B1U;
  if (side.encoding == fft::Encoding::kNative) return (bits >> 12) / 524288.0 - 1;
  return ((bits >> 24) - 128.0) / (side.encoding == fft::Encoding::kInt16 ? 1 : 128);
}

Values rearranged(const Values& input, const Side& side, const Grid& origins,
                  std::optional<fft::Direction> twiddle) {
  Values output;
  origins.for_each([&](std::size_t /*to*/, std::size_t from) {
    if (side.components() == 1) return output.push_back(input[from]);
    std::complex value(input[2 * from], input[2 * from + 1]);
    if (twiddle) value *= twiddle_of<long double>(side, *twiddle, from);
    output.insert(output.end(), {value.real(), value.imag()});
  });
  return output;
}

double error_scale(const Values& values, std::size_t components) {
  long double energy = 0;
  long double peak = 0;
  for (std::size_t k = 0; k < values.size(); k += components) {
    const long double size = values[k] * values[k] + (components == 2 ? values[k + 1] * values[k + 1] : 0);
    energy += size;
    peak = std::max(peak, size);
  }
  return static_cast<double>(std::sqrt(error_scale_squared(energy * components / values.size(), peak)));
}

struct Reference {
  Values values;
  TransformLimits limits;

  // Of an array.
  std::optional<double> error_scale;
  std::vector<ArrayModel::Element> elements;
  std::map<std::size_t, std::vector<std::byte>> constants;
};

Reference reference(const fft::Problem& problem, const Values& input, const ocl::DeviceFacts& facts) {
  return {reference_of<double>(problem, std::vector<double>(input.begin(), input.end())),
          limits_of(rule_for(problem, facts), problem.precision)};
}

Reference reference(const fft::TransposeProblem& problem, const Values& input,
                    const ocl::DeviceFacts& facts) {
  const TransformRule rule{.lengths = {1},
                           .rounds_toward_zero = rounds_toward_zero(problem.precision, facts)};
  return {rearranged(input, layout_of(problem).input, origins_of(problem), problem.twiddle),
          problem.twiddle ? limits_of(rule, problem.precision) : TransformLimits()};
}

Reference reference(const fft::PermuteProblem& problem, const Values& input,
                    const ocl::DeviceFacts& /*facts*/) {
  return {rearranged(input, layout_of(problem).input, origins_of(problem), std::nullopt)};
}

Reference reference(const fft::ArrayProblem& problem, const Values& input, const ocl::DeviceFacts& facts) {
  enum : std::size_t { kPreData = 4, kPostData = 5, kSpectrum = 7 };
  const ArrayModel model(problem);
  Random random(1, "spectrum");
  std::vector<double> spectrum(model.spectrum_scalars());
  std::ranges::generate(spectrum, [&] { return random.signed_unit<float>(); });
  const Values all = model.result<long double>(input, spectrum);
  const std::size_t parts = model.all_outputs().components();
  Reference result{.limits = limits_of(rule_for(problem, facts), problem.precision),
                   .error_scale = error_scale(all, parts),
                   .elements = model.outputs(),
                   .constants = {{kPreData, bytes_in(problem.precision, kPreWeights)},
                                 {kPostData, bytes_in(problem.precision, kPostWeights)},
                                 {kSpectrum, bytes_in(problem.precision, spectrum)}}};
  for (const ArrayModel::Element& element : model.outputs()) {
    for (std::size_t part = 0; part < parts; ++part)
      result.values.push_back(all[element.point * parts + part]);
  }
  if (result.values.size() != all.size() || problem.output.encoding != fft::Encoding::kNative)
    result.limits.l2 = 0;
  return result;
}

template <class Dct>
Reference reference(const Dct& problem, const Values& input, const ocl::DeviceFacts& facts) {
  return {dct_reference<long double>(problem, input), limits_of(rule_for(problem, facts), problem.precision)};
}

}  // namespace

const char* const kInputInC = R"(static real input_value(size_t element, size_t part) {
  const size_t x = element % counts[0], y_and_z = element / counts[0] % (counts[1] * counts[2]);
  uint32_t bits = (uint32_t)(2 * element + part + 1) * 0x9E3779B1u;
  bits = (bits ^ bits >> 16) * 0x9E3779B1u;
  if (IS_HERMITIAN && (x == 0 || x == counts[0] - 1) && (part == 1 || y_and_z != 0)) return 0;
  if (INPUT_ENCODING != NATIVE) return (real)(((bits >> 24) - 128.0) / (INPUT_ENCODING == INT16 ? 1 : 128));
  return (real)((bits >> 12) / 524288.0 - 1);
}
)";

DataLayout layout_of(const GivenProblem& given) {
  DataLayout layout = std::visit([](const auto& kind) { return layout_of(kind); }, given.problem);
  layout.has_pre = given.pre != CallbackUse::kNone;
  layout.has_post = given.post != CallbackUse::kNone;
  return layout;
}

Answer answer_for(const GivenProblem& given, const SuiteCallbacks& callbacks, const ocl::DeviceFacts& facts) {
  const DataLayout layout = layout_of(given);
  Values input;
  layout.input.for_each([&](std::size_t element, std::size_t address) {
    for (std::size_t part = 0; part < layout.input.components(); ++part)
      input.push_back(input_value(layout.input, element, part) *
                      (layout.has_pre ? callbacks.pre_weight(address) : 1));
  });
  const auto [right, limits, scale, elements, constants] =
      std::visit([&](const auto& kind) { return reference(kind, input, facts); }, given.problem);

  const Side& side = layout.output;
  const std::size_t parts = side.components();
  Answer answer{.constants = constants,
                .largest_error = limits.single * scale.value_or(error_scale(right, parts)),
                .l2_error = right.size() < kFewestValuesForL2 ? 0 : limits.l2};
  // Each value is drawn from a run of its own, since an even stride could miss a whole column.
  const std::size_t run = ceil_div(right.size(), kMostValues);
  Random random(1, "sample");
  for (std::size_t first = 0; first < right.size(); first += run) {
    const std::size_t k = first + random.below(std::min(run, right.size() - first));
    const std::size_t address = side.address_of(k / parts);
    const bool is_planar = side.planes() == 2;
    const double weight = elements.empty() ? 1 : elements[k / parts].weight;
    answer.values.push_back({is_planar ? k % parts : 0, is_planar ? address : address * parts + k % parts,
                             right[k], layout.has_post ? callbacks.post_weight(address) : weight});
  }
  return answer;
}

}  // namespace clproof
