#pragma once

#include <filesystem>
#include <map>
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

  // Turns a concluded result into ExpectedFail or UnexpectedPass where a row says so.
  void apply(CaseResult& result) const;

 private:
  struct Expectation {
    Status status = Status::kPass;  // kExpectedFail stands for any kind of failure
    bool may_pass = false;
    double ceiling = kUnbounded;

    bool operator==(const Expectation&) const = default;
  };

  std::map<std::string, Expectation> rows_;
};

}  // namespace clproof
