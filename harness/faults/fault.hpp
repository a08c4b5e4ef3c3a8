#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The faults that the OpenCL layer can plant, and the form in which they reach it.
namespace clproof::faults {

// Holds the faults, a line each: the kind, then its arguments, parted by tabs.
constexpr const char* kFaultsVariable = "CLPROOF_FAULTS";

// A file to which the layer adds a line whenever a fault fires. A loader ignores a layer that it cannot load,
// so a test must look there.
constexpr const char* kLogVariable = "CLPROOF_FAULTS_LOG";

enum class Kind {
  kReplaceSource,  // PATTERN REPLACEMENT: every match of an ECMAScript pattern, in every program's source
  kPrependSource,  // TEXT, where \n ends a line
  kSkipKernel,     // NAME_PATTERN: the launch succeeds and does nothing
  kCrashKernel,    // NAME_PATTERN
  kHangKernel,     // NAME_PATTERN
  kFailCall,       // CALL CODE [NTH]: every call, or only the NTH of the process, from 1
  kDeviceNumber,   // QUERY VALUE: the device answers a query, given by its decimal code, with this number
  kDeviceText,     // QUERY TEXT
  kFailQuery,      // QUERY: a platform or device query returns CL_INVALID_VALUE
};

struct Fault {
  Kind kind;
  std::vector<std::string> arguments;
};

// Throws std::invalid_argument for an unknown kind or a missing argument.
std::vector<Fault> parse_faults(std::string_view lines);

}  // namespace clproof::faults
