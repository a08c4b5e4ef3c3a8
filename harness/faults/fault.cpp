#include "faults/fault.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "text/strings.hpp"

namespace clproof::faults {
namespace {

struct KindRow {
  std::string_view name;
  Kind kind;
  std::size_t least_arguments;
};

constexpr std::array<KindRow, 15> kKinds{{
    {"replace_source", Kind::kReplaceSource, 2},
    {"prepend_source", Kind::kPrependSource, 1},
    {"build_option", Kind::kBuildOption, 1},
    {"change_table", Kind::kChangeTable, 2},
    {"narrow_tables", Kind::kNarrowTables, 1},
    {"skip_last_group", Kind::kSkipLastGroup, 1},
    {"stray_write", Kind::kStrayWrite, 2},
    {"count_calls", Kind::kCountCalls, 1},
    {"skip_kernel", Kind::kSkipKernel, 1},
    {"crash_kernel", Kind::kCrashKernel, 1},
    {"hang_kernel", Kind::kHangKernel, 1},
    {"fail_call", Kind::kFailCall, 2},
    {"device_number", Kind::kDeviceNumber, 2},
    {"device_text", Kind::kDeviceText, 2},
    {"fail_query", Kind::kFailQuery, 1},
}};

}  // namespace

std::vector<Fault> parse_faults(std::string_view lines) {
  std::vector<Fault> faults;
  for (const auto& line : text::split(lines, '\n')) {
    if (line.empty()) continue;
    const auto fields = text::split(line, '\t');
    const auto* row = std::ranges::find(kKinds, fields.front(), &KindRow::name);
    if (row == kKinds.end() || fields.size() <= row->least_arguments) {
      throw std::invalid_argument("'" + line + "' is no fault, or lacks an argument");
    }
    faults.push_back({row->kind, {fields.begin() + 1, fields.end()}});
  }
  return faults;
}

}  // namespace clproof::faults
