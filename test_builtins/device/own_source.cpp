#include "device/own_source.hpp"

#include <fmt/format.h>

#include "cases/c_program.hpp"
#include "cli/program.hpp"
#include "inputs/narrowing.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {

std::string own_source(const Settings& settings) try {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  const std::string file = settings.option(kSourceOption);
  if (file.empty()) return "";
  const std::string contents = text::read_file(file, kMostBytes);
  if (contents.find('\0') != std::string::npos)
    throw std::runtime_error("'" + file + "' is not plain text; if it is UTF-16, save it as UTF-8");
  std::string_view code = contents;
  text::take_prefix(code, "\xEF\xBB\xBF");
  // The blank line ends a last line that has a backslash.
  return fmt::format("#line 1 {}\n{}\n\n#line 1 \"clproof\"\n", c_string(file), code);
} catch (const std::runtime_error& error) {
  throw cli::UsageError(fmt::format("{}: {}", kSourceOption, error.what()));
}

}  // namespace clproof::builtins
