// Checks that compare the results of a library with one another.

#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include "suite/groups.hpp"
#include "suite/trial.hpp"

namespace clproof::fft_checks {
namespace {

// Both sides of the comparison carry the error of a transform, so the limit for a round trip applies.
template <class Real>
void judge_pair(CaseContext& context, std::string_view label, const fft::Problem& problem,
                const std::vector<Real>& actual, const std::vector<Wider<Real>>& expected) {
  TransformRule rule = rule_for(problem, context.device.facts);
  rule.round_trip = true;
  judge<Real>(context.findings, label, rule, output_side(problem), actual, expected);
}

// A transform that returns zeros or its input would have some of these properties, so the plan is compared
// with FFTW first.
template <class Real>
Subject<Real> checked_subject(CaseContext& context, const Trial& trial, Random& random) {
  Subject<Real> subject = subject_of<Real>(context, trial);
  subject.check(Signal::kRandom, random, context.findings, context.threads);
  return subject;
}

template <class Real>
void round_trip(CaseContext& context, const Trial& there) {
  Trial back = there;
  std::swap(back.problem.input, back.problem.output);
  back.problem.direction = fft::Direction::kBackward;
  back.problem.scale = 1 / static_cast<double>(points_of(there.problem));

  Random random = context.random();
  auto forward = checked_subject<Real>(context, there, random);
  const auto input = make_signal<Real>(Signal::kRandom, there.problem, random);
  const auto output =
      subject_of<Real>(context, back).execute(forward.execute(input, context.findings), context.findings);
  judge_pair<Real>(context, "round trip", back.problem, output, {input.begin(), input.end()});
}

template <class Real>
void linearity(CaseContext& context, const Trial& trial) {
  Random random = context.random();
  auto subject = checked_subject<Real>(context, trial, random);
  // On a coarse grid, so that a - 2b is exact.
  const auto draw = [&] {
    auto values = make_signal<Real>(Signal::kRandom, trial.problem, random);
    for (Real& value : values) value = std::round(value * Real{0x1p20}) * Real{0x1p-20};
    return values;
  };
  std::vector<Real> a = draw();
  const std::vector<Real> b = draw();
  const auto of_a = subject.execute(a, context.findings);
  const auto of_b = subject.execute(b, context.findings);
  std::vector<Wider<Real>> expected(of_a.begin(), of_a.end());
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] -= 2 * of_b[i];
  for (std::size_t i = 0; i < a.size(); ++i) a[i] -= 2 * b[i];
  judge_pair(context, "F(a - 2b) against F(a) - 2 F(b)", trial.problem, subject.execute(a, context.findings),
             expected);
}

// Of a forward transform: rotating each row by d multiplies bin k by exp(-2 pi i k d / X).
template <class Real>
void shift(CaseContext& context, const Trial& trial) {
  using Wide = Wider<Real>;
  Random random = context.random();
  auto subject = checked_subject<Real>(context, trial, random);
  const std::size_t length = trial.problem.lengths[0];
  const std::size_t distance = random.between(1, length - 1);
  const auto input = make_signal<Real>(Signal::kRandom, trial.problem, random);

  const std::size_t components = input_side(trial.problem).components();
  const std::size_t row = length * components;
  std::vector<Real> turned(input.size());
  for (std::size_t i = 0; i < input.size(); ++i)
    turned[i / row * row + (i + distance * components) % row] = input[i];

  const auto spectrum = subject.execute(input, context.findings);
  const std::size_t bins = output_side(trial.problem).counts[0];
  std::vector<Wide> expected;
  for (std::size_t i = 0; i < spectrum.size() / 2; ++i) {
    const Wide turns = static_cast<Wide>(i % bins * distance % length) / static_cast<Wide>(length);
    const auto value = std::complex<Wide>(spectrum[2 * i], spectrum[2 * i + 1]) *
                       std::polar<Wide>(1, -2 * std::numbers::pi_v<Wide> * turns);
    expected.insert(expected.end(), {value.real(), value.imag()});
  }
  judge_pair(context, "shifted input against a turned spectrum", trial.problem,
             subject.execute(turned, context.findings), expected);
}

struct Property {
  const char* group;
  Check single;
  Check twice_as_wide;
};

constexpr Property kRoundTrip{"round_trip", round_trip<float>, round_trip<double>};
constexpr Property kLinearity{"linearity", linearity<float>, linearity<double>};
constexpr Property kShift{"shift", shift<float>, shift<double>};

struct Row {
  const char* text;  // forward, with 4096 points or more
  const Property* in_quick = nullptr;
};

constexpr auto kRows = std::to_array<Row>({
    {"c2c,f32,120,batch=35", &kLinearity},
    {"c2c,f64,96,batch=43", &kShift},
    {"r2c,f32,90,batch=47", &kRoundTrip},
    {"c2c,f32,1009,batch=5"},
    {"c2c,f64,65536,out_of_place"},
    {"r2c,f64,50x100,out_of_place,out_planar"},
    {"c2c,f32,30x17x16,planar"},
});

}  // namespace

void add_property_cases(Registry& registry) {
  for (const Property* property : {&kRoundTrip, &kLinearity, &kShift}) {
    for (const Row& row : kRows) {
      const bool is_single = parse_trial(row.text).problem.precision == fft::Precision::kSingle;
      add_trial(registry, property->group + ("." + variant_name(row.text)), row.text,
                row.in_quick == property ? kPortableQuick : kStandard,
                is_single ? property->single : property->twice_as_wide);
    }
  }
}

}  // namespace clproof::fft_checks
