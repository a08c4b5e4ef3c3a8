#pragma once

#include <exception>
#include <optional>
#include <stdexcept>
#include <string>

// The failures that say nothing about the driver.
namespace clproof {

// Thrown where another process has met such a failure; what() is its reason.
class NotJudged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// In words, if the error means that the host has run out of memory, threads, files or disk space.
std::optional<std::string> host_shortage(const std::exception& error);

// The same, or else a broken assumption in the code of a case.
std::optional<std::string> reason_not_to_judge(const std::exception& error);

}  // namespace clproof
