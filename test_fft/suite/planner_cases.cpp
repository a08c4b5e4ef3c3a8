#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "checks/lengths.hpp"
#include "suite/groups.hpp"
#include "suite/switches.hpp"
#include "suite/trial.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

bool is_power_of_two(std::size_t length) {
  return std::has_single_bit(length);
}

bool is_even_and_smooth(std::size_t length) {
  return length % 2 == 0 && is_smooth(length);
}

bool is_odd_and_smooth(std::size_t length) {
  return length % 2 == 1 && is_smooth(length);
}

bool is_twice_a_prime(std::size_t length) {
  return length % 2 == 0 && is_prime(length / 2);
}

// Problems that differ in one length. The lengths at which the planner changes algorithm depend on the
// device, so the case searches for them.
struct Ladder {
  const char* name;
  const char* text;  // {0} is the length
  bool (*has_rung)(std::size_t);
  std::size_t longest;
  Tiers tiers = kStandard;
};

constexpr auto kLadders = std::to_array<Ladder>({
    {"short_powers_of_two", "c2c,f32,{0},batch=3", is_power_of_two, 1 << 16, kPortableQuick},
    {"short_primes", "c2c,f32,{0},batch=3", is_prime, 50, kPortableQuick},
    {"powers_of_two_f32", "c2c,f32,{0},batch=2", is_power_of_two, 1 << 23},
    {"powers_of_two_f64", "c2c,f64,{0},batch=2,backward", is_power_of_two, 1 << 21},
    {"mixed_radix_f32", "c2c,f32,{0},batch=2,backward", is_smooth, 1 << 20},
    {"mixed_radix_f64", "c2c,f64,{0},batch=2,out_of_place", is_smooth, 1 << 18},
    {"primes_f32", "c2c,f32,{0},batch=2", is_prime, 1 << 17},
    {"primes_f64", "c2c,f64,{0},batch=2,backward", is_prime, 1 << 15},
    {"twice_primes", "c2c,f32,{0},batch=2", is_twice_a_prime, 1 << 15},
    {"from_real_even", "r2c,f32,{0},batch=3", is_even_and_smooth, 1 << 19},
    {"from_real_odd", "r2c,f64,{0},batch=3,out_of_place", is_odd_and_smooth, 1 << 17},
    {"to_real_even", "c2r,f64,{0},batch=3,out_of_place", is_even_and_smooth, 1 << 17},
    {"to_real_odd", "c2r,f32,{0},batch=3", is_odd_and_smooth, 1 << 18},
    {"from_real_primes", "r2c,f32,{0},batch=3", is_prime, 1 << 15},
    {"to_real_primes", "c2r,f64,{0},batch=3,out_of_place", is_prime, 1 << 14},
    {"columns", "c2c,f32,24x{0}", is_even_and_smooth, 1 << 16},
    {"squares", "c2c,f32,{0}x{0},batch=5", is_even_and_smooth, 1 << 10},
    {"real_squares", "r2c,f32,{0}x{0},batch=5", is_even_and_smooth, 1 << 10},
    {"cubes", "c2c,f32,{0}x{0}x{0},batch=3", is_even_and_smooth, 1 << 7},
    {"no_scratch", "c2c,f32,{0},batch=2,no_scratch", is_even_and_smooth, 1 << 20},
});

void climb(CaseContext& context, const Ladder& ladder) {
  const auto trial_at = [&](std::size_t length) {
    return parse_trial(fmt::format(fmt::runtime(ladder.text), length));
  };
  if (!library_of(context).is_own()) throw SkipCase("these are the switches of clproof's planner");
  require_resources(context, trial_at(2));
  const fft::Options options = options_for(context, trial_at(2).choices);

  std::vector<std::size_t> rungs;
  for (std::size_t length = 2; length <= ladder.longest; ++length) {
    if (ladder.has_rung(length)) rungs.push_back(length);
  }
  const auto lengths = rungs_at_switches(rungs, [&](std::size_t length) -> std::string {
    context.progress(0);
    try {
      return fft::outline(context.device.id, trial_at(length).problem, options);
    } catch (const fft::Error&) {
      return "refused";
    }
  });

  context.findings.subject =
      fmt::format("{} for N = {}", fmt::format(fmt::runtime(ladder.text), "N"), fmt::join(lengths, ", "));
  for (const std::size_t length : lengths) {
    const Trial trial = trial_at(length);
    context.findings.notes = {"at " + trial_text(trial)};
    try {
      check_signals(context, trial);
    } catch (const SkipCase& refusal) {
      if (context.findings.compared == 0) throw;
      context.findings.subject += fmt::format(" (not {}: {})", length, refusal.what());
    }
    if (context.findings.failed()) return;
  }
  context.findings.notes.clear();
}

}  // namespace

void add_planner_cases(Registry& registry) {
  for (const Ladder& ladder : kLadders) {
    const auto run = [&ladder](CaseContext& context) { climb(context, ladder); };
    add_portable_and_tuned(registry, {fmt::format("planner.{}", ladder.name), run, ladder.tiers.portable},
                           ladder.tiers.tuned);
  }
}

}  // namespace clproof::fft_checks
