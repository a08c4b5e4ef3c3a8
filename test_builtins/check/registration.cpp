#include "check/registration.hpp"

#include <fmt/format.h>

#include <memory>

#include "catalog/catalog.hpp"
#include "check/checker.hpp"
#include "check/evidence_log.hpp"
#include "check/shrinking.hpp"
#include "device/own_source.hpp"

namespace clproof::builtins {
namespace {

constexpr std::size_t kPartsOfLongCase = 16;

struct Variant {
  Kind kind;
  Mode mode;
  Tier tier;
};

std::vector<Variant> variants_of(const Family& family, const Function& function) {
  std::vector<Variant> variants;
  const auto add = [&](bool applies, Kind kind, Mode mode, bool is_quick) {
    if (applies) variants.push_back({kind, mode, is_quick ? Tier::kQuick : Tier::kStandard});
  };
  add(function.has_special, Kind::kSpecial, Mode::kStrict, true);
  add(true, Kind::kAccuracy, Mode::kStrict, true);
  add(function.has_sanity, Kind::kSanity, Mode::kStrict, true);

  // The limits of relaxed math cover float alone, so the other types only get its sanity case.
  // Flushing leaves half as it is.
  const bool is_float = function.has_modes && function.type == Type::kFloat;
  const bool flushes = function.has_modes && function.type != Type::kHalf;
  const bool is_sampled = family.modes_in_quick_tier && is_float;
  add(is_float, Kind::kAccuracy, Mode::kRelaxed, is_sampled);
  add(function.is_real && (is_float || family.modes_in_quick_tier), Kind::kSanity, Mode::kRelaxed,
      family.modes_in_quick_tier);
  add(is_sampled, Kind::kAccuracy, Mode::kUnsafe, true);
  add(flushes && function.has_special, Kind::kSpecial, Mode::kFlushing, is_sampled);
  add(flushes, Kind::kAccuracy, Mode::kFlushing, is_sampled);
  add(function.has_rounded_divide, Kind::kSpecial, Mode::kRoundedDivide, true);
  add(function.has_rounded_divide, Kind::kAccuracy, Mode::kRoundedDivide, true);
  return variants;
}

// Optional types stay apart, so that a driver whose half is broken loses no other pack.
std::string_view optional_type_of(const Function& function) {
  if (function.uses(Type::kHalf)) return "half";
  return function.uses(Type::kDouble) ? "double" : "plain";
}

// It is the same in every tier, since a pack decides which overloads share a kernel in the quick phase.
std::size_t pack_size(const Family& family, Mode mode) {
  // The quick tier's sample of another mode has few overloads.
  return family.functions_per_pack * (mode == Mode::kStrict ? 1 : 4);
}

std::vector<OverloadName> overloads_of(const Subject& subject, Tier tier, const Narrowing& narrowing) {
  std::vector<OverloadName> names;
  for (const Operation& operation : operations_for(*subject.function, subject.mode, tier, narrowing)) {
    for (const Overload& overload : operation.overloads) {
      if (std::ranges::count(names, overload.label, &OverloadName::label) == 0)
        names.push_back(name_of(operation, overload));
    }
  }
  return names;
}

// Roughly as on PoCL: each overload is built and launched, and each point of a sweep is judged.
double expected_seconds(const Subject& subject, Tier tier, const Narrowing& narrowing) {
  const double per_overload = subject.function->is_inexact ? 0.05 : 0.02;
  constexpr double kSecondsPerPoint = 1e-8;
  const std::vector<Operation> operations = operations_for(*subject.function, subject.mode, tier, narrowing);
  const std::size_t mains =
      std::max<std::size_t>(std::ranges::count(operations, Role::kMain, &Operation::role), 1);
  double seconds = 0;
  for (const Operation& operation : operations) {
    const Budget sweep = allowance_for(subject, operation, mains, tier, Pace::kCpu).sweep;
    const std::uint64_t inputs = std::uint64_t{1} << std::min(input_bits(operation), 63);
    seconds += per_overload * static_cast<double>(operation.overloads.size()) +
               kSecondsPerPoint * static_cast<double>(inputs <= sweep.exhaustive ? inputs : sweep.points);
  }
  return seconds;
}

// Numbers the packs of a family.
class Packer {
 public:
  explicit Packer(const Family& family) : family_(family) {}

  std::string pack_of(const Function& function, Mode mode) {
    const std::string series =
        fmt::format("{}/{}/{}", family_.name, optional_type_of(function), static_cast<int>(mode));
    auto& [last, count] = seen_[series];
    if (last != &function) ++count;
    last = &function;
    return fmt::format("{}/{}", series, (count - 1) / pack_size(family_, mode));
  }

 private:
  const Family& family_;
  std::map<std::string, std::pair<const Function*, std::size_t>> seen_;
};

}  // namespace

void register_cases(Registry& registry, const Settings& settings) {
  const auto agenda = std::make_shared<Agenda>(Agenda{all_families(), {}, parse_narrowing(settings)});
  const std::string& call = agenda->narrowing.call;
  own_source(settings);
  for (const Family& family : agenda->families) {
    Packer packer(family);
    for (const Function& function : family.functions) {
      for (const Variant& variant : variants_of(family, function)) {
        const std::string name =
            function.group + "." + variant_name(function.type, variant.kind, variant.mode);
        const Subject& subject =
            agenda->subjects[name] = {&function, variant.kind, variant.mode, variant.tier};
        const std::size_t parts = is_long(subject, settings.tier, agenda->narrowing) ? kPartsOfLongCase : 1;
        Case test{
            .name = name,
            .run = [agenda, parts](CaseContext& context) { check_case(context, *agenda, parts); },
            .tier = variant.tier,
            .pack = call.empty() ? packer.pack_of(function, variant.mode) : "",
            .parts = parts,
            .exclusive = parts > 1,
            .topic = {function.group + "." + type_name(function.type),
                      std::string(mode_name(loosened(variant.mode, settings.option(kBuildOptionsOption))))},
            .overloads = [agenda, &subject,
                          tier = settings.tier] { return overloads_of(subject, tier, agenda->narrowing); },
            .make_reproducer =
                [agenda, &subject](CaseContext& context) {
                  shrink_shared_kernel(context, subject, agenda->narrowing);
                }};
        test.expected_seconds = [agenda, &subject, tier = settings.tier] {
          return expected_seconds(subject, tier, agenda->narrowing);
        };
        // Which overloads a user's function has is known only on the device.
        if (!call.empty()) test.overloads = nullptr;
        if (!call.empty()) test.blame = Blame::only(call, "");
        registry.add(std::move(test));
      }
    }
  }
}

}  // namespace clproof::builtins
