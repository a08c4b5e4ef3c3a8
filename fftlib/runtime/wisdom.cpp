#include "clproof/fft/wisdom.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "problem/rules.hpp"
#include "problem/words.hpp"
#include "runtime/cache_folder.hpp"

// A line is "wisdom1 KEY DECISION CHECKSUM". Processes only append to the file, and a later line replaces an
// earlier one. The checksum exposes a line that was cut short, edited, or mixed with another process's.
namespace clproof::fft {
namespace {

constexpr std::string_view kVersion = "wisdom1";

std::string checksum(std::string_view key, std::string_view decision) {
  return fmt::format("{:016x}", hash_of(fmt::format("{} {}", key, decision)));
}

std::string text_of(const std::map<std::string, std::string>& entries) {
  std::string text;
  for (const auto& [key, decision] : entries)
    text += fmt::format("{} {} {} {}\n", kVersion, key, decision, checksum(key, decision));
  return text;
}

std::map<std::string, std::string> entries_of(std::string_view text) {
  std::map<std::string, std::string> entries;
  for (const std::string_view line : split_at(text, "\r\n")) {
    std::vector<std::string_view> words = split_at(line, " \t");
    std::erase(words, std::string_view());
    // An editor may have put a byte order mark before the first word.
    if (words.size() == 4 && words[0].ends_with(kVersion) && words[3] == checksum(words[1], words[2]))
      entries[std::string(words[1])] = words[2];
  }
  return entries;
}

}  // namespace

Wisdom::Wisdom(std::string path) : path_(std::move(path)) {}

// Of a file beyond the limit, the newest lines count.
void Wisdom::read_file() {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path_of(path_), error);
  if (error || bytes == bytes_read_) return;
  std::string text(std::min<std::uintmax_t>(bytes, kMostBytes), '\0');
  std::ifstream file(path_of(path_), std::ios::binary);
  file.seekg(static_cast<std::streamoff>(bytes - text.size()))
      .read(text.data(), static_cast<std::streamsize>(text.size()));
  for (auto& [key, decision] : entries_of(text)) entries_[key] = std::move(decision);
  bytes_read_ = bytes;
}

void Wisdom::store(const Entries& added) {
  read_file();
  Entries changed;
  for (const auto& [key, decision] : added) {
    if (std::exchange(entries_[key], decision) != decision) changed[key] = decision;
  }
  if (path_.empty() || changed.empty()) return;
  create_private_folder(path_of(path_).parent_path());
  // The first line end closes a line that another process has left unfinished.
  std::ofstream(path_of(path_), std::ios::binary | std::ios::app) << "\n" + text_of(changed);
}

std::string Wisdom::export_text() {
  const std::lock_guard lock(mutex_);
  read_file();
  return text_of(entries_);
}

std::size_t Wisdom::import_text(std::string_view text) {
  require_valid(text.size() <= kMostBytes, "the wisdom is longer than 4 MiB");
  const Entries added = entries_of(text);
  const std::lock_guard lock(mutex_);
  store(added);
  return added.size();
}

std::string Wisdom::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  read_file();
  const auto found = entries_.find(key);
  return found == entries_.end() ? std::string() : found->second;
}

void Wisdom::add(const std::string& key, const std::string& decision) {
  const std::lock_guard lock(mutex_);
  store({{key, decision}});
}

}  // namespace clproof::fft
