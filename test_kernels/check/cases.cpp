#include "check/cases.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <future>
#include <mutex>

#include "check/choices.hpp"
#include "check/investigation.hpp"
#include "text/units.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

using Seconds = std::chrono::duration<double>;

// A tier's kernels, in multiples of the quick tier's, and its time for reducing one failure.
constexpr std::array<std::size_t, 3> kMultiples{1, 10, 50};
constexpr std::array<double, 3> kReductionSeconds{25, 120, 300};

// In the quick tier, a worker that has spent this long on reducing gives each further failure a fifth of the
// time.
constexpr Seconds kQuickReducing{50};

// A hunt is cut into cases, so that it can be sharded and resumed. Its kernels' numbers follow all tiers'.
constexpr double kLongestSliceSeconds = 120;
constexpr std::size_t kFewestSlices = 4;
constexpr std::size_t kNumbersInSlice = 1'000'000;
constexpr std::size_t kMostFailuresInSlice = 50;

Clock::time_point after(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(seconds));
}

// `deadline` is asked when a reduction begins.
Findings check_kernel(const CaseContext& context, const Choices& choices, const Tester& tester,
                      const KernelName& name, const std::function<Clock::time_point()>& deadline) {
  Abilities abilities = abilities_of(context.device.facts, tester.may_reorder());
  if (!abilities.features.contains(name.family->needs))
    return {.skip_reason = "the device lacks these functions"};
  std::optional<Program> program;
  Verdict verdict;
  do {
    program = generate(*name.family, Random(context.settings.seed, name.text()), abilities);
    if (!program) return {.skip_reason = "the device has too little local memory"};
    verdict = tester.run(*program, interpret(*program), patient_seconds(context));
    abilities.group_size = program->launch.group_size() / 2;
  } while (verdict.skip_reason == kGroupIsTooLarge && abilities.group_size != 0);
  Findings findings{.compared = verdict.compared, .skip_reason = verdict.skip_reason};
  if (!verdict.flaw.empty())
    findings = investigate(context, tester, {name.text(), *program, verdict}, deadline(),
                           context.name == name.text() ? "" : name.text() + ".");
  if (choices.shows_kernels) findings.add_note("the whole kernel:\n" + print(*program));
  return findings;
}

void run_one(CaseContext& context, const Choices& choices, const KernelName& name) {
  struct Shared {
    Tester tester;
    Seconds reducing{0};
  };
  Shared& shared = context.cache.get<Shared>("", [&] { return Shared{Tester(context)}; });
  const Tier tier = context.settings.tier;
  const double usual = kReductionSeconds.at(static_cast<std::size_t>(tier)) /
                       (tier == Tier::kQuick && shared.reducing > kQuickReducing ? 5 : 1);
  const auto start = Clock::now();
  context.findings = check_kernel(context, choices, shared.tester, name,
                                  [&] { return after(choices.reduction_seconds.value_or(usual)); });
  if (context.findings.failed()) shared.reducing += Clock::now() - start;
}

// The families take turns as often as in a tier.
KernelName kernel_of_hunt(std::size_t number) {
  std::vector<const Family*> turns;
  for (const Family& family : families()) turns.insert(turns.end(), family.in_quick, &family);
  return {Random(number, "family").pick(turns), number};
}

void run_slice(CaseContext& context, const Choices& choices, std::size_t slice, double seconds) {
  const Clock::time_point end = after(seconds);
  const auto deadline = [&] {
    if (choices.reduction_seconds) return after(*choices.reduction_seconds);
    return std::clamp(end, after(kReductionSeconds[0]), after(kReductionSeconds[1]));
  };
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> judged = 0;
  std::atomic<std::size_t> skipped = 0;
  std::atomic<std::size_t> failures = 0;
  std::mutex mutex;
  const auto hunt = [&] {
    const Tester tester(context);
    for (std::size_t k = 0;
         Clock::now() < end && failures < kMostFailuresInSlice && (k = next++) < kNumbersInSlice;) {
      Findings found =
          check_kernel(context, choices, tester, kernel_of_hunt((slice + 1) * kNumbersInSlice + k), deadline);
      ++(std::exchange(found.skip_reason, "").empty() ? judged : skipped);
      failures += found.failed() ? 1 : 0;
      const std::scoped_lock lock(mutex);
      context.findings.merge(found);
    }
  };
  std::vector<std::future<void>> hunters;
  while (hunters.size() < context.threads) hunters.push_back(std::async(std::launch::async, hunt));
  for (auto& hunter : hunters) hunter.get();
  context.findings.subject =
      fmt::format("{}, of which {} failed; {} more did not suit the device or the tools",
                  text::count_of(judged, "kernel"), failures.load(), skipped.load());
  if (judged == 0) context.findings.skip_reason = "no kernel could be judged in its time";
}

}  // namespace

void register_cases(Registry& registry, const Settings& settings) {
  const Choices choices = read_choices(settings);
  const auto add = [&](Case test) {
    test.in_sandbox = answer_request;
    registry.add(std::move(test));
  };
  const auto one = [choices = std::make_shared<Choices>(choices)](const KernelName& name) {
    return [=](CaseContext& context) { run_one(context, *choices, name); };
  };

  if (choices.hunt_seconds) {
    const std::size_t slices = std::max(
        kFewestSlices, static_cast<std::size_t>(std::ceil(*choices.hunt_seconds / kLongestSliceSeconds)));
    for (std::size_t slice = 0; slice < slices; ++slice) {
      Case test{.name = fmt::format("hunt.{:04}", slice), .exclusive = true};
      test.run = [=](CaseContext& context) {
        run_slice(context, choices, slice, *choices.hunt_seconds / static_cast<double>(slices));
      };
      if (choices.only_kernel) test.run = one(*choices.only_kernel);
      if (!choices.only_kernel || choices.only_kernel->number / kNumbersInSlice == slice + 1) add(test);
    }
  } else if (choices.only_kernel) {
    add({choices.only_kernel->text(), one(*choices.only_kernel)});
  } else {
    for (const Family& family : families()) {
      for (std::size_t number = 0; number < family.in_quick * kMultiples.back(); ++number) {
        const auto tier = std::ranges::upper_bound(kMultiples, number / family.in_quick) - kMultiples.begin();
        const KernelName name{&family, number};
        add({name.text(), one(name), static_cast<Tier>(tier)});
      }
    }
  }
}

}  // namespace clproof::kernels
