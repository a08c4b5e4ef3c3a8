// Addresses beyond 32 bits without the memory for them: the plan sees batch items that lie far apart, and
// callbacks fold them back into packed buffers. The problems here are complex float and out of place.

#include <fmt/format.h>

#include "suite/groups.hpp"
#include "suite/trial.hpp"

namespace clproof::fft_checks {
namespace {

// Odd, so that an address which has lost its upper bits leads to another point.
constexpr std::size_t kDistance = (std::size_t{1} << 31) + 12345677;

fft::Problem spread_out(fft::Problem problem) {
  const std::string place = fmt::format("((global float2*)data)[off / {0}ul * {1} + off % {0}ul % {1}]",
                                        kDistance, points_of(problem));
  const char* parameters = "global void* data, ulong off, global void* user";
  problem.pre = {"fold_input", fmt::format("float2 fold_input({}) {{ return {}; }}", parameters, place)};
  problem.post = {"fold_output",
                  fmt::format("void fold_output({}, float2 v) {{ {} = v; }}", parameters, place)};
  problem.input.distance = problem.output.distance = kDistance;
  return problem;
}

void check_spread_out(CaseContext& context, const Trial& packed) {
  if (!library_of(context).is_own()) throw SkipCase("only clproof has callbacks with 64-bit offsets");
  Trial spread = packed;
  spread.problem = spread_out(packed.problem);
  Subject<float> subject(context.device, packed.problem,
                         [&](const fft::Buffers& buffers) { return plan_trial(context, spread, buffers); });
  Random random = context.random();
  subject.check(Signal::kRandom, random, context.findings, context.threads);
}

}  // namespace

void add_wide_address_cases(Registry& registry) {
  const auto add = [&](const std::string& name, const std::string& text, Tiers tiers) {
    add_trial(registry, "wide_address." + name, text + ",out_of_place", tiers, check_spread_out);
  };
  add("one_pass", "c2c,f32,60,batch=71", kPortableQuick);
  add("prime", "c2c,f32,1009,batch=5", kStandard);
  add("two_passes", "c2c,f32,262144,batch=5", kStandard);
  add("planes", "c2c,f32,200x200,batch=5", kStandard);
}

}  // namespace clproof::fft_checks
