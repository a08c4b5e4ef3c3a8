#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace clproof::fft {

// The decisions that measuring has found, by device, driver, problem and options. Threads may share one, and
// processes a file. docs/fft-library.md has the format.
class Wisdom {
 public:
  static constexpr std::size_t kMostBytes = std::size_t{4} << 20;

  // An empty `path` keeps it in memory only. A file that cannot be read or written is done without.
  explicit Wisdom(std::string path);

  // All entries, to ship with an application.
  std::string export_text();

  // Adds the entries of an exported text, to the file too, and returns their number. It leaves out damaged
  // lines and those of another version, and throws an Error for more than kMostBytes.
  std::size_t import_text(std::string_view text);

  // For make_plan(). Empty if there is no entry.
  std::string find(const std::string& key);
  void add(const std::string& key, const std::string& decision);

 private:
  using Entries = std::map<std::string, std::string>;

  void read_file();
  void store(const Entries& added);

  std::string path_;
  std::mutex mutex_;
  Entries entries_;
  std::size_t bytes_read_ = 0;
};

}  // namespace clproof::fft
