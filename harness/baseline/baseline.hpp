#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baseline/fault_table.hpp"
#include "cases/registry.hpp"
#include "report/results.hpp"

namespace clproof {

constexpr int kBaselineFormatVersion = 2;

// What is known about a driver: its faults, and rows for single cases.
class Baseline {
 public:
  Baseline() = default;
  explicit Baseline(std::vector<FaultRow> faults) : faults_(std::move(faults)) {}

  // Both throw a cli::UsageError that names the bad line.
  static Baseline parse(std::string_view contents);
  static Baseline read(const std::filesystem::path& file);

  // Without the rows that are for other devices.
  Baseline for_device(const std::string& name) &&;

  // An empty `suite` stands for any.
  std::vector<KnownFault> faults_of(const std::string& suite, const std::string& name,
                                    const Topic& topic) const;

  // Whether a fault applies to the function in any mode.
  bool names_function(const std::string& function) const;

  // Empty unless a row expects the case to pass or to fail.
  std::optional<Expectation> expectation_of(const std::string& name) const;

  // A line for each of the first names that match none of the suite's cases, with the nearest that does, and
  // for columns that are not read.
  std::vector<std::string> warnings(const std::string& suite, const Registry& registry) const;

 private:
  struct CaseRow {
    Expectation expectation;
    std::string suite;  // empty: any
    std::size_t line;
  };

  void add_case(const std::string& name, const CaseRow& row);

  std::vector<FaultRow> faults_;
  std::map<std::string, CaseRow> cases_;
  std::vector<std::string> remarks_;
};

}  // namespace clproof
