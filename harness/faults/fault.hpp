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

// Starts the log's line for kCountCalls.
constexpr std::string_view kCountsPrefix = "counts: ";

// A table is a read-only buffer that is created with its contents.
enum class Kind {
  kReplaceSource,  // PATTERN REPLACEMENT [PICK]: every match of an ECMAScript pattern in every program's
                   // source, or only the one that PICK leaves, modulo their number
  kPrependSource,  // TEXT, where \n ends a line
  kBuildOption,    // OPTION: added to every build
  kChangeTable,    // INDEX AMOUNT: added to that float of every table
  kNarrowTables,   // ANYTHING: the doubles of every table are rounded to floats
  kSkipKernel,     // NAME_PATTERN: the launch succeeds and does nothing
  kSkipLastGroup,  // NAME_PATTERN
  kStrayWrite,     // NAME_PATTERN BYTES: a launch writes that far past the end of its last sub-buffer
  kCrashKernel,    // NAME_PATTERN
  kHangKernel,     // NAME_PATTERN
  kFailCall,       // CALL CODE [NTH]: every call, or only the NTH of the process, from 1; * is any call
  kCountCalls,     // ANYTHING: logs the number of calls, and of references still held, when the process exits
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
