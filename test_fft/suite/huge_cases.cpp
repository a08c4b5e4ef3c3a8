// The 257 huge_1D cases of clFFT's own tests. All cases of one length and precision share one reference.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>
#include <utility>
#include <variant>

#include "os/host.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"

namespace clproof::fft_checks {
namespace {

struct Length {
  std::size_t points;
  bool with_callbacks;
};

// The longest first, so that no worker is left with one of them at the end.
constexpr auto kLengths = std::to_array<Length>({
    {100000000, false},  // 10^8
    {48828125, true},    // 5^11
    {14348907, true},    // 3^15
    {10000000, false},
    {1953125, true},  // 5^9
    {1594323, true},  // 3^13
    {1000000, false},
    {177147, true},  // 3^11
    {100000, false},
    {78125, true},  // 5^7
});

// The share of the machine's memory above which a case runs alone. The sum over all of kLengths is about
// three times the largest need.
constexpr double kExclusiveShare = 0.4;

// The input and the forward spectrum of the largest batch. A smaller batch uses the start of both. The
// backward transform of the reversed input is the same spectrum, so it needs no reference of its own.
template <class Real>
class SharedReference {
 public:
  SharedReference(const fft::Problem& problem, Random random)
      : length_(problem.lengths[0]),
        input_(make_signal<Real>(Signal::kRandom, problem, random)),
        spectrum_(reference_of<Real>(problem, input_, std::max(1U, std::thread::hardware_concurrency()))) {}

  std::span<const Real> input(const fft::Problem& problem) {
    if (std::exchange(direction_, problem.direction) != problem.direction) reverse();
    return std::span(input_).first(2 * length_ * problem.batch);
  }

  std::span<const Wider<Real>> output(const fft::Problem& problem) const {
    return std::span(spectrum_).first(2 * length_ * problem.batch);
  }

 private:
  void reverse() {
    for (std::size_t first = 0; first < input_.size(); first += 2 * length_) {
      for (std::size_t low = first + 2, high = first + 2 * length_ - 2; low < high; low += 2, high -= 2) {
        std::swap_ranges(&input_[low], &input_[low + 2], &input_[high]);
      }
    }
  }

  std::size_t length_;
  fft::Direction direction_ = fft::Direction::kForward;
  std::vector<Real> input_;
  std::vector<Wider<Real>> spectrum_;
};

// One entry of the worker's cache for both precisions, so that a new reference frees the last.
using AnyReference = std::variant<SharedReference<float>, SharedReference<double>>;

template <class Real>
void check_huge(CaseContext& context, const Trial& trial, const std::string& shared_text) {
  const fft::Problem shared = fft::parse_problem(shared_text);
  require_host_memory(layout_of(shared));
  auto subject = subject_of<Real>(context, trial);
  context.progress(0.1);
  auto& reference = std::get<SharedReference<Real>>(context.cache.get<AnyReference>(shared_text, [&] {
    return SharedReference<Real>(shared, Random(context.settings.seed, "huge_1D/" + shared_text));
  }));
  context.progress(0.5);
  const fft::Problem& problem = trial.problem;
  judge<Real>(context.findings, "random input", rule_for(problem, context.device.facts), output_side(problem),
              subject.execute(reference.input(problem), context.findings), reference.output(problem));
}

void add_huge(Registry& registry, const std::string& text, const std::string& shared_text) {
  const auto run = [=](CaseContext& context) {
    context.findings.subject = text + ",no_scratch";
    const Trial trial = parse_trial(context.findings.subject);
    with_real_type(trial.problem.precision,
                   [&](auto real) { check_huge<decltype(real)>(context, trial, shared_text); });
  };
  Case test{.name = "huge_1D." + variant_name(text),
            .run = run,
            .pack = shared_text,
            .exclusive = host_memory_needed(layout_of(fft::parse_problem(shared_text))) >
                         kExclusiveShare * static_cast<double>(os::physical_memory_bytes()),
            .disabled = true};
  test.expected_seconds = [text] {
    return 1 + 2e-7 * static_cast<double>(fft::parse_problem(text).lengths[0]);
  };
  registry.add(test);
}

// Each callback gets half of the combinations, which still hold every pair of settings.
void add_length(Registry& registry, const Length& length, bool is_double) {
  const std::string start = fmt::format("c2c,{},{}", is_double ? "f64" : "f32", length.points);
  const std::string shared_text = start + ",batch=3";
  for (unsigned settings = 0; settings < 8; ++settings) {
    const bool planar = (settings & 1) != 0;
    const bool batched = (settings & 2) != 0;
    const bool backward = (settings & 4) != 0;
    const std::string text = fmt::format("{}{}{}", batched ? shared_text : start, planar ? ",planar" : "",
                                         backward ? ",backward" : "");
    add_huge(registry, text, shared_text);
    const bool parity = (backward != batched) != (planar != is_double);
    if (length.with_callbacks) add_huge(registry, text + (parity ? ",post" : ",pre"), shared_text);
  }
}

}  // namespace

void add_huge_cases(Registry& registry) {
  for (const Length& length : kLengths) {
    for (const bool is_double : {true, false}) add_length(registry, length, is_double);
  }
  add_huge(registry, "c2c,f64,5292,batch=10,planar,backward", "c2c,f64,5292,batch=10");
}

}  // namespace clproof::fft_checks
