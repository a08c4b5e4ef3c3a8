#pragma once

#include <string>
#include <vector>

#include "cases/case_context.hpp"
#include "cases/liberties.hpp"

// The route by which a suite's kernels reach the driver: from source or as SPIR-V, and with the user's
// options.
namespace clproof {

constexpr const char* kBuildOptionsOption = "--build-options";
constexpr const char* kSpirvOption = "--spirv";

// What the driver is given.
struct Build {
  std::string source;
  std::string options;
  std::vector<unsigned char> spirv;  // takes the place of the source unless it is empty
};

// The device or the offline tools cannot go the route that the user asked for.
class RouteIsClosed : public SkipCase {
 public:
  using SkipCase::SkipCase;
};

class Compiler {
 public:
  Compiler(const ocl::OpenDevice& device, const Settings& settings);

  // Adds the user's options to the suite's own, and compiles offline for --spirv. Throws RouteIsClosed.
  Build prepare(const std::string& source, const std::string& own_options = {}) const;

  // Throws RouteIsClosed if the user's options break any build, and an ocl::Error for any other failure.
  ocl::Program build(cl_context context, const Build& build) const;

 private:
  cl_device_id device_;
  std::size_t address_bits_;
  std::string user_options_;
  bool uses_spirv_;
};

// Throws a cli::UsageError for an option that would change what kernels mean, or for a missing offline tool.
void check_route(const Settings& settings);

}  // namespace clproof
