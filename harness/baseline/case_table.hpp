#pragma once

#include <optional>
#include <string>

#include "baseline/csv.hpp"
#include "report/results.hpp"

namespace clproof {

// A table with a row for each case: its name, its status, an optional error ceiling and an optional note. It
// is all that format 1 has.
class CaseTable {
 public:
  // Nothing unless the row is such a table's header.
  static std::optional<CaseTable> from_header(const CsvRow& row);

  // Whether the row was meant as one of a table without a header.
  static bool has_status(const CsvRow& row);

  bool begins_with_name() const { return name_ == 0; }
  bool begins_with_ceiling() const { return ceiling_ == 0; }

  std::string suite_of(const CsvRow& row) const { return row.cell(suite_); }

  // Throws a cli::UsageError that names the line.
  std::pair<std::string, Expectation> read(const CsvRow& row) const;

 private:
  std::size_t name_ = 0;
  std::size_t status_ = 1;
  std::size_t ceiling_ = 2;
  std::size_t note_ = 3;
  std::size_t suite_ = std::string::npos;
};

}  // namespace clproof
