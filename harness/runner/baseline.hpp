#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "report/results.hpp"

namespace clproof {

// The known faults of a driver: rows of name, status, optional error ceiling and optional note.
class Baseline {
 public:
  // Both throw a cli::UsageError that names the bad line.
  static Baseline parse(std::string_view contents);
  static Baseline read(const std::filesystem::path& file);

  // Empty unless a row expects the case to fail.
  std::optional<Expectation> expectation_of(const std::string& name) const;

 private:
  std::map<std::string, Expectation> rows_;
};

}  // namespace clproof
