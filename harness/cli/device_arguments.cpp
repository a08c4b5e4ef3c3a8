#include "cli/device_arguments.hpp"

namespace clproof::cli {

void add_device_arguments(CommandLine& command_line, ocl::DeviceFilter& filter,
                          std::vector<std::string>* names, const std::string& name_help) {
  const std::string filters = "pid<N>, id<N>, or all|cpu|gpu|accelerator|default|CL_DEVICE_TYPE_*";
  command_line.option("--device", "TEXT", "Part of a device or platform name", filter.text);
  command_line.words(names != nullptr ? "NAME" : "FILTER",
                     names != nullptr ? name_help + "; or a device filter:\n" + filters : filters,
                     [&filter, names, filters](const std::string& word) {
                       if (filter.take_word(word)) return;
                       if (names == nullptr)
                         throw UsageError("'" + word + "' is not a device filter: " + filters);
                       names->push_back(word);
                     });
}

}  // namespace clproof::cli
