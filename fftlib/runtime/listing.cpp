#include "clproof/fft/listing.hpp"

#include <map>

#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/slice.hpp"

namespace clproof::fft {
namespace {

Listing::Argument listed_number(const Number& number, const Slice& slice) {
  if (number.meaning == Number::kSerial) return {Listing::Argument::kSerialNumber};
  if (number.meaning >= Number::kScale) return {Listing::Argument::kOne};
  return {Listing::Argument::kInteger, slice.integer(number.meaning)};
}

}  // namespace

Listing list_plan(cl_device_id device, const AnyProblem& problem, const Options& options) {
  const Recipe recipe = make_recipe(operation_of(problem), read_target(device, options), options);
  Listing listing{.description = recipe.describe(),
                  .source = whole_source(recipe, options),
                  .table_bytes = recipe.table_bytes(),
                  .scratch_bytes = recipe.scratch_bytes()};
  const Adjustment adjustment = as_planned(*recipe.operation());
  std::map<std::string, std::size_t> table_numbers;
  for (const Step& step : recipe.steps()) {
    Listing::Step listed{{recipe.kernel_name(listing.steps.size()), step.description, step.groups,
                          step.group_size, step.local_bytes}};
    for (const Argument& argument : step.arguments) {
      if (const auto* table = std::get_if<Table>(&argument)) {
        const auto [entry, is_new] = table_numbers.try_emplace(table->key, listing.tables.size());
        if (is_new) listing.tables.emplace_back(std::bind_front(&Table::contents, *table));
        listed.arguments.push_back({Listing::Argument::kTable, entry->second});
      } else if (const auto* role = std::get_if<Role>(&argument)) {
        listed.arguments.push_back({Listing::Argument::kBuffer, static_cast<std::size_t>(*role)});
      } else {
        listed.arguments.push_back(listed_number(std::get<Number>(argument), {adjustment}));
      }
    }
    listing.steps.push_back(std::move(listed));
  }
  return listing;
}

}  // namespace clproof::fft
