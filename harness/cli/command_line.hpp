#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace clproof::cli {

// The command line of any program, with --help and --version. It keeps CLI11, which is slow to compile, in
// one source file. `names` reads "-x,--lenX", or "-inv,--inverse" with the long name last; --help does not
// show a name like -inv. Variables and callbacks must outlive parse().
class CommandLine {
 public:
  // May throw a UsageError; the option's name is put before its message.
  using Reader = std::function<void(const std::string&)>;

  CommandLine(const std::string& program, const std::string& description, const std::string& footer);
  ~CommandLine();

  void flag(const std::string& names, bool& value, const std::string& help);
  void flag(const std::string& names, const std::string& help, const std::function<void()>& when_given);

  // A flag that may be followed by 0 or 1.
  void flag_or_digit(const std::string& names, bool& value, const std::string& help);

  // An empty `help` hides the option. The reader is called for each occurrence.
  void option(const std::string& names, const std::string& value_name, const std::string& help, Reader read);
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              std::string& value);

  // The reader gets the position in `choices`.
  void choice(const std::string& names, const std::vector<std::string>& choices, const std::string& help,
              const std::function<void(std::size_t)>& read);

  void number(const std::string& names, std::size_t& value, std::size_t least, std::size_t most,
              const std::string& help);

  // The words that belong to no option, one call each.
  void words(const std::string& name, const std::string& help, Reader read);

  // Whether `name` is one of the flags, which take no value.
  bool has_flag(const std::string& name) const;

  // False once --help or --version has been answered. Throws a UsageError.
  bool parse(int argc, const char* const* argv);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

// --seed N|random. `is_random`, if given, tells which it was.
void add_seed_option(CommandLine& line, const std::string& help, std::uint64_t& seed,
                     bool* is_random = nullptr);

// Throws a UsageError unless `text` is a decimal number in the range.
std::uint64_t parse_in_range(const std::string& text, std::uint64_t least, std::uint64_t most);

}  // namespace clproof::cli
