#include "codegen/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "clproof/fft/error.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kScratchAlignment = 256;

void check_allocation(const char* what, std::size_t bytes, const Target& target) {
  if (bytes <= target.max_allocation_bytes) return;
  throw Error(ErrorKind::kTooLarge, fmt::format("{} needs {} bytes, and the device allocates at most {}",
                                                what, bytes, target.max_allocation_bytes));
}

}  // namespace

Recipe::Recipe(std::string title) : title_(std::move(title)) {}

void Recipe::add(Step step) {
  steps_.push_back(std::move(step));
}

void Recipe::require_buffer(const Place& place, std::size_t bytes, std::size_t first_byte) {
  const auto first = static_cast<std::size_t>(place.role);
  for (std::size_t role = first; role <= first + (is_planar(place.format) ? 1 : 0); ++role) {
    first_bytes_.at(role) =
        required_bytes_.at(role) == 0 ? first_byte : std::min(first_bytes_.at(role), first_byte);
    required_bytes_.at(role) = std::max(required_bytes_.at(role), bytes);
  }
}

std::vector<const Table*> Recipe::tables() const {
  std::set<std::string> keys;
  std::vector<const Table*> distinct;
  for (const Step& step : steps_) {
    for (const Argument& argument : step.arguments) {
      const auto* table = std::get_if<Table>(&argument);
      if (table != nullptr && keys.insert(table->key).second) distinct.push_back(table);
    }
  }
  return distinct;
}

std::size_t Recipe::table_bytes() const {
  std::size_t bytes = 0;
  for (const Table* table : tables()) bytes = checked_add(bytes, table->bytes);
  return bytes;
}

Access Recipe::access(Role role) const {
  Access all;
  for (const Step& step : steps_) all |= step.access.at(static_cast<std::size_t>(role));
  return all;
}

std::string Recipe::kernel_name(std::size_t step) const {
  return fmt::format("{}_step{}", steps_.at(step).name, step + 1);
}

std::string Recipe::source() const {
  std::string source;
  std::set<std::string> included;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    for (const std::string& preamble : steps_[i].preambles) {
      if (included.insert(preamble).second) source += preamble + "\n\n";
    }
    source += fmt::format(
        "kernel __attribute__((reqd_work_group_size({}, 1, 1)))\nvoid {}({}) {{\n{}{}}}\n\n",
        steps_[i].group_size, kernel_name(i), steps_[i].parameters, steps_[i].declarations, steps_[i].body);
  }
  return source;
}

std::string Recipe::type_check(Role user_data) const {
  for (const Step& step : steps_) {
    if (step.type_checks.contains(user_data)) return step.type_checks.at(user_data);
  }
  return {};
}

std::string Recipe::describe() const {
  std::string text = title_ + "\n";
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    text += fmt::format("  {}: {}; {} groups of {}, {} bytes of local memory\n", kernel_name(i),
                        step.description, step.groups, step.group_size, step.local_bytes);
  }
  return text + fmt::format("  scratch {} bytes, tables {} bytes\n", scratch_bytes(), table_bytes());
}

void Recipe::check_memory(const Target& target) const {
  check_allocation("the input", required_bytes(Role::kInput), target);
  check_allocation("the output", required_bytes(Role::kOutput), target);
  check_allocation("the spectrum", required_bytes(Role::kSpectrum), target);
  check_allocation("the scratch buffer", scratch_bytes(), target);
  for (const Table* table : tables()) check_allocation("a table", table->bytes, target);

  std::size_t total = table_bytes();
  for (const std::size_t bytes : required_bytes_) total = checked_add(total, bytes);
  if (total > target.global_bytes) {
    throw Error(ErrorKind::kTooLarge,
                fmt::format("data, scratch and tables need {} bytes, and the device has {}", total,
                            target.global_bytes));
  }
}

void Recipe::check_fits(const Target& target) const {
  check_memory(target);
  if (!target.has_int64 && std::ranges::any_of(steps_, &Step::has_wide_indices)) {
    throw Error(ErrorKind::kUnsupported, "the problem needs 64-bit integers, which the device lacks");
  }
}

void Recipe::check_no_scratch(const Target& target, std::size_t data_bytes, std::string_view advice) const {
  const std::size_t extra = scratch_bytes() + table_bytes();
  const std::size_t allowance = no_scratch_allowance(data_bytes);
  if (!target.no_scratch || extra <= allowance) return;
  throw Error(ErrorKind::kNeedsScratch,
              fmt::format("the problem needs {} bytes of scratch and tables, and no-scratch mode allows {}{}",
                          extra, allowance, advice));
}

ScratchRegion::ScratchRegion(Recipe& recipe, std::size_t bytes)
    : recipe_(recipe), byte_offset_(recipe.scratch_in_use_) {
  const std::size_t end = checked_add(byte_offset_, bytes);
  recipe.require_buffer(place(), end);
  recipe.scratch_in_use_ = round_up(end, kScratchAlignment);
}

}  // namespace clproof::fft
