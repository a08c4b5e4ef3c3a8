#pragma once

#include <optional>
#include <string>
#include <vector>

#include "families/catalog.hpp"
#include "runner/suite.hpp"

// The suite's own options.
namespace clproof::kernels {

// A kernel's name is also that of its case, and with the seed it is all that the kernel is drawn from.
struct KernelName {
  const Family* family = nullptr;
  std::size_t number = 0;

  std::string text() const;
};

struct Choices {
  std::optional<double> hunt_seconds;
  std::optional<double> reduction_seconds;
  std::optional<KernelName> only_kernel;
  bool shows_kernels = false;
};

std::vector<SuiteOption> suite_options();

// Throws a cli::UsageError.
Choices read_choices(const Settings& settings);

}  // namespace clproof::kernels
