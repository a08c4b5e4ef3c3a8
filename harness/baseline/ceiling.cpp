#include "baseline/ceiling.hpp"

#include <fmt/format.h>

#include "text/strings.hpp"

namespace clproof {

double read_ceiling(const CsvRow& row, const std::string& cell, const std::string& hint) {
  std::string number = cell;
  // Spreadsheets that write semicolons also write a thousand as 1.000.
  const std::size_t mark = number.find_first_of(row.separator == ';' ? ",." : ",");
  if (mark != std::string::npos) {
    if (number.size() == mark + 4 && !number.starts_with('0')) {
      refuse(row,
             "the error ceiling '" + cell + "' could be a fraction or thousands; write it as 1000 or 1.0000");
    }
    number[mark] = '.';
  }
  const double ceiling = text::parse_number<double>(number).value_or(-1);
  if (ceiling >= 0) return ceiling;
  if (cell.starts_with('#'))
    refuse(row, fmt::format("the error ceiling '{}' is what a spreadsheet shows in place of a number", cell));
  refuse(row, fmt::format("the error ceiling '{}' is not a number such as 20 or 2.5{}", cell, hint));
}

}  // namespace clproof
