#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string_view>

namespace clproof::cli {

// The exit codes of every program.
constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;
constexpr int kExitAllSkipped = 77;

// The user asked for something that cannot be done.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string_view version();

// ../share/clproof, seen from this program. The build folder has the same layout as an installation.
std::filesystem::path shared_data_folder();

// Runs the body of main(). An exception becomes a message and an exit code: 2 for a UsageError or an
// ocl::SelectionError, 1 for any other. A closed standard stream becomes /dev/null.
int run_program(std::string_view name, const std::function<int()>& body);

}  // namespace clproof::cli
