#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "baseline/csv.hpp"
#include "cases/known_fault.hpp"

namespace clproof {

struct FaultRow {
  std::string suite;  // empty: any
  KnownFault fault;
  std::size_t line = 0;
  std::string devices;  // patterns of names with | between them; empty: any
};

// A table with a row for each scope of a fault, as docs/baselines.md describes it.
class FaultTable {
 public:
  // Nothing unless the row is such a table's header. Both throw a cli::UsageError that names the line.
  static std::optional<FaultTable> from_header(const CsvRow& row);
  FaultRow read(const CsvRow& row);

  const std::vector<std::string>& unread_titles() const { return unread_titles_; }

 private:
  std::vector<std::string> unread_titles_;
  std::map<std::string, std::size_t> columns_;
  std::size_t width_ = 0;
  std::map<std::string, FaultRow> first_rows_;  // by title
  std::string last_title_;
};

// The header and the rows, as FaultTable reads them.
std::string fault_table_text(const std::vector<FaultRow>& rows);

}  // namespace clproof
