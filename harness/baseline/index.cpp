#include "baseline/index.hpp"

#include "baseline/csv.hpp"
#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof {

namespace fs = std::filesystem;

fs::path shipped_baselines_folder() {
  return cli::shared_data_folder() / "baselines";
}

fs::path find_baseline(const fs::path& folder, const std::string& suite, const DeviceRecord& device) {
  const std::string index = read_table(folder / "index.csv");
  CsvReader reader(index);
  while (const auto row = reader.next()) {
    fs::path file = folder / row->cell(0) / (suite + ".csv");
    if (text::matches_pattern(row->cell(1), device.platform) &&
        text::matches_pattern(row->cell(2), device.name) &&
        text::matches_pattern(row->cell(3), device.driver_version) && fs::exists(file)) {
      return file;
    }
  }
  return {};
}

}  // namespace clproof
