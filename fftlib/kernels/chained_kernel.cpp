#include "kernels/chained_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "kernels/flags.hpp"

// For a small problem, a launch takes longer than a pass. So the steps become the links of a chain: functions
// of one kernel, whose groups are those of the first link, then those of the second, and so on. Each group
// sets a flag in scratch when it is done, and starts only when the link before has set all of its flags.
//
// flags.hpp says what that asks of the device. Besides, work-items that have returned must count for no
// barrier, so that a link may have smaller groups than the kernel.
namespace clproof::fft {
namespace {

constexpr std::size_t kFlagAlignment = 256;

// The name of a buffer, a table or a number in the chained kernel.
class Parameters {
 public:
  explicit Parameters(Step& chain) : chain_(chain) {}

  std::string name_of(const Argument& argument) {
    if (const auto* number = std::get_if<Number>(&argument)) return name_of_number(*number);
    const auto* table = std::get_if<Table>(&argument);
    const std::string key =
        table != nullptr ? "table " + table->key : std::to_string(static_cast<int>(std::get<Role>(argument)));
    std::string& name = names_[key];
    if (!name.empty()) return name;
    name = fmt::format("a_{}", names_.size());
    chain_.parameters +=
        fmt::format("global {} {}, ", table != nullptr ? "const void* restrict" : "void*", name);
    chain_.arguments.push_back(argument);
    return name;
  }

 private:
  std::string name_of_number(const Number& number) {
    if (numbers_.insert(number.name()).second) {
      chain_.parameters += fmt::format("{} {}, ", number.type, number.name());
      chain_.arguments.emplace_back(number);
    }
    return number.name();
  }

  std::set<std::string> numbers_;
  Step& chain_;
  std::map<std::string, std::string> names_;
};

// Two such links could have their flags in one place, and a chain has only one serial number.
bool has_own_flags(const Step& link) {
  return std::ranges::any_of(link.arguments, [](const Argument& argument) {
    const auto* number = std::get_if<Number>(&argument);
    return number != nullptr && number->meaning == Number::kSerial;
  });
}

void take_over(Step& chain, const Step& link) {
  chain.name += (chain.name.empty() ? "" : "_") + link.name;
  chain.description += (chain.description.empty() ? "" : "; then ") + link.description;
  chain.groups += link.groups;
  chain.group_size = std::max(chain.group_size, link.group_size);
  chain.local_bytes = std::max(chain.local_bytes, link.as_function.local_bytes);
  chain.has_wide_indices |= link.has_wide_indices;
  chain.preambles.insert(chain.preambles.end(), link.preambles.begin(), link.preambles.end());
  chain.type_checks.insert(link.type_checks.begin(), link.type_checks.end());
  for (std::size_t role = 0; role < kRoleCount; ++role) chain.access.at(role) |= link.access.at(role);
}

std::string link_function(const Step& link, std::size_t number) {
  constexpr const char* kFunction = R"(#define get_group_id(dimension) link_group
__attribute__((always_inline))
void clproof_link{}({}{}uint link_group, local uint4* {}) {{
{}{}}}
#undef get_group_id)";
  return fmt::format(kFunction, number, link.parameters, link.parameters.empty() ? "" : ", ",
                     kSharedLocalMemory, link.as_function.declarations, link.body);
}

// The statements of the groups from `first` on that do one link. Those of the link before start at `before`.
std::string link_statements(const Step& link, std::size_t number, std::size_t before, std::size_t first,
                            bool is_last, Parameters& parameters) {
  std::string text = fmt::format("  if (group < {}u) {{\n    if (item >= {}u) return;\n", first + link.groups,
                                 link.group_size);
  if (before < first) {
    text += fmt::format(
        "    clproof_await_flags(flags, {}u + item, {}u, {}u, serial);\n"
        "    barrier(CLK_GLOBAL_MEM_FENCE);\n",
        before, first, link.group_size);
  }
  std::string arguments;
  for (const Argument& argument : link.arguments) arguments += parameters.name_of(argument) + ", ";
  text += fmt::format("    clproof_link{}({}group - {}u, memory);\n", number, arguments, first);
  if (!is_last)
    text += "    barrier(CLK_GLOBAL_MEM_FENCE);\n    clproof_set_flag(flags + group, item, serial);\n";
  return text + "    return;\n  }\n";
}

}  // namespace

void chain_steps(Recipe& recipe, const Target& target) {
  const std::vector<Step>& links = recipe.steps();
  Step chain;
  for (const Step& link : links) take_over(chain, link);
  chain.local_bytes = std::max(chain.local_bytes, kLocalUnitBytes);
  if (links.size() < 2 || chain.groups > target.profile.chains.most_groups ||
      chain.local_bytes > target.local_bytes || std::ranges::any_of(links, has_own_flags))
    return;

  const std::size_t flags_offset = round_up(recipe.scratch_bytes(), kFlagAlignment);
  Parameters parameters(chain);
  chain.access.at(static_cast<std::size_t>(Role::kScratch)) |= {.reads = true, .writes = true};
  chain.preambles.emplace_back(target.profile.flag_functions);
  chain.declarations = fmt::format(R"(  local uint4 memory[{}];
  global ulong* const flags = (global ulong*){} + {}u;
  const uint group = get_group_id(0);
  const uint item = get_local_id(0);
)",
                                   chain.local_bytes / kLocalUnitBytes, parameters.name_of(Role::kScratch),
                                   flags_offset / kFlagBytes);
  std::size_t before = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    chain.preambles.push_back(link_function(links[i], i + 1));
    chain.body += link_statements(links[i], i + 1, before, first, i + 1 == links.size(), parameters);
    before = std::exchange(first, first + links[i].groups);
  }
  chain.parameters += "ulong serial";
  chain.arguments.emplace_back(Number{});
  recipe.require_buffer({Role::kScratch}, flags_offset + before * kFlagBytes);
  recipe.replace_steps(std::move(chain));
}

}  // namespace clproof::fft
