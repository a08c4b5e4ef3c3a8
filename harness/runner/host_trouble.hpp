#pragma once

#include <exception>
#include <optional>
#include <string>

// The failures that say nothing about the driver.
namespace clproof {

// In words, if the error means that the host has run out of memory, threads, files or disk space.
std::optional<std::string> host_shortage(const std::exception& error);

// The same, or else a broken assumption in the code of a case.
std::optional<std::string> reason_not_to_judge(const std::exception& error);

}  // namespace clproof
