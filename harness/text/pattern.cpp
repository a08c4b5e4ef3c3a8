#include "os/files.hpp"
#include "text/strings.hpp"

namespace clproof::text {

bool matches_pattern(const std::string& pattern, const std::string& text) {
  return os::matches_glob(pattern, text);
}

}  // namespace clproof::text
